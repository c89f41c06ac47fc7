"""Sends boards to the workers of a `concurrent.futures.Executor`."""

import math
from concurrent.futures import FIRST_EXCEPTION, Executor, wait
from typing import SupportsIndex, TypeAlias

from slidegrid import _core, tables
from slidegrid._core import Puzzle, Solution
from slidegrid._progress import Tick, reporting

Options: TypeAlias = tuple[str | Puzzle, str, float | None, SupportsIndex]


def solve_on(
    executor: Executor, boards: list[Puzzle], options: Options, tick: Tick
) -> list[Solution]:
    """Solve the boards in chunks, and list the solutions in order."""
    if not isinstance(executor, Executor):
        raise TypeError(
            "executor must be a concurrent.futures.Executor (from a Dask client, use "
            f"client.get_executor()), got {type(executor).__name__}"
        )
    # The number of workers is unknown. The square root keeps chunks both many and worth sending.
    size = math.isqrt(len(boards)) or 1
    futures = []
    try:
        for start in range(0, len(boards), size):
            futures.append(executor.submit(solve_chunk, boards[start : start + size], options))
        pending, done, nodes = set(futures), 0, 0
        while pending:
            finished, pending = wait(pending, timeout=0.05, return_when=FIRST_EXCEPTION)
            for solution in (solution for future in finished for solution in future.result()):
                done, nodes = done + 1, nodes + solution.nodes
            tick(False, done, nodes, 0)
    except BaseException:
        for future in futures:
            future.cancel()
        raise
    return [solution for future in futures for solution in future.result()]


def solve_chunk(boards: list[Puzzle], options: Options) -> list[Solution]:
    """Run on a worker, with that machine's own table cache."""
    with reporting(False) as tick:
        return _core.SolveOptions(*options).solve(boards, tables.folder(), tick)
