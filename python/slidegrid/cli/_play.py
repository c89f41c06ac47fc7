"""`slidegrid play`."""

import argparse
import io
import sys
from collections.abc import Iterable

from slidegrid._core import Puzzle
from slidegrid._dialogue import Dialogue, load_or_complain
from slidegrid.cli._arguments import Commands, add_command, add_seed, seeds, size


def register(commands: Commands) -> None:
    """Add the command."""
    examples = ["", "board.txt --hints", "--shuffle 3x5 --seed 7"]
    parser = add_command(commands, "play", run, "play the console game", examples)
    start = parser.add_mutually_exclusive_group()
    start.add_argument("file", nargs="?", metavar="FILE", help="the first board")
    start.add_argument(
        "--shuffle", type=size, metavar="SIZE", help="deal random boards of this size: 4, or 3x5"
    )
    add_seed(parser)
    parser.add_argument(
        "--hints", action="store_true", help="H shows a next move, and a win is compared with par"
    )


def run(arguments: argparse.Namespace) -> int:
    """Play until the player quits or the input ends."""
    if sys.stdin is None:
        sys.stdin = io.StringIO()
    elif isinstance(sys.stdin, io.TextIOWrapper):
        # Bytes that are not text are a wrong answer like any other, and CR ends a line.
        sys.stdin.reconfigure(errors="surrogateescape", newline=None)
    Dialogue(hints=arguments.hints).run(_deals(arguments))
    return 0


def _deals(arguments: argparse.Namespace) -> Iterable[Puzzle]:
    if arguments.shuffle:
        rows, cols = arguments.shuffle
        return (Puzzle.shuffled(rows, cols, seed=seed) for seed in seeds(arguments.seed))
    if arguments.seed is not None:
        raise ValueError("--seed picks shuffled boards, so it needs --shuffle SIZE")
    if arguments.file == "-":
        raise ValueError("play reads its moves from standard input, so FILE cannot be -")
    return [] if arguments.file is None else load_or_complain(arguments.file)
