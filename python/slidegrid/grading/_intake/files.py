"""The files that a submission holds, through any nesting of folders and archives."""

import lzma
import os
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from .._feedback import clip

DAMAGED = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
)
"""What reading somebody's files may raise."""

_ARCHIVES = (".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz")
_ZIPS_TO_KEEP = (".jar", ".whl", ".egg", ".npz", ".docx", ".xlsx", ".pptx", ".odt")
_MAX_DEPTH = 4
_MAX_MEMBERS = 200_000
_MAX_NESTED_BYTES = 200 << 20
_CLUTTER = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "CMakeFiles"}
# Students put their own files in an environment's folder too, so only these parts are skipped.
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
_ENVIRONMENT_PARTS = {"bin", "scripts", "include", "lib", "lib64", "share", "etc", "conda-meta"}


@dataclass
class Entry:
    """A file that could be copied."""

    name: PurePosixPath
    size: int
    mode: int
    open: Callable[[], IO[bytes] | None]
    is_packed: bool


class Listing(ExitStack):
    """Lists a submission's files. Its archives stay open until the `with` block ends."""

    def __init__(self, path: Path, note: Callable[[str], None], avoid: Path) -> None:
        super().__init__()
        self._path = path.resolve()
        self._name = PurePosixPath(path.name)
        self._note = note
        self._avoid = avoid
        self._room = _MAX_NESTED_BYTES

    def entries(self) -> list[Entry]:
        """Every file, less clutter, in the order that is quickest to read."""
        if self._path.is_dir():
            found = [*self._in_folder()]
        else:
            found = [*self._on_disk(self._path, self._name, PurePosixPath())]
        environments = {
            entry.name.parts[:depth]
            for entry in found
            for depth, part in enumerate(entry.name.parts)
            if part in _ENVIRONMENT_MARKS
        }
        return [
            entry
            for entry in found
            if not any(
                entry.name.parts[:depth] in environments and part.lower() in _ENVIRONMENT_PARTS
                for depth, part in enumerate(entry.name.parts[:-1])
            )
        ]

    def _in_folder(self) -> Iterator[Entry]:
        def refuse(error: OSError) -> None:
            raise error

        for folder, folders, names in os.walk(self._path, onerror=refuse):
            here = Path(folder)
            skipped = _ENVIRONMENT_PARTS if _ENVIRONMENT_MARKS & {*names, *folders} else set()
            folders[:] = [
                name
                for name in sorted(folders)
                if not (_is_clutter(name) or name.lower() in skipped or here / name == self._avoid)
            ]
            for file in (here / name for name in sorted(names) if not _is_clutter(name)):
                name = PurePosixPath(file.relative_to(self._path))
                if Path(os.path.realpath(file)).is_relative_to(self._path):
                    yield from self._on_disk(file, name, name)
                else:
                    self._note(f"{name} was left out: it is a link to something outside.")

    def _on_disk(self, file: Path, name: PurePosixPath, into: PurePosixPath) -> Iterator[Entry]:
        if file.is_file():
            status = file.stat()
            entry = Entry(name, status.st_size, status.st_mode, lambda: file.open("rb"), False)
            is_kept = file.suffix.lower() in _ZIPS_TO_KEEP
            yield from [entry] if is_kept else self._unpacked(entry, file.open("rb"), into, 0)

    def _unpacked(
        self, entry: Entry, stream: IO[bytes], into: PurePosixPath, depth: int
    ) -> list[Entry]:
        """An archive's files, in a folder with its name, or else the file itself."""
        try:
            members = [*islice(self._members(stream, into), _MAX_MEMBERS)]
        except DAMAGED:
            stream.close()
            if entry.name.suffix.lower() in _ARCHIVES:
                self._note(f"{entry.name} could not be unpacked: it is damaged, or no archive.")
            return [entry]
        self.enter_context(stream)
        return [each for member in members for each in self._nested(member, depth + 1)] or [entry]

    def _nested(self, entry: Entry, depth: int) -> list[Entry]:
        is_archive = any(suffix.lower() in _ARCHIVES for suffix in entry.name.suffixes)
        if not is_archive or depth >= _MAX_DEPTH or entry.size > self._room:
            return [entry]
        self._room -= entry.size
        try:
            stream = BytesIO(read(entry))
        except DAMAGED:
            return [entry]
        return self._unpacked(entry, stream, entry.name, depth)

    def _members(self, stream: IO[bytes], into: PurePosixPath) -> Iterator[Entry]:
        # A tar is tried first, since one that ends with a zip passes for that zip.
        if tarfile.is_tarfile(stream):
            tar = self.enter_context(tarfile.open(fileobj=stream))  # noqa: SIM115
            for info in tar:
                if not info.isdir() and (name := self._place(info.name, info.isfile(), into)):
                    yield Entry(name, info.size, info.mode, partial(tar.extractfile, info), True)
            return
        archive = self.enter_context(zipfile.ZipFile(stream))
        for member in archive.infolist():
            text, mode = member.filename.replace("\\", "/"), member.external_attr >> 16
            if not text.endswith("/") and (name := self._place(text, not stat.S_ISLNK(mode), into)):
                yield Entry(name, member.file_size, mode, partial(archive.open, member), True)

    def _place(self, text: str, is_file: bool, into: PurePosixPath) -> PurePosixPath | None:
        name = PurePosixPath(text)
        if name.is_absolute() or ".." in name.parts or not is_file:
            self._note(
                f"{clip(text, 1)} was left out of its archive: it leads outside, or is a link."
            )
        elif name.parts and not any(map(_is_clutter, name.parts)):
            return into / name
        return None


def read(entry: Entry) -> bytes:
    """A file's bytes, and no more than it claimed to have."""
    with entry.open() or BytesIO() as stream:
        return stream.read(entry.size)


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER
