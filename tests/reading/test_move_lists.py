import pytest

from slidegrid import IllegalMoveError, Puzzle

START = Puzzle(3)
END = START.move(8).move(7).move(4).move(5)


@pytest.mark.parametrize(
    "moves",
    [
        *["RRDL", "rrdl", "R2DL", "r2 d1 l", "R, R, D, L.", "R\r\nR\rD\nL\n", "Rx2 D L", "R-R-D-L"],
        *["right RIGHT Down left", "right2,down;left", "RightRightDownLeft", "R -> R -> D -> L"],
        *["8 7 4 5", "8,7,\n4,5", "[8, 7, 4, 5]", "['R', 'R', 'D', 'L']", "8 R 4 left", "→→↓←"],
        *["\ufeffR\uff12\u00a0D L", "R2 # along the bottom\nD L", ["R2", 4, "left"]],
    ],
    ids=str,
)
def test_ways_to_write_moves(moves):
    assert START.apply(moves) == END


def test_the_gaps_way_and_no_moves():
    assert START.apply("L2 up R", of="gap") == END
    assert START.apply(" \n") == START


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("R sideways", '"sideways" is not a move'),
        ("R\nD\nX", 'line 3: "X" is not a move'),
        ("2R", '"2R" is not a move'),
        ("8.5", '"8.5" is not a move'),
        ("R0", "a count starts from 1"),
        ("R" + "9" * 30, "too often"),
        ("R\x1b", r'"R\\u\{1b\}" is not a move'),
    ],
)
def test_text_that_is_not_moves(moves, message):
    with pytest.raises(ValueError, match=message) as refusal:
        START.apply(moves)
    assert not isinstance(refusal.value, IllegalMoveError)


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("R3", "move 3 cannot be made"),
        ("R999999999999999999", "move 3 cannot be made"),
        ("8 -7", "there is no tile -7"),
        ("9" * 5000, r"there is no tile 9{20}\.\.\.:"),
    ],
    ids=lambda value: value[:20],
)
def test_moves_that_cannot_be_made(moves, message):
    with pytest.raises(IllegalMoveError, match=message):
        START.apply(moves)
