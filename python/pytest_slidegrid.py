"""slidegrid's pytest plugin. Every pytest run loads it, so it imports slidegrid only once used."""

from pathlib import Path
from typing import Any

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("slidegrid", "grading with slidegrid")
    group.addoption(
        "--slidegrid-submission", metavar="PATH", help="the folder, file, zip or notebook to grade"
    )
    group.addoption(
        "--slidegrid-results", metavar="FILE", help="write the marks in Gradescope's format"
    )
    group.addoption(
        "--slidegrid-timeout",
        metavar="S",
        type=float,
        help="the submission's seconds of CPU time (default: 30)",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "points(n): the marks that slidegrid gives for this test")
    path, results, timeout = (
        config.getoption(f"slidegrid_{name}") for name in ("submission", "results", "timeout")
    )
    if path is None:
        if results is not None:
            raise pytest.UsageError("--slidegrid-results needs --slidegrid-submission")
        return
    if not path:
        raise pytest.UsageError("--slidegrid-submission needs a path")
    try:
        from slidegrid.grading._needs import require_grading

        require_grading()
    except ImportError as error:
        raise pytest.UsageError(str(error)) from None
    from slidegrid.grading._plugin import start

    here = config.invocation_params.dir
    start(config, here / Path(path), here / results if results else None, timeout)


@pytest.fixture(scope="session")
def submission(pytestconfig: pytest.Config) -> Any:
    """The student's work: `Grid2D`, `Puzzle`, `LL`, `play(puzzle, keys)` and `solve(puzzle)`."""
    grader: Any = pytestconfig.pluginmanager.get_plugin("slidegrid-grader")
    if grader is None:
        pytest.skip("there is no submission to grade: pass --slidegrid-submission PATH")
    return grader.submission


def pytest_assertrepr_compare(op: str, left: object, right: object) -> list[str] | None:
    homes = (str(type(side).__module__).partition(".")[0] for side in (left, right))
    if op != "==" or any(home != "slidegrid" for home in homes):
        return None
    from slidegrid.grading._compare import explain

    return explain(left, right)
