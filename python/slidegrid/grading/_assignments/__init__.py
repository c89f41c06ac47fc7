"""The standard assignments, one folder each."""

SUITES = {
    "lab": "LabChecks",
    "game": "GameChecks",
    "list": "ListChecks",
    "solver": "SolverChecks",
    "cs50": "CS50Checks",
    "princeton": "PrincetonChecks",
    "columbia": "ColumbiaChecks",
}
"""Each assignment's class of checks, by its name on the command line and as a folder."""

RUN_PROGRAMS = {"game", "cs50", "columbia"}
"""The assignments whose checks run a whole program, which `--command` can start."""

STARTERS = {"lab": ["lab"], "game": ["game", "list"], "list": ["list"], "solver": ["solver"]}
"""The assignments whose `starter` folders make up each starter. The courses have their own."""
