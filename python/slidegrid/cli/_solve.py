"""`slidegrid solve`."""

import argparse
import json
import os
from collections.abc import Iterator

from slidegrid import SolveTimeout, UnsolvableError, solve_many
from slidegrid._core import Puzzle, Solution, SolveOptions
from slidegrid._messages import complain
from slidegrid.cli._arguments import (
    Commands,
    add_boards,
    add_command,
    add_goal,
    read_boards,
    read_goal,
)


def register(commands: Commands) -> None:
    """Add the command."""
    examples = ["board.txt", "boards.txt --json --of gap", "big.txt --mode shortest --timeout 60"]
    parser = add_command(commands, "solve", run, "solve each board in a file", examples)
    add_boards(parser)
    add_goal(parser)
    parser.add_argument(
        "--mode",
        choices=["auto", "shortest", "quick"],
        default="auto",
        metavar="M",
        help="auto (the default; shortest up to 16 cells, else short), shortest or quick",
    )
    parser.add_argument("--timeout", type=float, metavar="S", help="seconds for each board")
    parser.add_argument(
        "--of", choices=["tile", "gap"], default="tile", help="whose way the directions name"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def run(arguments: argparse.Namespace) -> int:
    """Print a result for every board, also after one that is unsolvable or out of time."""
    boards = read_boards(arguments)
    status = 0
    for number, result in enumerate(_results(boards, arguments), 1):
        label = f"board {number}: " if len(boards) > 1 else ""
        if isinstance(result, UnsolvableError):
            failure = str(result)
            record = dict.fromkeys(["moves", "directions", "length"]) | {"optimal": False}
            if arguments.json:
                print(json.dumps({**record, "error": failure}))
        else:
            late = arguments.mode == "shortest" and not result.optimal
            failure = f"no shortest solution was proven in {arguments.timeout} s" if late else ""
            show = _as_json if arguments.json else _as_text
            print("" if arguments.json else label, show(result, arguments), sep="", flush=True)
        if failure:
            complain(f"slidegrid: {label}{failure}")
            status = 1
    return status


def _results(
    boards: list[Puzzle], arguments: argparse.Namespace
) -> Iterator[Solution | UnsolvableError]:
    goal, mode, timeout = read_goal(arguments.goal), arguments.mode, arguments.timeout
    options = SolveOptions(goal, mode, timeout, None)
    refusals = {}
    for index, board in enumerate(boards):
        try:
            options.check(board)
        except UnsolvableError as error:
            refusals[index] = error
    # A few boards a core at a time: results appear early, and Ctrl-C loses few.
    step = 8 * (os.cpu_count() or 1)
    for start in range(0, len(boards), step):
        batch = range(len(boards))[start : start + step]
        solvable = [boards[index] for index in batch if index not in refusals]
        try:
            solutions = iter(solve_many(solvable, goal=goal, mode=mode, timeout=timeout))
        except SolveTimeout as error:
            solutions = iter(error.solutions)
        yield from (refusals.get(index) or next(solutions) for index in batch)


def _as_json(solution: Solution, arguments: argparse.Namespace) -> str:
    return json.dumps(
        {
            "moves": solution.moves,
            "directions": solution.directions(of=arguments.of),
            "length": len(solution),
            "optimal": solution.optimal,
            "lower_bound": solution.lower_bound,
        }
    )


def _as_text(solution: Solution, arguments: argparse.Namespace) -> str:
    if not len(solution):
        return "0 moves: already solved"
    proof = "shortest" if solution.optimal else f"at least {solution.lower_bound} are needed"
    return (
        f"{len(solution)} move{'s' * (len(solution) > 1)} ({proof})\n"
        f"  tiles: {' '.join(map(str, solution))}\n"
        f"  {arguments.of}'s way: {solution.directions(of=arguments.of)}"
    )
