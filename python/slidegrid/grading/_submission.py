"""What the `submission` fixture gives a test."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from slidegrid import Puzzle

from ._answers import read_answer
from ._languages.console import ENDING, FILE, Console
from ._reading import Rows
from ._rig import Rig
from ._stand_ins import ClassStandIn


class Submission:
    """A student's work, running in other processes."""

    def __init__(self, path: Path, timeout: float) -> None:
        self._path = path
        self._rig = Rig(path, timeout)
        self._suites: Sequence[object] = ()
        """The suites whose attributes apply to the current test, nearest first."""
        self.Grid2D = ClassStandIn(self._rig.lab, "Grid2D")
        self.Puzzle = ClassStandIn(self._rig.lab, "Puzzle")
        self.LL = ClassStandIn(self._rig.linked_list, "LL")

    def play(self, puzzle: Puzzle, keys: Iterable[str]) -> list[Puzzle | Rows]:
        """Start the game on `puzzle`, type each key on a line, quit, and list the boards printed.

        One that is no board, with a tile twice for instance, comes as a list of rows.
        """
        _require_puzzle(puzzle)
        lines = [FILE, *(key for key in keys if not key.isspace()), *ENDING]
        transcript = self._console().run({FILE: puzzle}, lines)
        if not transcript.boards and transcript.trouble:
            raise transcript.failure()
        # The instructions may show a board of their own first.
        boards = transcript.boards
        return boards[boards.index(puzzle) :] if puzzle in boards else boards

    def solve(self, puzzle: Puzzle) -> list[int] | None:
        """The solver's answer as tile numbers, or None if that is what it returns."""
        _require_puzzle(puzzle)
        session = self._rig.solver()
        call = session.load(self._setting("solver", "solve")).then("#new", puzzle.to_rows())
        answer = session.call(call, seconds=self._rig.clock.timeout * 0.4)
        return None if answer is None else read_answer(answer, puzzle, self._setting("of", "gap"))

    def __repr__(self) -> str:
        return f"<submission {self._path.name}>"

    def _console(self) -> Console:
        return self._rig.console(self._setting("command", None))

    def _setting(self, name: str, default: object) -> Any:
        return next((getattr(s, name) for s in self._suites if hasattr(s, name)), default)


def _require_puzzle(puzzle: object) -> None:
    if not isinstance(puzzle, Puzzle):
        raise TypeError(f"the board must be a slidegrid.Puzzle, got {type(puzzle).__name__}")
