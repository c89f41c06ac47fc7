"""What to say when an optional part of slidegrid is not installed."""

import sys
from importlib.util import find_spec


def require(user: str, extra: str, *modules: str, then: str = "") -> None:
    """Raise an ImportError with the command that installs `extra`, if `user` lacks a module.

    The command names this interpreter, whose pip reads the extra from the slidegrid that it
    has already. Another pip would look for a package of that name on an index.
    """
    if missing := [name for name in modules if not find_spec(name)]:
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        command = f'{python} -m pip install "slidegrid[{extra}]"'
        advice = f"{command}, then {then}" if then else command
        raise ImportError(f"{user} needs {', '.join(missing)}: {advice}", name=missing[0])
