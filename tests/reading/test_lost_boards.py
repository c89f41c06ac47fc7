"""A damaged one-line board is refused, or listed if it could be a figure or a title."""

import io

import pytest

from slidegrid import BoardError
from slidegrid._core import read_with_notes

A, B, C = "413726058", "123456780", "123456708"
HEX = "53702D8BCAE461F9,20\n9F350D7CE64A28B1,21\n713A524F8CD0EB69,22\n"
SLIP, EMPTY = "is written like the board beside it", "this row has no board"


def reading(text):
    """How many boards there are, and the lines that are listed."""
    boards, _, notes, count, _ = read_with_notes(io.BytesIO(text.encode()), "text")
    assert count == len(notes)
    return len(boards), [line for line, _ in notes]


@pytest.mark.parametrize("damaged", ["8672543", "867254", "86725431000", "8672q43l0"])
@pytest.mark.parametrize(
    "form", ["{name}: {board}", "{name} {board}", "{name},{board}", "{n}. {board}", "{board},2{n}"]
)
def test_damaged_digits_among_boards_are_refused(form, damaged):
    entries = enumerate([("easy", A), ("hard", damaged), ("mid", B), ("last", C)], 1)
    with pytest.raises(BoardError, match="line 2"):
        reading("\n".join(form.format(n=n, name=name, board=board) for n, (name, board) in entries))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"{HEX}4CE0791286F350BD,23\n", 4, SLIP),
        (f"4CE0791286F350BD,23\n{HEX}", 1, SLIP),
        (f"{HEX}EA;3750B1F4D2968,23\n", 4, SLIP),
        (f"{A},20\n{B},21\n4137260,22", 3, SLIP),
        (f"Board 1: {A}\nBoard 2: 867254", 2, SLIP),
        (f"easy: {A}\n\nhard: 8672543\n\nmid: {B}", 3, SLIP),
        ("easy: 53702D8BCAE461F9\nhard: 9F350D7CE64A2", 2, SLIP),
        (f"name,board\na,{A}\nb,\nc,{B}\nd,{C}", 3, EMPTY),
        (f",board\n0,{A}\n1,\n2,{B}", 3, EMPTY),
        (f"board,length\n{A},6\n,21\n{B},0", 3, EMPTY),
        (f"| name | board |\n|---|---|\n| a | {A} |\n| b | |\n| c | {B} |", 4, EMPTY),
        ("[[4,1,3,7,2,6,0,5,8],\n[4,1,3,7,2,0,5,8]]", 2, "has 8 cells, but line 1 has 9"),
        ("4\n1 9 14 2\n6 11 0 7\n12 5 3 13", 2, "the board has 3 rows, but its size line says 4"),
    ],
)
def test_the_refusal_names_the_line_and_the_cause(text, line, cause):
    with pytest.raises(BoardError, match=rf"line {line}\b.*{cause}"):
        reading(text)


@pytest.mark.parametrize(
    ("text", "boards", "listed"),
    [
        (f"easy: {A}\ncost: 21\nhard: {B}", 2, [2]),
        (f"easy: {A}\nnodes: 123456\nhard: {B}", 2, [2]),
        (f"easy: {A}\nelapsed: 0.123456\nhard: {B}", 2, [2]),
        (f"easy: {A}\niterations: 123456\nhard: {B}\niterations: 7", 2, [2, 4]),
        (f"start: {A}\niterations: 123456\ngoal: {B}", 2, [2]),
        (f"easy: {A}\nhard: 8672543", 1, [2]),
        (f"easy: {A}\nhard: 867\nmid: {B}", 2, [2]),
        ("4 1 3\n7 2 6\n0 5 8\nGoal: 1234567", 1, [4]),
        (f"a,{A}\nhard,\nc,{B}", 2, [2]),
        (f"name,board\na,{A}\nc,{B}\nd,", 2, [4]),
        (f"name,board\nEasy,\na,{A}\nb,{B}\nHard,\nc,{C}", 3, [2, 5]),
        (f"name,board,search\na,{A},bfs\n,,astar\nb,{B},bfs", 2, [3]),
        (f"name,board\na,{A}\n# b,\nc,{B}", 2, []),
        (f"name,start,goal\na,{A},{B}\nb,{A},\nc,{C},{B}", 5, []),
        (f"| name | board |\n|---|---|\n| a | {A} |\n| c | {B} |", 2, []),
        (f",board\nEasy,\n0,{A}\n1,{B}\nHard,\n2,{C}", 3, [2, 5]),
        (f"Homework 3, due 2024-03-15\n{A}", 1, []),
    ],
)
def test_what_may_be_a_figure_or_a_title_is_not_refused(text, boards, listed):
    assert reading(text) == (boards, listed)
