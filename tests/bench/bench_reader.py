"""Reading boards: a large one against NumPy, and how time grows with the text."""

import contextlib
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from harness import cpu_seconds

from slidegrid import BoardError, Puzzle

BOARDS = 10_000

# Each writes one of many boards.
FORMS = {
    "paragraphs": lambda number, board: f"{board}\n\n",
    "stacked": lambda number, board: f"{board}\n",
    "titles and size lines": lambda number, board: f"Board {number}\n4\n{board}\n",
    "numbered lines": lambda number, board: f"{number} {' '.join(map(str, board))}\n",
    "nested lists": lambda number, board: f"{board.to_rows()},\n",
}


def refuse(path):
    with contextlib.suppress(BoardError):
        Puzzle.load_all(path)
        raise AssertionError(f"{path} was read")


def measure(report):
    with tempfile.TemporaryDirectory() as folder:
        large_board(report, Path(folder))
        many_boards(report, Path(folder))


def large_board(report, folder):
    board = Puzzle.shuffled(1000, seed=1)
    for name, delimiter, form in [
        ("spaces", None, "%d"),
        ("aligned", None, "%7d"),
        ("CSV", ",", "%d"),
        ("floats", None, "%.18e"),
    ]:
        path = folder / "large.txt"
        np.savetxt(path, board, fmt=form, delimiter=delimiter or " ")
        assert Puzzle.load(path) == board
        kind = float if name == "floats" else int
        ours, numpys = cpu_seconds(
            partial(Puzzle.load, path), partial(np.loadtxt, path, dtype=kind, delimiter=delimiter)
        )
        report.figure(f"1000x1000, {name}: load", ours * 1000, "ms")
        report.at_most(f"1000x1000, {name}: time over numpy.loadtxt's", ours / numpys, 2)


def many_boards(report, folder):
    boards = [Puzzle.shuffled(4, seed=seed) for seed in range(10 * BOARDS)]
    few, many = folder / "few.txt", folder / "many.txt"
    for name, write in FORMS.items():
        texts = [write(number, board) for number, board in enumerate(boards, 1)]
        for state, end, read in [("", "", Puzzle.load_all), (", last bad", "1 1 1 1\n", refuse)]:
            few.write_text("".join(texts[:BOARDS]) + end)
            many.write_text("".join(texts) + end)
            short, long = cpu_seconds(partial(read, few), partial(read, many))
            if not end:
                assert read(many) == boards
                report.figure(f"4x4 boards a second, {name}", len(boards) / long)
            report.at_most(f"ten times the boards, {name}{state}: time ratio", long / short, 15)
