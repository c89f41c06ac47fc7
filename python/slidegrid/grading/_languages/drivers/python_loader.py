"""Imports a student's Python in the child process. It uses nothing of slidegrid's."""

# Importing pathlib would slow the start of every child.
# ruff: noqa: PTH118, PTH120, PTH123, PTH206

import __future__

import ast
import os
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any, NoReturn

_CLOSED_MODULES = ("slidegrid.cli", "slidegrid.grading", "slidegrid.__main__")
_CLOSED_NAMES = {
    "solver": ("solve", "solve_many", "SolveOptions", "distances", "distance_table", "scramble"),
    "game": ("play", "Dialogue"),
}

Run = Callable[[str, int, CodeType, dict[str, Any]], None]


class ForbiddenError(ImportError):
    """The code reached for the part of slidegrid that the assignment asks it to write."""


class Importer:
    """Finds the student's modules, and keeps the `closed` part of slidegrid from them.

    With `run`, a module's top-level statements go through it one at a time, so that one that
    fails need not take the classes with it.
    """

    def __init__(self, root: str, closed: str, run: Run | None) -> None:
        self._root = root
        self._closed = closed
        self._run = run
        self._modules: dict[str, ModuleType] = {}
        sys.meta_path.insert(0, self)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """The import system's hook."""
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin and spec.origin.startswith(self._root + os.sep):
            if spec.origin.endswith(".py"):
                spec.loader = _Loader(name, spec.origin, self._run)
            return spec
        if name in _CLOSED_MODULES or (name == "slidegrid" and self._closed == "everything"):
            raise ForbiddenError(f"The code imports {name}")
        if name == "slidegrid" and spec and spec.origin:
            spec.loader = _Without(self._closed, name, spec.origin)
            return spec
        return None

    def load(self, file: str) -> ModuleType:
        """Import a file, whatever it is called."""
        if file not in self._modules:
            known = [
                m
                for m in [*sys.modules.values()]
                if getattr(m, "__dict__", {}).get("__file__") == file
            ]
            self._modules[file] = known[0] if known else self._import(file, None)
        return self._modules[file]

    def run_main(self, file: str) -> None:
        """Run a file as the program."""
        sys.argv = [file]
        self._import(file, "__main__")

    def _import(self, file: str, name: str | None) -> ModuleType:
        folder, stem = os.path.split(file[: -len(".py")])
        top = os.path.dirname(self._root)
        parts = os.path.relpath(folder, top).split(os.sep)
        folders = [os.path.join(top, *parts[:depth]) for depth in range(len(parts), 0, -1)]
        sys.path[:0] = [path for path in folders if path not in sys.path]
        sys.path.append(top)
        for path, _, files in sorted(os.walk(self._root)):  # as an IDE's source roots would be
            if any(other.endswith(".py") for other in files):
                sys.path.append(path)

        # Relative imports need a package, whether or not the student made one.
        package = "_submission"
        if package not in sys.modules:
            sys.modules[package] = ModuleType(package)
            sys.modules[package].__path__ = [self._root]
        package = ".".join([package, *parts[1:]])
        is_free = stem.isidentifier() and stem not in sys.modules
        name = name or (stem if is_free else f"_student_{len(self._modules)}")
        module = sys.modules[name] = ModuleType(name)
        module.__file__, module.__package__ = file, package
        _Loader(name, file, self._run).exec_module(module)
        return module


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, run: Run | None) -> None:
        super().__init__(name, path)
        self._run = run

    def exec_module(self, module: ModuleType) -> None:
        with open(self.path, encoding="utf-8", errors="replace") as file:
            tree = ast.parse(file.read(), self.path)
        lazy = __future__.annotations.compiler_flag
        statements = [[statement] for statement in tree.body] if self._run else [tree.body]
        flags = 0
        for body in statements:
            code = compile(ast.Module(body, []), self.path, "exec", flags, dont_inherit=True)
            flags |= code.co_flags & lazy
            if self._run is None:
                exec(code, vars(module))
            else:
                self._run(self.path, body[0].lineno, code, vars(module))


class _Without(SourceFileLoader):
    def __init__(self, part: str, name: str, path: str) -> None:
        super().__init__(name, path)
        self._part = part

    def exec_module(self, module: ModuleType) -> None:
        def refuse(*args: object, **options: object) -> NoReturn:
            raise ForbiddenError(f"The code uses slidegrid's {self._part}")

        super().exec_module(module)
        for name, loaded in [*sys.modules.items()]:
            if name.partition(".")[0] == "slidegrid":
                for function in _CLOSED_NAMES[self._part]:
                    if callable(getattr(loaded, function, None)):
                        setattr(loaded, function, refuse)
