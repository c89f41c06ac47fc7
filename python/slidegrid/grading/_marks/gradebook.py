"""Canvas's gradebook export or Moodle's grading worksheet, with one column filled in."""

import csv
import re
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from .entries import Entry
from .files import replacing
from .sheets import parse, points_possible, read_number
from .summary import Notice, Summary

_BOM = "\ufeff"
# Canvas's marks for a student who is excused, and for one whom the assignment is not for.
_KEPT = ("EX", "N/A")
_NO_ZEROS = "IDs have lost their leading zeros, as they do in Excel: use the file as exported"


def fill(export: Path, column: str, everyone: Summary, out: Path) -> tuple[str, list[Notice]]:
    """Write `out`. Give a line that says what was done, and lists of who was left out."""
    # Bytes that are not UTF-8 pass through as they are.
    text = export.read_bytes().decode(errors="surrogateescape")
    try:
        delimiter, table, sheet = parse(text.removeprefix(_BOM), column)
        points = points_possible(sheet)
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{export}: {error}") from None
    entries = [*(row.entry for row in everyone.rows), *everyone.missing]
    places = {entry.name: sheet.find(entry) for entry in entries}
    stripped = {e.name: sheet.without_zeros(e) for e in entries if not places[e.name]}
    strangers = {
        e.name: [at for at in places[e.name] if not sheet.is_named(at, e)] for e in entries
    }
    for entry in entries:
        if entry.site == "Moodle" and strangers[entry.name]:
            places[entry.name] = []  # it may be a group's number, or from another assignment
    claims = Counter(at for found in (*places.values(), *stripped.values()) for at in found)
    if not any(places.values()):
        if any(stripped.values()):
            raise ValueError(f"{export}: {_NO_ZEROS}")
        also = "and name " if any(strangers.values()) else ""
        raise ValueError(
            f"{export}: no result has the ID {also}of anyone in it. The results must come from "
            "--class and the same course, with names shown, or be named by student number"
        )
    left: dict[str, list[str]] = {}
    changed: list[str] = []
    renamed: list[str] = []
    filled = 0
    for entry, score, max_score, _, doubt in everyone.rows:
        found = places[entry.name]
        kept = [old for at in found if (old := sheet.rows[at][sheet.column].upper()) in _KEPT]
        reasons = {
            _NO_ZEROS: stripped.get(entry.name),
            "the row with that ID has another name": strangers[entry.name] and not found,
            "could not be matched to a row": not found,
            "shares a row with another result": any(claims[at] > 1 for at in found),
            "the result is not current": doubt,
            "every check was skipped": not max_score,
            f"the gradebook says {''.join(kept[:1])}": kept,
        }
        if reason := next((reason for reason, holds in reasons.items() if holds), None):
            left.setdefault(reason, []).append(_with_id(entry))
            continue
        for at in [*filter(sheet.is_locked, found)]:
            left.setdefault("the grade is locked in Moodle", []).append(sheet.name(at))
            found.remove(at)
        renamed += [f"{entry.name} as {sheet.name(at)}" for at in strangers[entry.name]]
        exact = Decimal(str(score)) * points / Decimal(str(max_score))
        mark = str(exact.quantize(Decimal("0.01"), ROUND_HALF_UP))
        for at in found:
            old = sheet.rows[at][sheet.column].strip()
            if old and read_number(old) != Decimal(mark):
                changed.append(f"{entry.name} ({old} to {mark})")
            has_comma = re.search(r",\d*$", sheet.points.strip())
            sheet.rows[at][sheet.column] = mark.replace(".", ",") if has_comma else mark
            filled += 1
    if everyone.missing:
        left["submitted, but has no result"] = [*map(_with_id, everyone.missing)]
    if absent := [sheet.name(at) for at in sheet.students if at not in claims]:
        left["in the gradebook, with no submission here"] = absent
    with replacing(out, "surrogateescape") as file:
        file.write(_BOM if text.startswith(_BOM) else "")
        ending = "\r\n" if re.match(r".*\r", text) else "\n"
        csv.writer(file, delimiter=delimiter, lineterminator=ending).writerows(table)
    notices = [Notice("Not filled in:", left)] if left else []
    if renamed:
        notices.append(Notice("Filled in, but check:", {"the row has another name": renamed}))
    if changed:
        notices.append(Notice("Changed:", {"the column had another mark": changed}))
    heading, count = sheet.header[sheet.column], len(sheet.students)
    done = f"Filled in {heading!r} for {filled} of {count}, out of {points.normalize():f}."
    return f"{done} Import {out} into {sheet.site}.", notices


def _with_id(entry: Entry) -> str:
    return entry.name if entry.id in entry.name else f"{entry.name} ({entry.id})"
