"""A command's file of boards: which are starts, what their goals are, and what was set aside."""

import argparse
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, BinaryIO

from slidegrid._core import Puzzle, read_with_notes
from slidegrid._messages import warn
from slidegrid._words import GOALS
from slidegrid.cli._arguments import Parser, goal, is_typed_board, positive, read_goal

if TYPE_CHECKING:
    from slidegrid._core import _Goal

_IN_FILE = "in-file"


@dataclass
class BoardFile:
    """The boards to start from, each with its goal."""

    name: str
    starts: list[Puzzle]
    goals: "list[_Goal]"
    has_own_goal: bool
    # The first lines of numbers that were set aside, and how many there are in all.
    set_aside: list[tuple[int, str]]
    set_aside_count: int

    def notes(self) -> list[str]:
        """A sentence for each line of numbers that was set aside."""
        notes = [f"line {line} was set aside: {text}" for line, text in self.set_aside]
        more = self.set_aside_count - len(notes)
        return notes + [f"and {more} more were set aside"] * (more > 0)

    def summary_of_notes(self) -> str:
        """The same in one line, or nothing."""
        if not self.set_aside:
            return ""
        more = self.set_aside_count - 1
        rest = f", and {more} more; slidegrid show lists them" if more else ""
        return f"{self.name}: {self.notes()[0]}{rest}"


def add_boards(parser: Parser) -> None:
    """Add `FILE`, `--cols` and `--goal`, for `read_boards`."""
    parser.add_argument(
        "file", metavar="FILE", help="a file of boards, a board itself, or - for standard input"
    )
    parser.add_argument("--cols", type=positive, metavar="N", help="the width of a flat list")
    parser.add_argument(
        "--goal",
        type=lambda text: text if text == _IN_FILE else goal(text),
        metavar="G",
        help=f"{', '.join(GOALS)}, a board or its file, or in-file for FILE's last"
        f" board; the default is the board that FILE labels as the goal, or else {GOALS[0]}",
    )


def read_boards(arguments: argparse.Namespace) -> BoardFile:
    """Read `FILE`, and hint at `--goal in-file` if it looks like a start and a goal."""
    if arguments.file != "-":
        file = read_file(arguments.file, arguments.cols, arguments.goal)
    elif sys.stdin is None:
        raise ValueError("standard input is closed; name a file instead of -")
    else:
        file = _read(sys.stdin.buffer, "standard input", arguments.cols, arguments.goal)
    if arguments.goal is None and not file.has_own_goal and len(file.starts) == 2:
        first, second = file.starts
        if (first.rows, first.cols) == (second.rows, second.cols):
            warn(f"{file.name}: if the second board is the goal, give --goal in-file")
    return file


def read_file(name: str, cols: int | None = None, choice: str | None = None) -> BoardFile:
    """Read a file, or the board that stands in its place. `choice` is the value of `--goal`."""
    if is_typed_board(name):
        return _read(io.BytesIO(os.fsencode(name)), "FILE (no file has that name)", cols, choice)
    with open(name, "rb") as stream:  # noqa: PTH123 (an error keeps the name as it was typed)
        return _read(stream, name, cols, choice)


def _read(stream: BinaryIO, name: str, cols: int | None, choice: str | None) -> BoardFile:
    boards, labelled, notes, count, records = read_with_notes(stream, name, cols)
    places = labelled if len(labelled) < len(boards) else []
    if choice == _IN_FILE and len(boards) < 2:
        raise ValueError(f"{name}: --goal in-file needs a start and a goal, but it holds one board")
    if choice == _IN_FILE or (choice is None and places):
        goal_of = (
            _pair_by_record(set(places), records)
            if places
            else _pair_in_order([*range(len(boards))], {len(boards) - 1})
        )
        return BoardFile(name, *_with_goals(name, boards, goal_of), True, notes, count)
    if places:
        warn(f"{name}: --goal {choice} is used, not the goal that the file labels")
    common = read_goal(choice or GOALS[0], boards[0].cols)
    return BoardFile(name, boards, [common] * len(boards), False, notes, count)


def _pair_by_record(goals: set[int], records: list[int]) -> dict[int, int | None]:
    """Each start's place, and its goal's. A goal in a record with starts serves only those."""
    goal_of: dict[int, int | None] = {}
    loose: list[int] = []
    for _, record in groupby(range(len(records)), records.__getitem__):
        places = list(record)
        if 0 < len(goals.intersection(places)) < len(places):
            goal_of |= _pair_in_order(places, goals)
        else:
            loose += places
    return goal_of | _pair_in_order(loose, goals)


def _pair_in_order(places: list[int], goals: set[int]) -> dict[int, int | None]:
    """Pair starts and goals in turn, if there are as many of each.

    Otherwise each goal follows its starts, unless a goal comes first: in S S G S G and in
    G S S G S, the first two starts share the first goal.
    """
    starts = [place for place in places if place not in goals]
    if 2 * len(starts) == len(places):
        return dict(zip(starts, (place for place in places if place in goals), strict=True))
    goal_of: dict[int, int | None] = {}
    current = None
    for place in places if places[0] in goals else reversed(places):
        if place in goals:
            current = place
        else:
            goal_of[place] = current
    return goal_of


def _with_goals(
    name: str, boards: list[Puzzle], goal_of: dict[int, int | None]
) -> "tuple[list[Puzzle], list[_Goal]]":
    """The starts and their goals. A start that has none gets the usual one, with a warning."""
    pairs = [(boards[start], goal) for start, goal in sorted(goal_of.items())]
    if lacking := [number for number, (_, goal) in enumerate(pairs, 1) if goal is None]:
        more = f" and {len(lacking) - 1} more" if len(lacking) > 1 else ""
        warn(f"{name}: no goal is given for board {lacking[0]}{more}; using gap-last")
    return [start for start, _ in pairs], [
        Puzzle(start.rows, start.cols) if goal is None else boards[goal] for start, goal in pairs
    ]


def board_label(place: int, count: int) -> str:
    """The start of a line about one of a file's boards."""
    return f"board {place + 1}: " if count > 1 else ""


@contextmanager
def naming_board(place: int, boards: list[Puzzle]) -> Iterator[None]:
    """Make an error say which of a file's boards it is about."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{board_label(place, len(boards))}{error}") from None
