"""Widgets for notebooks. They need the extra `notebook`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from slidegrid._extras import require

if TYPE_CHECKING:
    from slidegrid._core import Puzzle, Solution
    from slidegrid.notebook._play import PlayWidget
    from slidegrid.notebook._replay import ReplayWidget

__all__ = ["play", "replay"]


def play(puzzle: Puzzle, *, goal: str | Puzzle = "gap-last") -> PlayWidget:
    """A board to play by clicks or arrow keys.

    Its `puzzle` and `moves` follow the player, and setting `puzzle` starts a new game.
    """
    _require_extra("play")
    from slidegrid.notebook._play import PlayWidget

    return PlayWidget(puzzle, goal)


def replay(solution: Solution) -> ReplayWidget:
    """A player for a solution, with pause, single steps and a slider.

    Its `step` is the number of moves made, which can be set, and its `puzzle` is the board then.
    """
    _require_extra("replay")
    from slidegrid.notebook._replay import ReplayWidget

    return ReplayWidget(solution)


def _require_extra(function: str) -> None:
    require(f"{__name__}.{function}", "notebook", "anywidget", then="restart Jupyter")
