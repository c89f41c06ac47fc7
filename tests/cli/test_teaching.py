"""`check`, `show --why`, `shuffle --distinct`, and boards typed in place of files."""

import json
import re
import shlex
from operator import attrgetter
from pathlib import Path

import pytest

from slidegrid import Puzzle, distances, review, solve

LINE = "4 1 3/7 2 6/0 5 8"


@pytest.fixture
def run(invoke):
    """Run a command line in this process, and give its status, output and errors."""
    outcome = attrgetter("returncode", "stdout", "stderr")
    return lambda line: outcome(invoke(*shlex.split(line)))


def boards(text):
    return [Puzzle.parse(part) for part in text.split("\n\n")]


@pytest.mark.parametrize(("moves", "status"), [("DDLUUL", 0), ("DLRDLUUL", 0), ("D", 1), ("D3", 1)])
def test_check_prints_the_review(run, moves, status):
    assert run(f"check '{LINE}' {moves}") == (status, f"{review(Puzzle.parse(LINE), moves)}\n", "")


def test_check_reads_files(run, tmp_path):
    (tmp_path / "pair.txt").write_text("1 2/3 0\n\n0 1/3 2")
    (tmp_path / "answer.txt").write_text("['Left', 'Right', 'Up', 'Left']", encoding="utf-16")
    status, out, _ = run("check pair.txt answer.txt --goal in-file --of gap --json")
    facts = {"solved": True, "illegal": None, "length": 4, "shortest": 2, "wasted": [0]}
    assert (status, json.loads(out)) == (0, facts)


def test_check_reads_moves_from_standard_input(cli):
    assert cli("check", LINE, "-", stdin="7 4 1 2 5 8\n").stdout.startswith("Solved in 6 moves")


def test_check_points_to_its_own_flag(run):
    assert "can be made with --of gap" in run(f"check '{LINE}' UURDDR")[1]


@pytest.mark.parametrize(
    ("line", "flags"),
    [
        ("125340678 ULL --of gap", "--goal gap-first"),
        ("123405786 RD", "--of gap"),
        ("123405786 LU --of gap", "--of tile"),
        ("142305678 UL", "--of gap and --goal gap-first"),
        ("123405786 UL", None),
        ("012345678 LR", "--goal gap-first"),
    ],
)
def test_check_names_the_convention_that_the_moves_follow(run, line, flags):
    status, out, _ = run(f"check {line}")
    assert (status, re.findall("solve the board with (.*)\\.", out)) == (1, [flags] * bool(flags))


def test_check_gives_a_verdict_on_a_board_too_large_to_solve(run, tmp_path):
    (tmp_path / "huge.txt").write_text(Puzzle(300).apply("RD").to_text("line"))
    status, out, _ = run("check huge.txt UL")
    assert (status, out.splitlines()[0]) == (0, "Solved in 2 moves.")
    assert run("check huge.txt UL --timeout -1")[0] == 2


def test_check_gives_a_verdict_without_a_proof(run):
    board = Puzzle.shuffled(7, seed=1)
    moves = solve(board, mode="quick").directions()
    status, out, _ = run(f"check '{board.to_text('line')}' {moves} --timeout 0.01 --json")
    assert (status, json.loads(out)["solved"], json.loads(out)["shortest"]) == (0, True, None)
    status, out, _ = run("check '2 1/3 0' R")
    assert (status, "is not solvable" in out) == (1, True)


@pytest.mark.parametrize(
    "typed", [LINE, "4,1,3,7,2,6,0,5,8", "413726058", "[[4,1,3],[7,2,6],[None,5,8]]", "413/726/_58"]
)
def test_a_board_in_place_of_a_file(run, typed):
    assert run(f"solve '{typed}'")[1].startswith("6 moves")
    assert run(f"solve '{LINE}' --goal '{typed}'")[1].startswith("0 moves")


def test_a_file_comes_before_a_typed_board(run, tmp_path):
    (tmp_path / "1230").write_text(LINE)
    assert run("solve 1230")[1].startswith("6 moves")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("show 1-2-3-0.txt", "No such file"),
        ("show boards/1230", "No such file"),
        ("show run-1-2-3-0", "No such file"),
        ("show '1 2/2 0'", "2 appears twice"),
        ("show '1 2/3 0' --goal '1 2/2 0'", "--goal names no file"),
        ("check '1 2/3 0' answer.txt", "answer.txt: no such file"),
        ("check '1 2/3 0' sideways", "MOVES: "),
        ("check - -", "only one"),
        ("check '1 2/3 0\n\n1 2/0 3\n\n0 2/1 3' L", "holds 3 boards"),
        ("shuffle 2 --count 12 --distinct", "only 11 boards"),
        ("shuffle 3 --count 3 --distance 31 --distinct", "only 2 boards at distance 31"),
        ("shuffle 4 --count 1000000000 --distance 5 --distinct", "only 54 boards"),
        ("shuffle 9 --count 2 --distance 0 --distinct", "only 1 board at"),
        ("shuffle 3 --count 2 --distance 32 --distinct", "0 to 31"),
    ],
)
def test_refusals(run, line, words):
    status, out, errors = run(line)
    assert (status, out, words in errors) == (2, "", True), errors


def test_show_why_still_reads_back(run):
    board = Puzzle.shuffled(4, seed=1)
    out = run(f"show '{board.to_text('line')}' --why --goal snail")[1]
    assert Puzzle.parse(out) == board
    assert [line[2:] for line in out.splitlines()[5:]] == board.explain(goal="snail").splitlines()
    assert json.loads(run(f"show '{LINE}' --why --json")[1])["why"] == Puzzle.parse(LINE).explain()


def test_distinct_is_the_usual_run_without_its_repeats(run):
    usual = [*dict.fromkeys(boards(run("shuffle 2 --seed 1 --count 200")[1]))]
    assert boards(run("shuffle 2 --seed 1 --count 11 --distinct")[1]) == usual


def test_distinct_can_give_every_board_at_a_distance(run):
    level = {board for board, distance in distances(3).items() if distance == 8}
    given = boards(run(f"shuffle 3 --distance 8 --count {len(level)} --distinct")[1])
    assert sorted(given) == sorted(level)


def test_distinct_gives_boards_that_a_scramble_seldom_would(run):
    line = "shuffle 5 --distance 9 --count 1386 --seed 1 --distinct"
    given = boards(run(line)[1])
    assert len(set(given)) == 1386
    assert {len(solve(board)) for board in given[-20:]} == {9}


def test_the_teachers_page_leads_to_an_exam_and_its_key(run, tmp_path):
    page = (Path(__file__).parents[2] / "docs/teaching.md").read_text(encoding="utf-8")
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", page, flags=re.S))
    deal, name = blocks["sh"].removeprefix("slidegrid ").strip().split(" > ")
    dealt = run(deal)[1]
    (tmp_path / name).write_text(dealt)
    exec(blocks["python"], {})
    exam, key = ((tmp_path / f"{n}.html").read_text(encoding="utf-8") for n in ("exam", "key"))
    papers = zip(
        boards(dealt), exam.split("<section>")[1:], key.split("<section>")[1:], strict=True
    )
    for board, paper, answers in papers:
        assert board.to_svg(style="print") in paper
        assert (str(solve(board).moves) in paper, str(solve(board).moves) in answers) == (
            False,
            True,
        )
        assert "left out" not in answers
    line, shown = blocks["console"].removeprefix("$ slidegrid ").split("\n", 1)
    assert run(line) == (0, shown, "")
