"""A Jupyter notebook as a Python script, by IPython's own reading of each cell."""

import ast
import json
import re
import warnings
from dataclasses import dataclass, field

CELL_MARK = "# %% cell"
"""The line that starts each cell in the script."""

_MAGICS_AROUND_PYTHON = {"time", "timeit", "capture", "prun"}


@dataclass
class NotebookCode:
    """A notebook's code. Cells that do not parse are left out, as Jupyter would not run them."""

    lines: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)
    broken_cells: list[tuple[str, str]] = field(default_factory=list)
    """The source of each cell that was left out, and its error."""


def code_cells(text: str) -> list[str] | None:
    """The source of each code cell, or None if `text` is not a notebook."""
    try:
        cells = json.loads(text)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, RecursionError):
        return None


def to_script(name: str, cells: list[str]) -> NotebookCode:
    """Join the cells. Magics become calls on `get_ipython()`, which the loader supplies."""
    script = NotebookCode()
    for number, source in enumerate(cells, 1):
        _add_cell(script, f"{name}, code cell {number}", re.sub(r"\r\n?", "\n", source), 0)
    return script


def _add_cell(script: NotebookCode, place: str, source: str, skipped: int) -> None:
    from IPython.core.inputtransformer2 import TransformerManager

    skipped += source[: len(source) - len(source.lstrip())].count("\n")
    try:
        source = TransformerManager().transform_cell(source)  # type: ignore[no-untyped-call]
        tree = parse(source)
    except (SyntaxError, RuntimeError) as error:
        line = (getattr(error, "lineno", None) or 1) + skipped
        script.broken_cells.append((source, f"{place}, line {line}: {error.args[0]}"))
        return
    match tree.body:
        case [ast.Expr(ast.Call(ast.Attribute(attr="run_cell_magic"), args))] if (
            all(isinstance(arg, ast.Constant) for arg in args) and len(args) == 3
        ):
            magic, options, body = (str(ast.literal_eval(arg)) for arg in args)
            if magic in _MAGICS_AROUND_PYTHON:
                _add_cell(script, place, body, skipped + 1)
            elif magic in ("writefile", "file"):
                flag = re.match(r"\s*(-a|--append)\s", options)
                file = options[flag.end() if flag else 0 :].strip().strip("'\"")
                script.files[file] = (script.files.get(file, "") if flag else "") + body
        case _:
            for number, text in enumerate([CELL_MARK, *source.split("\n")], skipped):
                script.lines.append(text)
                script.places.append(f"{place}, line {number}")


def parse(source: str) -> ast.Module:
    """Parse Python quietly. Any failure is a `SyntaxError`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error) or "the code is nested too deeply", ("", 1, 1, "")) from None
