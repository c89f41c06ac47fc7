"""How Canvas, Moodle and Gradescope say whose each file or folder in a download is."""

import re
from collections import Counter
from typing import NamedTuple

GRADESCOPE_LIST = "submission_metadata.yml"

# As in Canvas's lib/content_zipper.rb: `doejane_LATE_101_5001_lab.py`, or `doejane_101_text.html`.
# An anonymous one is `LATE_anon_aB3xZ_5001_lab.py`, or from older versions `101_5001_lab.py`.
_CANVAS_FILE = r"_(?:(?P<number>[1-9]\d*)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
_CANVAS = [
    re.compile(who + _CANVAS_FILE, re.S)
    for who in (
        r"(?P<name>)(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]{5})",
        # A group's name may end in a small number: `team_2_101_5001_lab.py`.
        r"(?P<name>[^.]+?_\d\d?)_(?P<late>)(?P<id>[1-9]\d{2,})(?=_\d{3,}_|_text\.|_link\.)",
        r"(?!LATE_)(?P<name>[^.]*?)_(?P<late>LATE_|late_)?(?P<id>[1-9]\d*)",
        r"(?P<name>)(?P<late>LATE_)?(?P<id>[1-9]\d*)",
    )
]
# As in Moodle's mod/assign/classes/downloader.php: a folder `Jane Doe_101_assignsubmission_file`,
# or a file with `_lab.py` after that. A group has its own name and number there, and the group of
# those who are in none has no number.
_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?__?assignsubmission_(?P<kind>[a-z0-9]+)(?:_(?P<file>.*))?", re.S
)
_NUMBERED = re.compile(r"(.+)-(?:[1-9]\d?|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})((?:\.\w+)*)")


class Label(NamedTuple):
    """What a site wrote on one file or folder."""

    site: str
    id: str
    name: str
    late: bool = False
    file: str = ""
    """Its own name within the student's work, or "" for a folder that is the work."""
    number: str = ""
    """Canvas's number for the file, which no other of the student's has."""


def label(name: str) -> Label | None:
    """Read a name that Canvas or Moodle gave. If both did, the later one's part comes first."""
    canvas = _canvas_label(name)
    if canvas and (inner := _MOODLE.fullmatch(canvas.file)) and inner["id"]:
        return canvas
    if found := _MOODLE.fullmatch(name):
        who, file, kind = found["name"], found["file"] or "", found["kind"]
        who = f"{who} {found['id']}" if who == "Participant" else who
        file = file if kind == "file" else f"{kind}/{file}"
        return Label("Moodle", found["id"] or who, who, file=file)
    return canvas


def _canvas_label(name: str) -> Label | None:
    for pattern in _CANVAS:
        if found := pattern.fullmatch(name):
            who, file = found["name"] or found["id"], found["file"] or found["page"]
            return Label("Canvas", found["id"], who, bool(found["late"]), file, found["number"])
    return None


def sure_label(name: str) -> Label | None:
    """The same, where nobody has said that it is from a site: not `4_4_hard.txt`, `hw_3_1_a.py`."""
    found = label(name)
    if found and found.site == "Canvas" and (found.name.isdecimal() or len(found.id) < 2):
        return None
    return found


def name_before_resending(file: str) -> str:
    """Undo Canvas's renaming of a file that was sent again: `lab-1.py` was `lab.py`."""
    found = _NUMBERED.fullmatch(file)
    return found[1] + found[2] if found else file


def gradescope_labels(listing: bytes) -> dict[str, list[Label]]:
    """Each folder's submitters, from the list in Gradescope's export."""
    import yaml

    # Gradescope may end the document after any submission, and then go on.
    listing = re.sub(rb"(?m)^(\.\.\.|---)\s*$", b"", listing)
    try:
        # This loader makes every value text, so an ID keeps its leading zeros.
        submissions = yaml.load(listing, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        people = [
            (folder, person.get(":name", "").strip(), _ids(person, folder, at))
            for folder, about in submissions.items()
            for at, person in enumerate(about.get(":submitters") or [{}], 1)
        ]
    except (yaml.YAMLError, AttributeError, TypeError) as error:
        why = " ".join(str(error).split()) if isinstance(error, yaml.YAMLError) else ""
        raise ValueError(
            f"{GRADESCOPE_LIST} is not as Gradescope writes it: {why or 'it lists no submitters'}"
        ) from None
    uses = Counter(key for *_, ids in people for key in {*map(str.casefold, ids)})
    labels: dict[str, list[Label]] = {}
    for folder, name, ids in people:
        own = next((each for each in ids if uses[each.casefold()] == 1), ids[-1])
        labels.setdefault(folder, []).append(Label("Gradescope", own, name or own))
    return labels


def _ids(person: dict[str, str], folder: str, place: int) -> list[str]:
    """What could identify a submitter, best first. Gradescope lets two have one student ID."""
    given = (person.get(":sid", ""), person.get(":email", ""))
    made = (f"{folder} {person.get(':name', '')}", f"{folder} #{place}")
    return [each.strip() for each in (*given, *made) if each.strip()]
