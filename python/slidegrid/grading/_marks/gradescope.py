"""`results.json`, in Gradescope's format."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from .files import replacing
from .results import Check, Outcome, Result, tidy
from .text import overview

_LATER = "after_published"


def write(result: Result, path: Path, about: Mapping[str, object] = {}) -> None:
    """Write the file. What Gradescope has no field for goes in `extra_data`, as does `about`."""
    data = {
        "score": result.score,
        "output": overview(result),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "extra_data": {
            "max_score": result.max_score,
            "notes": result.notes,
            "not_checked": result.not_checked,
            **about,
        },
        "tests": [*map(_test, result.outcomes)],
    }
    with replacing(path) as file:
        file.write(json.dumps(data, indent=2) + "\n")


def read(name: str, path: Path) -> tuple[Result, dict[str, Any]]:
    """Read back a result and its `extra_data`. A ValueError says what is wrong with the file."""
    try:
        data = json.loads(path.read_bytes())
        extra = data["extra_data"]
        for score in (part["score"] for part in (data, *data["tests"])):
            if type(score) not in (int, float):
                raise ValueError(f"a score must be a number, got {json.dumps(score)}")
        outcomes = (*map(_read_test, data["tests"]),)
        result = Result(name, outcomes, (*extra["notes"],), (*extra["not_checked"],))
        stated, total = tidy(data["score"]), result.score
    except (LookupError, TypeError, AttributeError, OverflowError):
        raise ValueError("it is not as slidegrid writes it") from None
    if stated != total:
        raise ValueError(
            f"its score is {stated}, but its checks add up to {total}; "
            "make them agree to keep an edit, which a regrade would lose"
        )
    return result, extra


def _test(outcome: Outcome) -> dict[str, object]:
    check = outcome.check
    test = {"name": check.name, "score": outcome.score, "max_score": outcome.max_score}
    if outcome.status != "skipped":
        test["status"] = outcome.status
    if check.hidden:
        test["visibility"] = _LATER
    extra = {"title": check.title, "summary": outcome.summary, "cause": outcome.cause}
    if outcome.kind:
        extra["kind"] = outcome.kind
    return {**test, "output": outcome.feedback, "tags": [check.group], "extra_data": extra}


def _read_test(test: dict[str, Any]) -> Outcome:
    extra, hidden = test["extra_data"], test.get("visibility") == _LATER
    outcome = _outcome(
        _check(test["name"], extra["title"], test["tags"][0], test["max_score"], hidden),
        test.get("status", "skipped"),
        test["output"],
        extra["summary"],
        extra["cause"],
        extra.get("kind", ""),
    )
    return outcome if test["score"] == outcome.score else replace(outcome, awarded=test["score"])


# Most of a class's outcomes are alike, and finding one is quicker than making it.
_check, _outcome = lru_cache(maxsize=256)(Check), lru_cache(maxsize=256)(Outcome)
