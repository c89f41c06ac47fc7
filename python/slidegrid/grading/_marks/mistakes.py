"""A student's failures as a page shows them: each mistake once, in parts that fit a phone."""

import re
import textwrap
from functools import lru_cache
from typing import NamedTuple

from .results import Outcome, Result, tidy

_COLUMNS = re.compile(r"( *expected {2,})actual")


class Block(NamedTuple):
    """Some lines of feedback. With `actual`, `text` is what was expected in its place."""

    text: str
    actual: str | None = None


class FailedChecks(NamedTuple):
    """The checks that one student failed for one reason."""

    first: Outcome
    checks: list[str]
    lost: float
    examples: list[tuple[Block, ...]]


def gather(result: Result) -> list[FailedChecks]:
    """Group the outcomes that have the same summary and cause."""
    alike: dict[tuple[str, str], list[Outcome]] = {}
    for outcome in result.outcomes:
        if outcome.status != "passed":
            key = outcome.summary or outcome.feedback, outcome.cause
            alike.setdefault(key, []).append(outcome)
    mistakes = []
    for outcomes in alike.values():
        first, lost = outcomes[0], tidy(sum(o.max_score - o.score for o in outcomes))
        # Where the cause is known, more examples of it tell nothing new.
        examples = dict.fromkeys(map(example, [first] if first.cause else outcomes))
        mistakes.append(FailedChecks(first, [o.check.name for o in outcomes], lost, [*examples]))
    return mistakes


def example(outcome: Outcome) -> tuple[Block, ...]:
    """The feedback between its summary and its cause."""
    return _blocks(outcome.feedback, outcome.summary or outcome.feedback, outcome.cause)


@lru_cache(maxsize=64)
def _blocks(feedback: str, summary: str, cause: str) -> tuple[Block, ...]:
    said = {"".join(text.split()) for text in (summary, f"Likely cause: {cause}")}
    kept = [part for part in feedback.split("\n\n") if "".join(part.split()) not in said]
    lines = "\n\n".join(kept).split("\n")
    blocks: list[Block] = []
    start = at = 0
    while at < len(lines):
        at += 1
        if heading := _COLUMNS.fullmatch(lines[at - 1]):
            blocks.append(Block(_trimmed(lines[start : at - 1])))
            start, edge, margin = at, heading.end(1), " " * heading[0].index("e")
            while at < len(lines) and _is_row(lines[at], margin, edge):
                at += 1
            left = "\n".join(line[len(margin) : edge].rstrip() for line in lines[start:at])
            right = "\n".join(line[edge:] for line in lines[start:at])
            blocks.append(Block(left.rstrip(), right.rstrip()))
            start = at
    blocks.append(Block(_trimmed(lines[start:])))
    return (*(block for block in blocks if block != Block("")),)


def _is_row(line: str, margin: str, edge: int) -> bool:
    return not line or (line.startswith(margin) and not line[edge - 2 : edge].strip())


def _trimmed(lines: list[str]) -> str:
    return textwrap.dedent("\n".join(lines)).strip("\n")
