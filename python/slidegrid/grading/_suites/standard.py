"""The test file that `slidegrid grade` runs for a standard suite."""

from .lab import LabChecks


class TestLab(LabChecks):
    pass
