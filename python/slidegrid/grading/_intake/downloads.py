"""A course site's download, or the paths on a command line, becomes students."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from . import containers, sites
from .containers import MAX_CODE_BYTES, Folder, Zip, visible
from .files import DAMAGED
from .sites import Label

_MIXED = "from two downloads: keep each in a folder of its own, and grade one after the other"
_SEVERAL = "holds a class's downloads: grade each of them with --class"
_DATE = re.compile(r"20\d\d[01]\d[0-3]\d")


@dataclass(frozen=True, slots=True)
class Student:
    """One row of the marks: somebody's work, and who they are if a site says."""

    paths: tuple[Path, ...]
    """What the instructor named: the submission, or this student's loose files."""
    label: Label | None = None
    _items: Mapping[str, Label] = field(default_factory=dict)
    _source: Folder | Zip | None = None

    def digest(self, is_work: Callable[[str], bool]) -> str:
        """What changes when the work does, and is the same zipped or unpacked."""
        source = self._source or Folder(self.paths)
        files = []
        with suppress(KeyError, *DAMAGED):  # grading says what is wrong with them
            for item in self._items or source.items:
                files += [(item, *each) for each in source.checksums(item, is_work)]
        return hashlib.sha256(ascii(sorted(files)).encode()).hexdigest()[:16]

    def unpack(self, scratch: Path) -> Path:
        """Give the work as one path, gathering it under `scratch` if it is in a download."""
        if self._source is None:
            return self.paths[0]
        folder = scratch / "submission"
        folder.mkdir(parents=True)
        for item, label in self._items.items():
            if item not in self._source.items:
                raise ValueError(f"the download lists {item}, but does not hold it")
            own = folder.joinpath(*(p for p in PurePosixPath(label.file).parts if p != ".."))
            is_twin = label.number and own.exists()
            self._source.copy(item, folder / label.number / own.name if is_twin else own)
        if self.label and self.label.site == "Canvas":
            _unnumber(folder)
        return folder


def _unnumber(folder: Path) -> None:
    """Rename `lab-1.py` as `lab.py`, unless the student's files show that they chose the name."""
    files = [file for file in folder.iterdir() if file.is_file()]
    names = [sites.name_before_resending(file.name) for file in files]
    texts = [file.read_bytes() for file in files if file.stat().st_size <= MAX_CODE_BYTES]
    for file, name in zip(files, names, strict=True):
        is_free = names.count(name) == 1 and not (folder / name).exists()
        if is_free and not any(os.fsencode(file.name) in text for text in texts):
            file.rename(folder / name)


@contextmanager
def opened(download: Path) -> Iterator[tuple[list[Student], list[str]]]:
    """Give a download's students, and the names of what in it is nobody's."""
    if not download.exists():
        raise ValueError(f"no such download: {str(download)!r}")
    with containers.opened(download) as top:
        items = visible(top.items)
        labels = {item: [label] for item in items if (label := sites.label(item))}
        if sites.GRADESCOPE_LIST in items:
            labels = sites.gradescope_labels(top.read(sites.GRADESCOPE_LIST))
            for item in items:
                if re.fullmatch(r"submission_\d+", item):
                    labels.setdefault(item, [Label("Gradescope", item, item)])
        if not labels and _is_class(_a_level_down(top)):
            raise ValueError(f"{download} {_SEVERAL}")
        if not labels:
            raise ValueError(
                f"{download} is not a download from Canvas, Moodle or Gradescope; "
                "give each student's folder or file as a submission of its own"
            )
        students = [Student((), _who(own), own, top) for own in _by_student(labels)]
        yield (
            students,
            [item for item in items if item not in labels and item != sites.GRADESCOPE_LIST],
        )


def from_paths(paths: Sequence[Path], say: Callable[[str], None] = print) -> list[Student]:
    """One student a path, except that the loose files of a download go together."""
    labels = {path: label for path in paths if (label := sites.sure_label(path.name))}
    labels = {p: label for p, label in labels.items() if label.site != "Canvas" or p.is_file()}
    if not _are_real(labels.values()):
        labels = {}
    names: dict[Path, set[str]] = {}
    for path, label in labels.items():
        names.setdefault(path.parent, set()).add(label.name)
    is_doubtful = _is_doubtful([*labels.values()])
    students: list[Student] = []
    apart: list[Path] = []
    for own in _by_student({str(path): [label] for path, label in labels.items()}):
        files, who = (*map(Path, own),), _who(own)
        folders = sorted({file.parent for file in files})
        if folders[1:] and (who.site != "Canvas" or any(len(names[f]) > 1 for f in folders)):
            raise ValueError(f"{who.name} has files in {folders[0]} and {folders[1]}, {_MIXED}")
        has_twins = who.site == "Canvas" and len({each.file for each in own.values()}) < len(own)
        if is_doubtful or folders[1:] or has_twins:
            apart += files if files[1:] else ()
        else:
            items = {Path(path).name: label for path, label in own.items()}
            students.append(Student(files, who, items, Folder(files)))
    if apart:
        say(
            f"Kept apart {len(apart)} files, such as {apart[0].name} and {apart[1].name}, whose "
            "names may only look like Canvas's. If they are from Canvas, give --class their folder."
        )
    if joined := [each for each in students if each.paths[1:]]:
        first, more = joined[0], f", and of {len(joined) - 1} more" if joined[1:] else ""
        assert first.label
        say(
            f"Put together the files of {first.label.name} "
            f"({', '.join(path.name for path in first.paths)}){more}, by the names that "
            f"{first.label.site} gave. If they are different students', put each in a folder."
        )
    taken = {path for student in students for path in student.paths}
    plain = [path for path in paths if path not in taken]
    for path in plain:
        _refuse_download(path)
    return [*(Student((path,)) for path in plain), *students]


def _is_doubtful(labels: Sequence[Label]) -> bool:
    """Whether these all start with one word that may be nobody's name, as `lab3_2026_1_ann.py`."""
    if len({label.name for label in labels}) != 1:
        return False
    site, number, name, *_ = labels[0]
    if site != "Canvas" or name == number or any(label.late for label in labels):
        return False
    has_more_ids = any(label.id != number for label in labels)
    return bool(has_more_ids or re.search(r"\d", name) or _DATE.fullmatch(number))


def _refuse_download(path: Path) -> None:
    items, below = [], []
    with suppress(*DAMAGED), containers.opened(path) as top:  # grading says what is wrong with it
        items, below = visible(top.items), _a_level_down(top)
    if path.name == sites.GRADESCOPE_LIST:
        path, items = path.parent, [path.name]
    if _is_class(items):
        raise ValueError(f"{path} is a whole class's download: grade it with --class")
    if _is_class(below):
        raise ValueError(f"{path} {_SEVERAL}")


def _is_class(items: Sequence[str]) -> bool:
    labels = [*filter(None, map(sites.sure_label, items))]
    # A student's own `case_10_1_in.txt` and `case_11_2_in.txt` would all have one name.
    is_class = len({label.name for label in labels}) > 1 and 2 * len(labels) > len(items)
    return (is_class and _are_real(labels)) or sites.GRADESCOPE_LIST in items


def _a_level_down(top: Folder | Zip) -> list[str]:
    """What its folders and zips hold, if it has nothing else."""
    with suppress(*DAMAGED):
        return [name for item in visible(top.items) for name in visible(top.inside(item))]
    return []


def _are_real(labels: Iterable[Label]) -> bool:
    """Whether a site gave these names. `ann_2024_1_lab.py` and `bob_2024_1_lab.py` are look-alikes,
    since an ID has one name, and a number one file."""
    meanings: dict[tuple[str, ...], str] = {}
    return all(
        meanings.setdefault((label.site, label.id), label.name) == label.name
        and meanings.setdefault((label.number or label.file, "", label.id), label.file)
        == label.file
        for label in labels
    )


def _by_student(labels: Mapping[str, list[Label]]) -> Iterable[dict[str, Label]]:
    students: dict[tuple[str, str, str], dict[str, Label]] = {}
    for item, owners in labels.items():
        for label in owners:
            name = unicodedata.normalize("NFC", label.name)
            students.setdefault((label.site, label.id, name), {})[item] = label
    return students.values()


def _who(items: Mapping[str, Label]) -> Label:
    site, number, name, late, *_ = next(iter(items.values()))
    if any(label.late != late for label in items.values()):
        raise ValueError(f"{name} has both on-time and late files, {_MIXED}")
    return Label(site, number, unicodedata.normalize("NFC", name), late)
