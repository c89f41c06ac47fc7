"""`slidegrid show`."""

import argparse
import json

from slidegrid.cli._arguments import (
    Commands,
    add_boards,
    add_command,
    add_goal,
    naming_board,
    read_boards,
    read_goal,
)


def register(commands: Commands) -> None:
    """Add the command."""
    summary = "print each board as it was read, and whether it is solvable"
    examples = ["board.txt", "boards.csv --goal snail --json", "- --cols 3 < tiles.txt"]
    parser = add_command(commands, "show", run, summary, examples)
    add_boards(parser)
    add_goal(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def run(arguments: argparse.Namespace) -> int:
    """Print the boards. The verdict is a comment, so that the output reads back."""
    boards = read_boards(arguments)
    goal = read_goal(arguments.goal, boards[0].cols)
    for index, puzzle in enumerate(boards):
        with naming_board(index, boards):
            solvable = puzzle.is_solvable(goal=goal)
        if arguments.json:
            board = {"rows": puzzle.rows, "cols": puzzle.cols, "tiles": puzzle.tiles}
            print(json.dumps({**board, "solvable": solvable}))
        else:
            if index:
                print()
            print(f"{puzzle}\n# {'solvable' if solvable else 'not solvable'}")
    return 0
