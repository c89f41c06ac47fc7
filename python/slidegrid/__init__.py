"""Sliding puzzles for courses: play them, solve them, explore them and grade them."""

from slidegrid import _core, game
from slidegrid._core import Cursor, Grid2D, LinkedBoard, LinkedList, Puzzle, Solution
from slidegrid.errors import (
    BoardError,
    CursorError,
    IllegalMoveError,
)

__version__: str = _core.VERSION

LL = LinkedList

__all__ = [
    "LL",
    "BoardError",
    "Cursor",
    "CursorError",
    "Grid2D",
    "IllegalMoveError",
    "LinkedBoard",
    "LinkedList",
    "Puzzle",
    "Solution",
    "game",
]
