"""What the `submission` fixture gives a test."""

from collections.abc import Sequence
from pathlib import Path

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

    def __repr__(self) -> str:
        return f"<submission {self._path.name}>"
