"""Boards for `shuffle --distinct`: the usual run without its repeats, or a refusal."""

import math
import random
from collections.abc import Iterator

from slidegrid._core import Puzzle

# After this many repeats in a row few boards can be left, and they are listed instead.
_MOST_REPEATS = 200

# The most boards that are listed merely to refuse a count sooner.
_MOST_LISTED = 200_000


def distinct(
    draws: Iterator[Puzzle], count: int, goal: Puzzle, distance: int | None, seed: int | None
) -> list[Puzzle]:
    """The first `count` different boards among endless `draws`."""
    boards = {next(draws): None}  # first, so that a bad distance gets its own error
    if distance is None:
        # The goal itself is never drawn. No count comes near the boards of 20 cells.
        _demand(count, math.factorial(min(goal.rows * goal.cols, 20)) // 2 - 1, goal, distance)
    elif (level := _level(goal, distance, min(count, _MOST_LISTED))) is not None:
        _demand(count, len(level), goal, distance)
    repeats = 0
    while len(boards) < count and (distance is None or repeats < _MOST_REPEATS):
        board = next(draws)
        repeats = repeats + 1 if board in boards else 0
        boards[board] = None
    if len(boards) < count and distance is not None:
        level = _level(goal, distance, math.inf) or set()
        _demand(count, len(level), goal, distance)
        # Of Python's draws, only random() is the same in every release.
        draw = random.Random(seed).random
        boards |= dict.fromkeys(sorted(sorted(level - boards.keys()), key=lambda _: draw()))
    return [*boards][:count]


def _level(goal: Puzzle, distance: int, most: float) -> set[Puzzle] | None:
    """Every board at a distance, or None if a nearer distance has more than `most`."""
    before: set[Puzzle] = set()
    level = {goal}
    for _ in range(distance):
        if len(level) > most:
            return None
        before, level = level, {near for board in level for near in board.neighbors()} - before
    return level


def _demand(count: int, there_are: int, goal: Puzzle, distance: int | None) -> None:
    if count > there_are:
        boards = f"{there_are:,} board{'s' * (there_are != 1)}"
        which = "to solve" if distance is None else f"at distance {distance}"
        raise ValueError(
            f"--distinct cannot give {count:,} boards: {goal.rows}x{goal.cols} has only "
            f"{boards} {which}"
        )
