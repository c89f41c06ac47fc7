"""Goals, solvability and estimates, against walks of whole spaces."""

import itertools

import pytest

from slidegrid import Puzzle

board = Puzzle.parse

# The number of 3x3 boards at each distance (OEIS A089473).
COUNTS = """1 2 4 8 16 20 39 62 116 152 286 396 748 1024 1893 2512 4485 5638 9529 10878 16993 17110
23952 20224 24047 15578 14560 6274 3910 760 221 2"""


def check_space(levels, goal):
    distance = {p: d for d, level in enumerate(levels) for p in level}
    cols, cells = levels[0][0].cols, len(levels[0][0].tiles)
    for tiles in itertools.permutations(range(cells)):
        puzzle = Puzzle.from_tiles(tiles, cols)
        assert puzzle.is_solvable(goal=goal) == (puzzle in distance)
    for p, moves in distance.items():
        assert (
            p.hamming(goal=goal) <= p.manhattan(goal=goal) <= p.linear_conflict(goal=goal) <= moves
        )
        assert p.is_solved(goal=goal) == (moves == 0)


def test_the_whole_3x3_space(walk):
    levels = walk(Puzzle(3))
    assert [len(level) for level in levels] == [int(count) for count in COUNTS.split()]
    assert sum(map(len, levels)) == 181_440
    check_space(levels, "gap-last")


@pytest.mark.parametrize(
    ("goal", "text"),
    [
        ("gap-last", "1 2/3 4/5 6/7 0"),
        ("gap-last", "1 2 3 4/5 6 7 0"),
        ("gap-first", "0 1/2 3/4 5"),
        ("gap-first", "0 1 2 3/4 5 6 7"),
        ("snail", "1 2/0 3"),
        ("snail", "1 2/0 3/7 4/6 5"),
        ("snail", "1 2 3/0 5 4"),
        (None, "7 0 2 5/1 3 6 4"),
    ],
)
def test_other_shapes_and_goals(walk, goal, text):
    check_space(walk(board(text)), goal or board(text))


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3/8 0 4/7 6 5",
        "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7",
        "1 2 3 4 5/12 13 14 0 6/11 10 9 8 7",
        "1 2 3/12 13 4/11 14 5/10 0 6/9 8 7",
    ],
)
def test_the_snail_winds_clockwise(text):
    assert board(text).is_solved(goal="snail")


@pytest.mark.parametrize(
    ("text", "solvable"),
    [
        ("1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12", True),
        ("1 2/3 0/5 4", True),
        ("1 2 3/5 4 0", False),
        ("1 0 3/2 4 5/6 7 8", False),
    ],
)
def test_solvability(text, solvable):
    assert board(text).is_solvable() is solvable


def test_solvable_for_the_snail_only():
    p = board("1 8 3/5 6 7/2 4 0")
    assert [g for g in ("gap-last", "gap-first", "snail") if p.is_solvable(goal=g)] == ["snail"]


def test_estimates():
    assert board("8 7 0/6 5 4/3 2 1").linear_conflict() <= 26
    assert board("2 1 4 3/5 6 7 8/9 10 11 12/13 14 15 0").linear_conflict() == 8
    assert board("3 2 1/4 5 6/7 8 0").linear_conflict() == 8
    assert board("7 2 3/4 5 6/1 8 0").linear_conflict() == 8
    p = board("1 0 2/3 4 5/6 7 8")
    assert p.manhattan(goal="gap-first") == p.hamming(goal="gap-first") == 1


@pytest.mark.parametrize("goal", ["gap-first", "snail", board("7 0 2 5/1 3 6 4")])
def test_shuffles_can_reach_their_goal(goal):
    boards = [Puzzle.shuffled(2, 4, seed=seed, goal=goal) for seed in range(200)]
    assert all(p.is_solvable(goal=goal) and not p.is_solved(goal=goal) for p in boards)
