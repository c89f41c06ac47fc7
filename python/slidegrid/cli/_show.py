"""`slidegrid show`."""

import argparse
import json

from slidegrid._core import Puzzle
from slidegrid._messages import warn
from slidegrid.cli._arguments import Commands, add_command
from slidegrid.cli._boards import add_boards, naming_board, read_boards


def register(commands: Commands) -> None:
    """Add the command."""
    summary = "print each board as it was read, and whether it is solvable"
    examples = [
        "board.txt",
        '"1 2 3/4 5 6/8 7 0" --why',
        "boards.csv --goal snail --json",
        "- --cols 3 < tiles.txt",
    ]
    parser = add_command(commands, "show", run, summary, examples)
    add_boards(parser)
    parser.add_argument("--why", action="store_true", help="explain each verdict")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def run(arguments: argparse.Namespace) -> int:
    """Print the boards. Verdicts and notes are comments, so that the output reads back."""
    file = read_boards(arguments)
    for place, (puzzle, goal) in enumerate(zip(file.starts, file.goals, strict=True)):
        with naming_board(place, file.starts):
            solvable = puzzle.is_solvable(goal=goal)
        own = goal if file.has_own_goal and isinstance(goal, Puzzle) else None
        why = puzzle.explain(goal=goal) if arguments.why else ""
        if arguments.json:
            board = {"rows": puzzle.rows, "cols": puzzle.cols, "tiles": puzzle.tiles}
            more = ({"goal": own.tiles} if own else {}) | ({"why": why} if why else {})
            print(json.dumps(board | {"solvable": solvable} | more))
        else:
            if place:
                print()
            print(f"{puzzle}\n# {'solvable' if solvable else 'not solvable'}")
            for line in why.splitlines():
                print(f"# {line}".rstrip())
            if own:
                print(f"Goal:\n{own}")
    for note in file.notes():
        if arguments.json:
            warn(note)
        else:
            print(f"# {note}")
    return 0
