"""The reader's general rules, each on forms that it was not shown by name."""

import _thread
import io
import json
import operator
import sys
from functools import partial

import pytest

from slidegrid import BoardError, Puzzle
from slidegrid._core import read_with_notes

A, B = "4 1 3/7 2 6/0 5 8", "1 2 3/4 0 5/7 8 6"
GRID_A, GRID_B = A.replace("/", "\n"), B.replace("/", "\n")
FLAT_A, FLAT_B = A.replace("/", " "), B.replace("/", " ")
ROWS_A, ROWS_B = Puzzle.parse(A).to_rows(), Puzzle.parse(B).to_rows()
COMMAS_A = FLAT_A.replace(" ", ",")


def reading(text):
    return read_with_notes(io.BytesIO(text.encode()), "text")[:4]


@pytest.mark.parametrize("indent", [None, 0, 1, 4, "\t"])
@pytest.mark.parametrize(
    ("value", "boards"),
    [
        ({"board": [[4, 1, 3], [7, 2, 6], [-1, 5, 8]], "gap": [2, 0], "nodes": 1230}, A),
        ([{"id": 1, "rows": ROWS_A, "h": [3, 6]}, {"id": 2, "rows": ROWS_B}], f"{A} | {B}"),
        ({"b": [["4", "1", "3"], ["7", "2", "6"], ["", "5", "8"]], "note": "50% [sic # 1"}, A),
        ({"7": {"init": FLAT_A, "seconds": 12.345678, "stats": {"peak": 132}}}, A),
        ({"text": GRID_A, "solution": [7, 4, 1, 2, 5, 8]}, A),
        ([{"row": row} for row in ROWS_A], A),
        (["413726058", "123405786"], f"{A} | {B}"),
        ([["easy", ROWS_A, 6], ["hard", ROWS_B, 2]], f"{A} | {B}"),
        ({"tiles": [4, 1, 2, 5, 0, 3], "name": "wide", "cols": 3}, "4 1 2/5 0 3"),
    ],
)
def test_layout_never_changes_what_json_means(value, boards, indent, read):
    assert read(json.dumps(value, indent=indent)) == boards


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        (f"Run 1\n{json.dumps(ROWS_A, indent=2)}\nRun 2\n{ROWS_B}", f"{A} | {B}"),
        (f'name,board\n"one, easy","{GRID_A}"\ntwo,"{GRID_B}"\n', f"{A} | {B}"),
        (f"id\tstate\tnodes\n88\t{FLAT_A}\t6,009,130,748\n3\t{FLAT_B}\t1,230\n", f"{A} | {B}"),
        (f'board,moves\n"{COMMAS_A}","7,4,1,2,5,8"\n', A),
        (f"0,1,2,3,4,5,6,7,8,cost\n{COMMAS_A},6\n{COMMAS_A},6\n", f"{A} | {A}"),
        (f"{FLAT_A} 6 120 0.5 31 12 9\n{FLAT_B} 2 7 0.1 3 2 4\n", f"{A} | {B}"),
        (f"<p>Lab&nbsp;2</p><style>td {{ margin: 0 1 2 3 }}</style><pre>{GRID_A}</pre>", A),
        ("4 1 3<br>7 2 6<br/>&mdash; 5 8", A),
        ("4E+00,1E+00,3E+00\n7,2,6\n0,5,8", A),
        (f"sep=,\nfirst \u2705 \u2b50,{COMMAS_A}", A),
        (f'board,note\n{FLAT_A},"62 C, 44, 6, 60"\n{FLAT_B},none\nTotal,2', f"{A} | {B}"),
        ("Time: 0.03 s\n23/10\nMove: Up\n3\n1\n2\n4", "2 3/1 0 | 3 1/2 0"),
        ("4 - 1 - 3\n7 - 2 - 6\n0 - 5 - 8", A),
        ("1. 4 1 3\n2. 7 2 6\n3. 0 5 8", A),
        ("413726G58 1234G5786", f"{A} | {B}"),
        ("5134207896acdebf", "5 1 3 4/2 0 7 8/9 6 10 12/13 14 11 15"),
        ("a,b,c\n4,1,3\n7,2,6\n9,5,8", A),
        ("a,b,c,d,e\n6,2,9,0,3\n8,1,7,4,5", "6 2 9 0 3/8 1 7 4 5"),
        ("Path: 4 5 6\nRow 1: 1 3 2\nRow 2: 0 5 4", "1 3 2/0 5 4"),
        ("1 2 3 4\t5 6\n7 8 9 10\t11 0", "1 2 3 4 5 6/7 8 9 10 11 0"),
        (f"tile_at_pos0,{','.join(f'tile_at_pos{n}' for n in range(1, 9))}\n{COMMAS_A}", A),
    ],
)
def test_forms(text, boards, read):
    assert read(text) == boards


@pytest.mark.parametrize("label", ["Nodes expanded:", "Seed", "time =", "Queue size:", "Visits:"])
@pytest.mark.parametrize("number", ["4", "1230", "1523", "412503", "12.345678", "413726055"])
def test_a_note_is_a_note_whatever_its_digits(label, number, read):
    assert read(f"{GRID_A}\n{label} {number}\n{GRID_B}\n{label} {number}") == f"{A} | {B}"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"{GRID_A}\n6\n\n{GRID_B}\n2", [4, 9]),
        (f"0.25\n{GRID_A}\n\n31 1523 0.02 7 77", [1, 6]),
        (f"{GRID_A}\nMoves: 7 4 1 2 5 8\nNodes: 1230\nNodes: 1523", [4, 5, 6]),
        (f"Lab 2\n3\n{GRID_A}\n# 1 2 3", []),
    ],
)
def test_lines_of_numbers_that_are_set_aside_are_listed(text, lines):
    _, _, notes, count = reading(text)
    assert ([line for line, _ in notes], count) == (lines, len(lines))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1-2-3/4-5-6/e-7-7", "7 appears twice, 8 is missing"),
        ("1234\n5678\n9ABC\nD0EE", "14 appears twice, 15 is missing"),
        ("first,inf,1,3,7,2,6,0,5,8", '"inf" is not a tile'),
        ('{"b": [[null, 2, 3], [4, 0, 5], [7, 8, 6]], "at": [1, 1]}', "2 gaps, 1 is missing"),
        ("1 2 3\n4 5 0\n7", "line 3 has 1 cell"),
        (f"{FLAT_A}\n{FLAT_B[:9]}", "line 2"),
        (f"3 {FLAT_A} {FLAT_B}\n3 {FLAT_B} {FLAT_A}", "side by side"),
        ("4 1 3 | 1 2 3\n7 2 6 | 4 5 6\n0 5 8 | 7 8 0", "side by side"),
        ("1 2 3     1 2 3\nB 4 6  →  4 5 6\n7 5 8     7 8 B", "side by side"),
        (f"name,board\none,{FLAT_A}\ntwo,#REF!", 'line 3: "#REF!" is not a tile'),
        (json.dumps([ROWS_A, [[1, 2, 3], [4, 5, 5], [7, 8, 0]]], indent=1), "5 appears twice"),
        (f"Position of each tile:\n{FLAT_A}", "each tile's position"),
        ("tile,position\n0,3\n1,0\n2,1\n3,2", "each tile's position"),
        (",".join(f"tile{n}_pos" for n in range(9)) + f"\n{COMMAS_A}", "each tile's position"),
        (",".join(f"pos_of_{n}" for n in range(9)) + f"\n{COMMAS_A}", "each tile's position"),
        ("c2,c0,c1\n3,4,1\n6,7,2\n8,0,5", '"c2" before "c0"'),
        ("b a c\n1 4 3\n2 7 6\n5 0 8", '"b" before "a"'),
        (",".join(f"r{n % 3}c{n // 3}" for n in range(9)) + f"\n{COMMAS_A}", "out of order"),
        (f",0,2,1,3,4,5,6,7,8\n0,{COMMAS_A}\n1,{COMMAS_A}", "out of order"),
        ("Version 1.1 - 26 February 2007\nSee section 2 or 3", "no board"),
    ],
)
def test_a_refusal_names_the_real_cause(text, message, read):
    with pytest.raises(BoardError) as refusal:
        read(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[, 2],\n [0, 1]]\n\n[[0, 1],\n [3, 2]]", "line 2"),
        ("[[[3, 0], [1, 2]], [[, 2], [0, 1]]]", "line 1"),
        ("01\n32.\n\n32\n10", 'line 1: "01 / 32." is written like the board beside it'),
        ("3120\n13)20\n1320", 'line 2: "13)20" is written like'),
        ("Board 1: 2301\nBoard 2: 320", 'line 2: "Board 2: 320" is written like'),
        ("Start: 2301\nGoal: 123", 'line 2: "Goal: 123" is written like'),
        ("easy: 738)621/054\nhard: 457/216/038", 'line 1: "easy: 738)621/054" is written like'),
        (f"easy: [[5, 6, 8], [5, 3, 2], [0, 1, 4]]\nhard: {ROWS_A}", 'line 1: "easy: [[5, 6, 8]'),
        ('name,board\neasy,"50241763."\nhard,"453286710"', "line 2"),
        ('name,board\neasy,"0 13 2"\nhard,"3 1 0 2"', "line 2"),
    ],
)
def test_a_damaged_board_among_good_ones_is_refused(text, message, read):
    with pytest.raises(BoardError) as refusal:
        read(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("1\n2 2\n1 3\n2", "1 3/2 0"),
        ("2\n0 1\n1 2\n3 0", "1 2/3 0"),
        ("#1 2 3 0\n1 3 2 0", "1 3/2 0"),
        ("13\n02\nNodes:\n1231", "1 3/0 2"),
        ("3\n20\n31\n5\n15\n23\n04", "2 0/3 1 | 1 5/2 3/0 4"),
        (
            f"1 2 3\n4 5 0\n6 7 8\n\n4 1 2\n5 0 3\n\n{GRID_A}",
            f"1 2 3/4 5 0/6 7 8 | 4 1 2/5 0 3 | {A}",
        ),
    ],
)
def test_what_only_resembles_a_damaged_board(text, boards, read):
    assert read(text) == boards


def test_a_figure_that_may_be_a_damaged_board_is_listed():
    boards, _, notes, _ = reading("easy: 1230\ndepth: 123")
    assert (boards, notes) == ([Puzzle(2)], [(2, '"depth: 123"')])


@pytest.mark.parametrize("encoding", ["utf-32", "cp437", "shift_jis"])
def test_bytes_that_do_not_decode(encoding, read):
    assert read(f"{GRID_A}\n".replace("0", "\u25a0").encode(encoding, "replace")) == A


@pytest.mark.parametrize(
    ("label", "is_goal"),
    [
        *[
            (text, True)
            for text in ["Goal\n", "GOAL STATE:\n3\n", "# goal\n", "Target: ", "End:\n"]
        ],
        *[(text, True) for text in ["int[][] goalBoard = ", "Enter the final state:\n", "goal,"]],
        *[(text, False) for text in ["Goal reached\n", "Distance to the goal:\n", "end\n"]],
        *[(text, False) for text in ["Goal: snail\n", "Goal: 5\n", "Final exam\n", "Board 2\n"]],
    ],
)
def test_which_labels_name_the_goal(label, is_goal):
    boards, goals, _, _ = reading(f"{FLAT_A}\n{label}{FLAT_B}\n{FLAT_A}")
    assert (len(boards), goals) == (3, [1] * is_goal)


@pytest.mark.parametrize(
    "text",
    [
        f"{ROWS_A}, goal: 5\n{ROWS_B}",
        f"name,a,b,c,d,e,f,g,h,i,goal\none,{COMMAS_A},0\ntwo,{COMMAS_A},1",
        f"id\ttarget\n1\t{FLAT_A}\t6\n2\t{FLAT_B}\t2",
        json.dumps([{"goal": []}, ROWS_A, ROWS_B]),
    ],
)
def test_a_word_goal_that_labels_no_board(text):
    boards, goals, _, _ = reading(text)
    assert (len(boards), goals) == (2, [])


def test_many_boards_among_notes_are_all_read():
    boards = [Puzzle.shuffled(3, seed=seed) for seed in range(5000)]
    text = "".join(
        f"Case {n}\n3\n{board}\n\n{n + 20} 0.5 77 88 99\n" for n, board in enumerate(boards)
    )
    found, _, notes, count = reading(text)
    assert (found, len(notes), count) == (boards, 100, 5000)


def test_a_large_board_with_one_tile_a_line():
    board = Puzzle.shuffled(200, seed=1)
    assert Puzzle.parse("200\n" + "\n".join(map(str, board))) == board


def test_ctrl_c_stops_a_long_text(ctrl_c):
    # No Python code runs between these two, so only the reader can notice the signal.
    steps = [_thread.interrupt_main, partial(Puzzle.parse, "A\n" * (1 << 20))]
    with pytest.raises(KeyboardInterrupt) as interrupt:
        list(map(operator.call, steps))
    assert interrupt.value.__context__ is None


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on address space")
@pytest.mark.parametrize("size", [2, 5])
def test_running_out_of_memory_is_a_memory_error(size, python):
    script = f"""
import io, resource
from slidegrid._core import Puzzle, read_stream
line = " ".join(map(str, Puzzle({size}))).encode() + b"\\n"
stream = io.BytesIO(line * ((20 << 20) // len(line)))
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (80 << 20),) * 2)
try:
    read_stream(stream, "many")
except MemoryError:
    print("MemoryError")
"""
    assert python("-c", script).stdout == "MemoryError\n"


def test_a_very_long_word_does_not_overflow_the_stack(python):
    script = r"""
from slidegrid import Puzzle
for piece in ["\ufffd", "\xe9", "\U0001f600", "a", "7", "a[1]", "/* \xe9", "[ "]:
    for read in [Puzzle.parse, Puzzle(3).apply]:
        try:
            read(piece * 1_000_000 + " ?")
        except ValueError:
            print(end="refused ")
"""
    assert python("-c", script).stdout == "refused " * 16
