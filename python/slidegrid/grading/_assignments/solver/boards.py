"""The boards that solvers are tried on, planned once for all submissions."""

from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import slidegrid
from slidegrid import Puzzle

# On most boards a faulty search is lucky. On the 8-puzzle's boards from these seeds, by distance,
# A* goes wrong with a weight as low as 1.2, or if it closes a board when it first sees it.
_TELLING_SEEDS = {
    20: (22, 2),
    21: (35, 38),
    22: (28, 19),
    23: (32, 42),
    24: (5, 15),
    25: (11, 29),
    26: (27, 24),
}

# Every board of the 8-puzzle fits. On larger sizes, these are the boards nearest the goal.
_MAX_BOARDS = {2: 12, 3: 181_440}
_MAX_LARGE_BOARDS = 50_000


@dataclass
class StateSpace:
    """Boards in order of their distance from the goal, and the moves between them."""

    boards: list[bytes]
    distances: "array[int]"
    moves: "array[int]"
    """Pairs of indexes: the nearer board of each move, then the farther."""


@cache
def goal_board(size: int, goal: str | Puzzle) -> Puzzle:
    """The board that a goal stands for."""
    return slidegrid.scramble(size, distance=0, goal=goal, progress=False)


@cache
def seeded(goal: Puzzle, distances: Sequence[int]) -> list[tuple[int, Puzzle]]:
    """A board at each exact distance, nearest first, and the same in every release."""
    boards = []
    for distance, count in sorted(Counter(distances).items()):
        for seed in [*_TELLING_SEEDS.get(distance, ()), *range(100, 100 + count)][:count]:
            board = slidegrid.scramble(
                goal.rows, distance=distance, seed=seed, goal=goal, progress=False
            )
            boards.append((distance, board))
    return boards


def unsolvable(goal: Puzzle) -> list[Puzzle]:
    """The goal with two tiles swapped, and that board with its gap in another row."""
    swapped = Puzzle.from_tiles([{1: 2, 2: 1}.get(tile, tile) for tile in goal.tiles])
    return [swapped, next(b for b in swapped.neighbors() if b.gap[0] != swapped.gap[0])]


@cache
def state_space(goal: Puzzle) -> StateSpace:
    """Search outward from the goal."""
    limit = _MAX_BOARDS.get(goal.rows, _MAX_LARGE_BOARDS)
    boards, indexes = [goal], {goal: 0}
    distances, moves = array("B", [0]), array("I")
    for index, board in enumerate(boards):
        for neighbor in board.neighbors():
            other = indexes.get(neighbor)
            if other is None and len(boards) < limit:
                other = indexes[neighbor] = len(boards)
                boards.append(neighbor)
                distances.append(distances[index] + 1)
            if other is not None and other > index:
                moves.extend((index, other))
    return StateSpace([bytes(board.tiles) for board in boards], distances, moves)
