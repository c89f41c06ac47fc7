"""The folder that `--out` names: everyone's results, and the table and page made from them.

A new result waits in `.incoming` until a table and a page that include it are written there too,
and then all move up together by renaming, which needs no space. So the three agree however a run
ends, and the next run takes in whatever a killed one left waiting.
"""

import fcntl
import json
import os
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from slidegrid._messages import explain

from . import gradescope, junit, page, table
from .entries import BESIDE_RECORD, IN_RECORD, Entry, Scheme, checked
from .files import FEEDBACK, INCOMING, JUNIT, PAGE, RECORD, RESERVED, SOURCE, TABLE
from .results import Result
from .summary import Summary

UNREADABLE = "results.json cannot be read"

_PAPERS = (".csv", ".html", ".xlsx", ".json", ".xml", ".txt", ".md", ".pdf")


def holds_marks(path: Path) -> bool:
    """Whether this is a marks folder, or a report or student's part of one, with no work in it."""
    with suppress(OSError):
        if path.name in RESERVED and path.is_file():
            return bool(page.read(path.with_name(PAGE))[0])
        folders = (path, *path.iterdir())
        parts = {each for each in folders if (each / RECORD).exists() and (each / JUNIT).exists()}
        inside = (item for each in {path, *parts} for item in each.iterdir() if item not in parts)
        if all(item.suffix in _PAPERS or item.name.startswith(".") for item in inside):
            return bool(parts or page.read(path / PAGE)[0])
    return False


class MarksFolder:
    """Keeps each student's entry in memory, and their result on disk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._incoming = path / INCOMING
        self._waiting = {item.name for item in self._incoming.glob("*")} - {*RESERVED}
        self._summary: Summary | None = None
        self._due = 0.0
        page.templates()  # which is no part of what the pace should measure
        with self._paced():
            self.suite, missing = page.read(path / PAGE)
            self.entries = {entry.name: entry for entry in missing}
            for name in {item.name for item in path.iterdir()} | self._waiting:
                if self._file(name, RECORD).is_file():
                    self._read(name)
        if latest := self.latest():
            self.suite = latest.suite or self.suite

    @classmethod
    @contextmanager
    def opened(cls, path: Path, warn: Callable[[str], None]) -> Iterator["MarksFolder"]:
        """Have the folder to oneself, once any other run has finished with it."""
        with ExitStack() as held:
            held.callback(os.close, lock := os.open(path, os.O_RDONLY | os.O_DIRECTORY))
            os.register_at_fork(after_in_child=held.close)  # or a pool's workers would hold it too
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                warn(f"waiting for another run to finish with {path}")
                fcntl.flock(lock, fcntl.LOCK_EX)
            folder = cls(path)
            if folder._waiting:
                folder.publish()
            yield folder

    def latest(self) -> Entry | None:
        """Whose result sets the checks that count as current: the newest, or else the commonest."""
        graded = [entry for entry in self.entries.values() if entry.scheme]
        counts = Counter(entry.scheme for entry in graded)
        return max(graded, key=lambda e: (e.graded, counts[e.scheme], e.name), default=None)

    def admit(self, suite: str, scheme: Scheme) -> None:
        """Get ready for a suite's results, unless the folder holds another's."""
        if (latest := self.latest()) and latest.scheme:
            names = {name for name, _ in latest.scheme.points}
            is_alike = 2 * len(names & {name for name, _ in scheme.points}) > len(names)
            if self.suite != suite if self.suite else not is_alike:
                raise ValueError(
                    f"{self.path} holds marks for {self.suite or 'another suite'}, "
                    f"not {suite}: give those a folder of their own"
                )
        elif self.suite != suite:
            self.entries.clear()  # nobody has a result, and they were owed the other suite's
        self.suite = suite

    def add(self, entry: Entry, result: Result, version: str) -> None:
        """Take in a result, in place of any that has its name."""
        entry = replace(entry, graded=time.time(), problem="", scheme=Scheme.of(result, version))
        with self._receiving(entry) as draft:
            about = entry.pick(IN_RECORD) | ({"version": version} if version else {})
            gradescope.write(result, draft / RECORD, about)
            junit.write(result, draft / JUNIT)
            page.write_feedback(result, entry.suite, draft / FEEDBACK)

    def owe(self, entry: Entry, problem: str) -> None:
        """Note that a student is owed a result. One that they have stays, as not current."""
        old = self.entries.get(entry.name, entry)
        entry = replace(entry, problem=problem, graded=old.graded, scheme=old.scheme)
        if entry.scheme:
            with self._receiving(entry):
                pass
        self.entries[entry.name], self._summary = entry, None

    def keep_up(self) -> None:
        """Publish what has changed, unless that would take a large share of the run's time."""
        if time.monotonic() >= self._due:
            self.publish()

    def publish(self) -> Summary:
        """Make the table and the page from all the results, and put the new ones in place."""
        if self._summary is None:
            with self._paced():
                self._incoming.mkdir(exist_ok=True)
                everyone = self._draft()
                for name in [*self._waiting]:
                    self._move_up(name)
                # The table's date is that of its last change, which shows a copy to be stale.
                old, new = self.path / TABLE, self._incoming / TABLE
                if not old.is_file() or old.read_bytes() != new.read_bytes():
                    new.replace(old)
                (self._incoming / PAGE).replace(self.path / PAGE)
                shutil.rmtree(self._incoming)
                self._summary = everyone
        return self._summary

    def _draft(self) -> Summary:
        everyone, latest = Summary(), self.latest()
        schemes = {entry.scheme for entry in self.entries.values() if entry.scheme}
        current = {s for s in schemes if latest and latest.scheme and s.agrees(latest.scheme)}
        with tempfile.TemporaryFile(
            "w+", encoding="utf-8", errors="backslashreplace", newline="", dir=self._incoming
        ) as sections:
            for name in sorted(self.entries, key=lambda name: (name.casefold(), name)):
                entry = self.entries[name]
                if not entry.scheme or not (result := self._read(name)):
                    everyone.missing += [self.entries[name]] if name in self.entries else []
                    continue
                is_current = entry.scheme in current
                doubt = entry.problem or ("" if is_current else "made under other checks or points")
                row = everyone.add(self.entries[name], result, doubt)
                sections.write(page.section(row, result))
                feedback = self._file(name, FEEDBACK)
                if _modified(feedback) < _modified(self._file(name, RECORD)):
                    page.write_feedback(result, self.suite, feedback)
            sections.seek(0)
            table.write(everyone, self._incoming / TABLE)
            page.write(self._incoming / PAGE, self.suite, everyone, sections, self.path)
        return everyone

    def _read(self, name: str) -> Result | None:
        """Bring a student's entry up to date with their files, and give their result."""
        source = {}
        with suppress(FileNotFoundError, ValueError, TypeError):
            source = checked(json.loads(self._file(name, SOURCE).read_bytes()), BESIDE_RECORD)
        try:
            result, extra = gradescope.read(name, self._file(name, RECORD))
        except FileNotFoundError:
            del self.entries[name]
            return None
        except (OSError, ValueError) as error:
            source["problem"] = f"{UNREADABLE}: {explain(error)}"
            self.entries[name] = Entry(name, **source)
            return None
        scheme = Scheme.of(result, str(extra.get("version", "")))
        self.entries[name] = Entry(name, **source | checked(extra, IN_RECORD), scheme=scheme)
        return result

    def _file(self, name: str, file: str) -> Path:
        if name in self._waiting and (new := self._incoming / name / file).exists():
            return new
        return self.path.joinpath(name, file)

    @contextmanager
    def _receiving(self, entry: Entry) -> Iterator[Path]:
        """Give a folder for a student's new files, which start to wait once all are written."""
        draft, place = self._incoming / INCOMING, self._incoming / entry.name
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        yield draft
        (draft / SOURCE).write_text(json.dumps(entry.pick(BESIDE_RECORD)), "utf-8")
        shutil.rmtree(place, ignore_errors=True)
        self._waiting.add(entry.name)
        self.entries[entry.name], self._summary = entry, None
        draft.rename(place)

    def _move_up(self, name: str) -> None:
        new, home = self._incoming / name, self.path / name
        if home.exists():
            for file in (RECORD, JUNIT, FEEDBACK, SOURCE):
                with suppress(FileNotFoundError):
                    (new / file).replace(home / file)
        elif new.exists():
            new.rename(home)
        self._waiting.discard(name)

    @contextmanager
    def _paced(self) -> Iterator[None]:
        """After reading the whole class, leave it for 30 times as long, unless it is small."""
        start = time.thread_time()
        yield
        self._due = time.monotonic() + 30 * (time.thread_time() - start - 0.02)


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except FileNotFoundError:
        return -1
