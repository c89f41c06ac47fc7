"""Widgets for notebooks. They need the extra: pip install "slidegrid[notebook]"."""

from __future__ import annotations

from typing import TYPE_CHECKING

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
    try:
        import anywidget  # noqa: F401
    except ImportError as error:
        raise ImportError(
            f"slidegrid.notebook.{function} needs the notebook extra: "
            'pip install "slidegrid[notebook]", then restart Jupyter',
            name=error.name,
        ) from error
