"""Judging a student's heuristic on every board."""

import itertools
import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from slidegrid import Puzzle
from slidegrid.grading import Call, Mistake, Stopped, clip
from slidegrid.grading.boards import GOALS

from .boards import goal_board, state_space

_CHUNK = 2000
_ROUNDING = 1e-9


class Estimates:
    """A heuristic's value on each board of the state space."""

    def __init__(self, function: Call, goal: Puzzle, seconds: float) -> None:
        self._function = function
        self._goal = goal
        self._space = state_space(goal)
        self._values: list[float] = []
        # The first call may build a table, and so gets more time.
        self._accept([self._call(goal).result(seconds=seconds)])
        boards = self._space.boards
        for start in range(1, len(boards), _CHUNK):
            chunk = boards[start : start + _CHUNK]
            try:
                listed = " ".join(board.hex() for board in chunk)
                values = function.then("each", goal.cols, listed).result(seconds=seconds)
            except Stopped:
                raise
            except Mistake:  # one at a time, to name the board
                values = Call.results([self._call(Puzzle.from_tiles([*b])) for b in chunk])
            self._accept(values)

    @property
    def are_all_zero(self) -> bool:
        """Whether the heuristic does nothing, which breaks no rule."""
        return not any(self._values)

    def check_admissible(self) -> None:
        """No value is more than the board's true distance."""
        pairs = enumerate(zip(self._values, self._space.distances, strict=True))
        over = [index for index, (value, distance) in pairs if value > distance + _ROUNDING]
        if over:
            board, value = self._board(over[0]), self._values[over[0]]
            distance = self._space.distances[over[0]]
            raise Mistake(
                "The heuristic overestimates, so it is not admissible.",
                example=self._call(board).example(),
                expected=f"at most {distance}",
                actual=f"{value:g}",
                detail=(
                    f"It overestimates on {len(over):,} of {len(self._values):,} boards. This is "
                    f"the nearest, whose shortest solution has length {distance}:\n\n"
                    + str(board).replace(".", "0")
                ),
                cause=self._cause(over[0]),
            )

    def check_consistent(self) -> None:
        """No move changes the value by more than 1."""
        values, moves = self._values, self._space.moves
        for near, far in zip(moves[::2], moves[1::2], strict=True):
            if abs(values[near] - values[far]) > 1 + _ROUNDING:
                calls = (self._call(self._board(index)) for index in (near, far))
                raise Mistake(
                    "The heuristic is not consistent: one move changes it by more than 1.",
                    example="\n".join(map(Call.example, calls)),
                    detail=(
                        f"These give {values[near]:g} and {values[far]:g}, though the boards are "
                        "one move apart. No such pair is nearer the goal."
                    ),
                    cause=self._cause(max(near, far, key=values.__getitem__)),
                )

    def _call(self, board: Puzzle) -> Call:
        return self._function.then("answer", board.to_rows())

    def _board(self, index: int) -> Puzzle:
        return Puzzle.from_tiles([*self._space.boards[index]])

    def _accept(self, values: list[Any]) -> None:
        for value in values:
            if not isinstance(value, int | float) or math.isnan(value):
                call = self._call(self._board(len(self._values)))
                raise Mistake(
                    "The heuristic does not return a number.",
                    example=call.example(),
                    expected="a number",
                    actual=clip(repr(value), 1),
                )
            self._values.append(value)

    def _cause(self, index: int) -> str:
        goal = self._goal
        if self._values[0] > 0:
            for name in GOALS:
                with suppress(Mistake):
                    if self._call(goal_board(goal.rows, name)).result() == 0:
                        return f"it measures the distance to another goal ({name})."
            return "it is not 0 on the goal itself."
        sample = {index, *range(0, len(self._values), len(self._values) // 50 + 1)}
        seen = [(self._board(at), self._values[at]) for at in sample]
        ratio = self._values[index] / max(1, self._board(index).manhattan(goal=goal))
        suspects: dict[str, tuple[Callable[[Puzzle], float], ...]] = {
            "the gap is counted as a tile. Leave it out.": (
                lambda b: b.manhattan(goal=goal) + _gap_distance(b, goal),
                lambda b: b.hamming(goal=goal) + (b.gap != goal.gap),
                lambda b: b.linear_conflict(goal=goal) + _gap_distance(b, goal),
            ),
            "linear conflict adds 2 for every reversed pair, though one tile that leaves its line "
            "can settle several pairs. Add 2 for each tile that must leave.": (
                lambda b: b.manhattan(goal=goal) + 2 * _reversed_pairs(b, goal),
            ),
            "the Manhattan distance is multiplied by a weight.": (
                lambda b: b.manhattan(goal=goal) * ratio,
            ),
        }
        for cause, formulas in suspects.items():
            for formula in formulas:
                if all(math.isclose(formula(board), value) for board, value in seen):
                    return cause
        return ""


def _gap_distance(board: Puzzle, goal: Puzzle) -> int:
    return sum(abs(here - there) for here, there in zip(board.gap, goal.gap, strict=True))


def _reversed_pairs(board: Puzzle, goal: Puzzle) -> int:
    count = 0
    for line, home in zip(_lines(board), _lines(goal), strict=True):
        places = [home.index(tile) for tile in line if tile and tile in home]
        count += sum(one > other for one, other in itertools.combinations(places, 2))
    return count


def _lines(board: Puzzle) -> list[list[int]]:
    rows = board.to_rows()
    return [*rows, *map(list, zip(*rows, strict=True))]
