"""Reading Canvas's gradebook export or Moodle's grading worksheet, and finding a student in it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

from .entries import Entry


class Sheet:
    """A site's file: its students' rows, and the column to fill."""

    site: str
    numbers: tuple[str, ...]
    """The headings over the school's own numbers for its students."""
    emails: tuple[str, ...]

    def __init__(self, header: list[str], rows: list[list[str]], column: int) -> None:
        self.header = header
        self.column = column
        self.students: dict[int, str] = {}
        """The site's ID, by the row's place in `rows`."""
        self.rows = rows
        self.points = ""
        self._places: dict[tuple[str, str], list[int]] = {}

    def index(self) -> None:
        for at, number in self.students.items():
            keys = {("site", number), ("group", self.group(at))}
            keys |= {("number", self.cell(at, heading)) for heading in self.numbers}
            keys |= {("email", self.cell(at, heading).casefold()) for heading in self.emails}
            for key in keys:
                self._places.setdefault(key, []).append(at)

    def cell(self, at: int, heading: str) -> str:
        return self.rows[at][self.header.index(heading)].strip() if heading in self.header else ""

    def group(self, at: int) -> str:
        return ""

    def find(self, entry: Entry) -> list[int]:
        """The rows that a result belongs in."""
        if entry.site == self.site:
            members = self._places.get(("group", _plain(entry.name)), [])
            if members and _plain(entry.name):
                return members
            # A group's number may also be some student's. Older downloads have a copy for each
            # member, under the group's name and theirs.
            places = self._places.get(("site", entry.id), [])
            is_team = "Group" in self.header
            return [
                a for a in places if not is_team or _plain(entry.name).startswith(self.group(a))
            ]
        if entry.site in ("", "Gradescope"):
            number = entry.id or entry.name
            key = ("email", number.casefold()) if "@" in number else ("number", number)
            places = self._places.get(key, [])
            return places if len({self.students[at] for at in places}) == 1 else []
        return []

    def without_zeros(self, entry: Entry) -> list[int]:
        """The rows that would be a result's, if a spreadsheet had not read its ID as a number."""
        number = entry.id or entry.name
        if entry.site in ("", "Gradescope") and re.fullmatch(r"0+[1-9]\d*", number):
            return self._places.get(("number", number.lstrip("0")), [])
        return []

    def is_named(self, at: int, entry: Entry) -> bool:
        """Whether nothing in the names says that a row is somebody else's."""
        own = entry.name.removesuffix(f"-{entry.id}")
        is_nameless = not entry.site or own in (entry.id, f"Participant {entry.id}")
        return is_nameless or _agree(own, self.name(at)) or _plain(own) == self.group(at) != ""

    def is_locked(self, at: int) -> bool:
        return self.cell(at, "Grade can be changed") == "No"

    def name(self, at: int) -> str:
        parts = self.cell(at, "LastName"), self.cell(at, "FirstName")
        return ", ".join(filter(None, parts)) or self.rows[at][0].strip()


class _Canvas(Sheet):
    """As in Canvas's lib/gradebook_exporter.rb, whose headings are in English in every language."""

    site, numbers, emails = "Canvas", ("SIS User ID", "SIS Login ID"), ("SIS Login ID",)

    def __init__(self, header: list[str], rows: list[list[str]], column: int) -> None:
        super().__init__(header, rows, column)
        for at, row in enumerate(rows):
            if number := self.cell(at, "ID"):
                self.students[at] = number
            elif "Points Possible" in row[0]:
                self.points = row[column]


class _Moodle(Sheet):
    """As in Moodle's mod/assign/gradingtable.php. Its headings are in the teacher's language, so
    columns are known by their order: the ID first, and the maximum after the grade."""

    site, numbers, emails = "Moodle", ("ID number",), ("Email address",)

    def __init__(self, header: list[str], rows: list[list[str]], column: int) -> None:
        super().__init__(header, rows, column)
        self.students = {at: number for at, row in enumerate(rows) if (number := _participant(row))}
        names = [heading.casefold() for heading in header]
        after = names.index("maximum grade") if "maximum grade" in names else column + 1
        is_grade = "grade" not in names or names[column] == "grade"
        maximums = {rows[at][after] for at in self.students if after < len(header)}
        if is_grade:
            self.points = " or ".join(sorted(maximums)[:3])

    def group(self, at: int) -> str:
        # With no groups, the status stands here, and nobody has that for a name.
        before = self.rows[at][self.column - 1] if self.column > 2 else ""
        return _plain(self.cell(at, "Group") or before)

    def is_named(self, at: int, entry: Entry) -> bool:
        # An anonymous worksheet has only `Participant 101`, and so has its download.
        stand_in = _plain(self.rows[at][0])
        is_anonymous = self.name(at) == self.rows[at][0].strip()
        own = _plain(entry.name)
        return is_anonymous or stand_in in (own, own + entry.id) or super().is_named(at, entry)

    def name(self, at: int) -> str:
        is_second = self.header[0] != "Identifier" and self.column > 2
        return self.cell(at, "Full name") or self.rows[at][1 if is_second else 0].strip()


def parse(text: str, column: str) -> tuple[str, list[list[str]], Sheet]:
    """Read the file with the delimiter that gives one site's layout. Both sites offer a choice."""
    if "\0" in text:
        raise ValueError('it is not CSV in UTF-8: use the file as exported, or save as "CSV UTF-8"')
    csv.field_size_limit(max(len(text), csv.field_size_limit()))  # a cell may hold an essay
    for delimiter in ",;\t":
        table = [*csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)]
        lines = {n: row for n, row in enumerate(table, 1) if any(map(str.strip, row))}
        header = [heading.strip() for heading in next(iter(lines.values()), [])]
        rows = [*lines.values()][1:]
        kind: type[Sheet] = _Moodle
        if "ID" in header and {"Student", "LastName"} & {*header}:
            kind = _Canvas
        elif len(header) < 4 or not rows or not _participant(rows[0]):
            continue
        for number, row in lines.items():
            if len(row) != len(header):
                raise ValueError(f"row {number} has {len(row)} cells, under {len(header)} headings")
        sheet = kind(header, rows, _column(header, column))
        sheet.index()
        return delimiter, table, sheet
    raise ValueError(
        "it is neither Canvas's gradebook export, whose first line starts with Student and ID, "
        "nor Moodle's grading worksheet, whose rows start like 'Participant 101'"
    )


def _participant(row: list[str]) -> str:
    found = re.fullmatch(r"\D+(\d+)", row[0].strip())
    return found[1] if found else ""


def _column(header: list[str], wanted: str) -> int:
    """Canvas puts the assignment's number after its title, which may be left off."""

    def spellings(heading: str) -> Iterator[str]:
        yield from (heading, re.sub(r" \(\d+\)$", "", heading))

    for fold in (str, str.casefold):
        name = fold(unicodedata.normalize("NFC", wanted.strip()))
        found = [at for at, heading in enumerate(header) if name in map(fold, spellings(heading))]
        if len(found) == 1:
            return found[0]
        if found:
            choices = " or ".join(repr(header[at]) for at in found)
            raise ValueError(f"{wanted!r} could be {choices}: give the whole heading")
    likely = [heading for heading in header if re.search(r" \(\d+\)$|^Grade$", heading)] or header
    raise ValueError(f"no column is named {wanted!r}; there are {', '.join(map(repr, likely))}")


def points_possible(sheet: Sheet) -> Decimal:
    heading = sheet.header[sheet.column]
    if re.fullmatch(r"[1-9][.,]\d{3}", sheet.points.strip()):
        raise ValueError(f"{heading!r} is out of {sheet.points}: write it with two decimal places")
    if not (points := read_number(sheet.points)):
        found = f", only {sheet.points.strip()!r}" if sheet.points.strip() else ""
        raise ValueError(f"{heading!r} has no number of points to scale the marks to{found}")
    return points


def read_number(text: str) -> Decimal | None:
    """The last point or comma is the decimal mark, as it is when Canvas imports."""
    found = re.fullmatch(r"([0-9][0-9.,' \xa0\u202f]*?)(?:[.,]([0-9]+))?", text.strip())
    return found and Decimal(f"{re.sub('[^0-9]', '', found[1])}.{found[2] or 0}")


def _plain(name: str) -> str:
    """A name without the punctuation that Moodle changes in a file's name."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", name))


def _agree(ours: str, theirs: str) -> bool:
    """Whether one name has all of the other's words, or is those run together as Canvas does."""
    a, b = _words(ours), _words(theirs)
    return {*a} <= {*b} or {*b} <= {*a} or "".join(a) == "".join(b)


def _words(name: str) -> list[str]:
    with suppress(UnicodeError):  # a sheet that is not UTF-8 is most likely from Excel
        if re.search("[\udc80-\udcff]", name):
            name = name.encode(errors="surrogateescape").decode("cp1252")
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f'\u2019]", "", letters))
