"""Who a run is to grade."""

import glob
import shlex
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from .._intake import downloads, sites
from .._intake.downloads import Student
from .._marks.console import listed
from .._marks.entries import Entry, Scheme
from .._marks.files import FEEDBACK, JUNIT, RECORD, RESERVED
from .._marks.folder import holds_marks
from .names import name_students, whole_path
from .plan import Options

_NOT_WORK = {"__pycache__", "node_modules", "site-packages", RECORD, JUNIT, FEEDBACK, *RESERVED}
_CHANGED = (
    "Skipped, though their files have changed since they were graded: {}. To regrade them, leave "
    "out --resume, or delete their folders from the marks and run this again."
)
_KEPT = "Work that was given with --replace is kept in place of the site's files, for: {}."
_UNDONE = "The site's files replace work that was given with --replace, for: {}."
_OTHER_FILES = "Other files, with the same name and ID in their names, replace the result of: {}."
_SINGLE_FILES = (
    "These rows are single files of students who also have a row by ID: {}. To drop them, delete "
    "their folders from the marks and run slidegrid marks."
)


class Roster:
    """The students in some paths, or in one download."""

    def __init__(
        self, given: Sequence[Path] | Path, out: Path | None, say: Callable[[str], None]
    ) -> None:
        self._given = given
        self._out = out and out.resolve()
        self._say = say
        self._students: list[Student] = []

    @contextmanager
    def opened(self, warn: Callable[[str], None]) -> Iterator[None]:
        """Find the students, and keep their files within reach."""
        if not isinstance(given := self._given, Path):
            self._students = self._in_paths(given)
            yield
            return
        with downloads.opened(given) as (self._students, strays):
            if strays := [name for name in strays if not self._is_marks(given / name)]:
                warn(f"left out of {given}, being no student's: {', '.join(strays)}")
            yield

    def enrol(
        self, known: Mapping[str, Entry], options: Options, done: Scheme | None, replace: bool
    ) -> deque[tuple[Entry, Student]]:
        """Name the students, leaving out those who have a current result under `done`."""
        command, everyone = options.as_command(), self._as_argument()
        todo: deque[tuple[Entry, Student]] = deque()
        notes: dict[str, list[str]] = {}
        for name, student in name_students(self._students, known, self._say, replace).items():
            old = known.get(name, Entry(name))
            # Work that was sent by another way is still that student's in the gradebook.
            who = student.label or old
            entry = Entry(
                name,
                options.title,
                who.site,
                who.id,
                who.late,
                path="" if student.label else str(student.paths[0]),
                work=student.digest(_is_work),
                command=command,
                arguments=everyone or shlex.join(map(str, student.paths)),
            )
            is_own = old.id == entry.id if student.label else old.path == entry.path
            is_current = done and old.scheme and old.scheme.agrees(done) and not old.problem
            is_skipped = is_current and (is_own or not (old.path or old.id or student.label))
            if not is_skipped:
                todo.append((entry, student))
            if note := _note(old, entry, student, bool(is_skipped)):
                notes.setdefault(note, []).append(name)
        if parts := _single_files([*known.values(), *(entry for entry, _ in todo)]):
            notes[_SINGLE_FILES] = parts
        for note, names in notes.items():
            self._say(note.format(listed(names)))
        return todo

    def _in_paths(self, given: Sequence[Path]) -> list[Student]:
        for path in given:
            if not path.exists():
                raise ValueError(f"no such submission: {str(path)!r}")
        paths = dict.fromkeys(map(whole_path, given))
        marks = [*filter(self._is_marks, paths)]
        if marks and len(marks) == len(paths):
            raise ValueError(f"{given[0]} is a marks folder, or part of one, not a submission")
        for path in marks:
            del paths[path]
            self._say(f"Left out {path.name}, which is a marks folder or part of one.")
        return downloads.from_paths([*paths], self._say)

    def _is_marks(self, path: Path) -> bool:
        return path.resolve() == self._out or holds_marks(path)

    def _as_argument(self) -> str:
        """A short way to name all of the submissions again, if there is one."""
        if isinstance(self._given, Path):
            return f"--class {shlex.quote(str(whole_path(self._given)))}"
        paths = {path for student in self._students for path in student.paths}
        if len(paths) > 3:
            folder, suffix = min(paths).parent, min(paths).suffix
            for pattern in ("*", f"*{suffix}" if suffix[1:].isalnum() else "*"):
                # Unlike Path.glob, this passes over hidden files as a shell does.
                matches = {folder / n for n in glob.iglob(pattern, root_dir=folder)}  # noqa: PTH207
                if matches >= paths and all(map(self._is_marks, matches - paths)):
                    return f"{shlex.quote(str(folder))}/{pattern}"
        return ""


def _note(old: Entry, new: Entry, student: Student, is_skipped: bool) -> str:
    """What to tell the instructor of a student whose result came from other files."""
    if not old.scheme or old.work in ("", new.work):
        return ""
    if student.label and old.path and old.id:
        return _KEPT if is_skipped else _UNDONE
    if is_skipped:
        return _CHANGED
    return _OTHER_FILES if student.label and student.paths else ""


def _single_files(entries: Sequence[Entry]) -> list[str]:
    """The rows that are named after a site's file, whose student has a row too."""
    ids = {(entry.site, entry.id) for entry in entries}
    # Such a row's name has lost the file's suffix.
    labels = {
        e.name: sites.label(e.name) or sites.label(f"{e.name}.html") for e in entries if not e.site
    }
    return sorted(name for name, label in labels.items() if label and label[:2] in ids)


def _is_work(name: str) -> bool:
    """Whether a student made this file or folder, and not running or grading their code."""
    return not name.startswith(".") and name not in _NOT_WORK
