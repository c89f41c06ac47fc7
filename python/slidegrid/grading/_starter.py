"""What students are handed: a handout, and files to fill in."""

from pathlib import Path

from ._assignments import STARTERS, SUITES

_ASSIGNMENTS = Path(__file__).parent / "_assignments"
_HANDOUT = "handout.md"
_CHECKING = """\
## Checking your work

Install slidegrid with its extra `grading`, from the wheel or the clone that your course gives you.
Then run this in your folder at any time. It gives your marks, and an example of each thing that
fails.

```sh
{commands}
```
"""


def files(suite: str, language: str) -> dict[str, bytes]:
    """A starter's files by name. Raises ValueError if there is no such starter."""
    if suite not in STARTERS:
        why = f"{suite} has its course's own starter. " * (suite in SUITES)
        raise ValueError(f"{why}SUITE must be one of {', '.join(STARTERS)}, got {suite!r}")
    if language not in (known := _languages(suite)):
        raise ValueError(f"{suite} is written in {' or '.join(known)}, not {language!r}")
    parts = _parts(suite, language)
    folders = [
        _ASSIGNMENTS / part / "starter" / inner for part in parts for inner in ("", language)
    ]
    found = {f.name: f.read_bytes() for folder in folders for f in folder.iterdir() if f.is_file()}
    sections = [(folder / _HANDOUT).read_bytes() for folder in folders]
    sections.append(_CHECKING.format(commands="\n".join(commands(suite, language))).encode())
    return {**found, _HANDOUT: b"\n".join(sections)}


def commands(suite: str, language: str) -> list[str]:
    """What a student runs in the folder to check it."""
    return [f"slidegrid grade {part} ." for part in _parts(suite, language)]


def _parts(suite: str, language: str) -> list[str]:
    return [part for part in STARTERS[suite] if language in _languages(part)]


def _languages(suite: str) -> list[str]:
    return sorted(
        each.name for each in (_ASSIGNMENTS / suite / "starter").iterdir() if each.is_dir()
    )
