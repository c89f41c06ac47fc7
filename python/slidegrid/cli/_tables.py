"""`slidegrid tables`."""

import argparse

from slidegrid import tables
from slidegrid.cli._arguments import Commands, add_command, add_goal, read_goal, size


def register(commands: Commands) -> None:
    """Add the command."""
    summary = "build, list or clear the solver's table cache"
    examples = ["build", "build 3x5 --goal snail", "info", "clear"]
    parser = add_command(commands, "tables", run, summary, examples)
    actions = parser.add_subparsers(dest="action", required=True)
    build = actions.add_parser("build", help="build the fastest tables now")
    build.add_argument(
        "size", type=size, nargs="?", default=(4, 4), metavar="SIZE", help="4 (the default), or 3x5"
    )
    add_goal(build)
    actions.add_parser("info", help="list the cache, which SLIDEGRID_CACHE moves")
    actions.add_parser("clear", help="empty the cache")


def run(arguments: argparse.Namespace) -> int:
    """Carry out the action, and then list the cache."""
    if arguments.action == "build":
        rows, cols = arguments.size
        if tables.build(rows, cols, goal=read_goal(arguments.goal, cols)) is None:
            raise OSError(
                f"cannot write tables to {tables.folder()}; solving works all the same, "
                "and SLIDEGRID_CACHE names another folder"
            )
    elif arguments.action == "clear":
        tables.clear()
    files = tables.info()
    print(f"{tables.folder()}{':' if files else ' holds no tables'}")
    for file in files:
        print(f"  {file.path.name}  {file.size / 1e6:.2f} MB")
    return 0
