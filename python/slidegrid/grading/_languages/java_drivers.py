"""The grader's own Java classes, compiled once and kept in slidegrid's cache.

Compiling them beside each submission would add half as much again to javac's time.
"""

import hashlib
import io
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from slidegrid import tables

from .._feedback import SetupError, clip
from .._run.launcher import Launcher
from .base import DRIVERS

# For the oldest JDK that is supported, since one `javac` on PATH may lead to any of several.
_OPTIONS = ["--release", "11", "-nowarn", "-encoding", "UTF-8", "-XDstringConcat=inline"]


def install(classes: Path, javac: Sequence[str], launcher: Launcher) -> None:
    """Put them in a new, empty folder. A cache that is damaged or read-only only costs time."""
    sources = sorted(DRIVERS.glob("*.java"))
    recipe = repr([javac, _OPTIONS, *map(Path.read_bytes, sources)]).encode()
    kept = tables.folder() / f"java-drivers-{hashlib.sha256(recipe).hexdigest()[:16]}"
    with suppress(OSError):
        digest, packed = (data := kept.read_bytes())[:32], data[32:]
        if digest == hashlib.sha256(packed).digest():
            return zipfile.ZipFile(io.BytesIO(packed)).extractall(classes)
    command = [*javac, *_OPTIONS, "-d", str(classes), *map(str, sources)]
    worked, said = launcher.use_tool(command, classes)
    if not worked:
        raise SetupError(f"javac fails, but not on the student's code: {clip(said, 1)}")
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for file in classes.rglob("*.class"):
            archive.write(file, file.relative_to(classes))
    with suppress(OSError):  # a write that is cut short, or crosses another, fails the digest
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(hashlib.sha256(packed := buffer.getvalue()).digest() + packed)
