"""The widget that `replay` returns."""

import operator
from typing import SupportsIndex

import traitlets

from slidegrid._core import Puzzle, Solution
from slidegrid.notebook._widget import BoardWidget, checked, count_moves, page_text


class _Step(traitlets.TraitType[int, SupportsIndex]):
    """A number of moves into the solution, refused with the errors that slidegrid uses."""

    default_value = 0

    def validate(self, widget: "ReplayWidget", value: object) -> int:
        if not isinstance(value, SupportsIndex):
            raise TypeError(f"step must be an integer, got {type(value).__name__}")
        step, last = operator.index(value), len(widget._solution)
        if not 0 <= step <= last:
            raise ValueError(f"step must be from 0 to {last}, got {step}")
        return step


class ReplayWidget(BoardWidget):
    """A player for a solution. `step` follows the slider, and can be set and observed."""

    _esm = page_text("board.js", "replay.js")

    step = _Step(help="The number of moves made.").tag(sync=True)

    def __init__(self, solution: Solution) -> None:
        self._solution = checked("solution", solution, Solution)
        self._letters = solution.directions()
        super().__init__()
        self._publish()

    @property
    def puzzle(self) -> Puzzle:
        """The board after `step` moves."""
        return self._solution._board_after(self.step)

    def __repr__(self) -> str:
        return f"<Replay at step {self.step:,} of {len(self._solution):,}>"

    @traitlets.observe("step")
    def _publish(self, _change: object = None) -> None:
        with self._lock:
            solution, step = self._solution, self.step
            board = solution._board_after(step)
            moved = board[board.slide(self._letters[step - 1], of="gap").gap] if step else None
            proof = "proven shortest" if solution.optimal else "not proven shortest"
            self._show(
                board,
                solution.goal,
                count=f"Move {step:,} of {len(solution):,}",
                moved=moved,
                won=step == len(solution),
                remark=f"{count_moves(len(solution))}, {proof}",
                step=step,
                last=len(solution),
            )
