"""The test file that `slidegrid grade` runs for a standard suite."""

from .game import GameChecks
from .lab import LabChecks
from .linked import ListChecks
from .solver import SolverChecks


class TestLab(LabChecks):
    pass


class TestGame(GameChecks):
    pass


class TestList(ListChecks):
    pass


class TestSolver(SolverChecks):
    pass
