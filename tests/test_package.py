"""What the package ships, and what importing it costs."""

import ast
import inspect
import re
from graphlib import TopologicalSorter
from pathlib import Path

import slidegrid

PACKAGE = Path(slidegrid.__file__).parent


def test_import_loads_no_third_party_module(python):
    script = """
import sys
before = set(sys.modules)
import slidegrid
print({name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    assert python("-c", script).stdout == "{'slidegrid'}\n"


def test_the_bindings_use_each_other_in_no_circle():
    folder = Path(__file__).parents[1] / "src" / "bindings"
    uses = {}
    for file in {*folder.rglob("*.rs")} - {folder / "mod.rs"}:
        name = file.relative_to(folder).as_posix().removesuffix(".rs").removesuffix("/mod")
        paths = re.findall(r"(?:super|bindings)::(\{[^;]*|\w+)", file.read_text(encoding="utf-8"))
        uses[name] = re.findall(r"\w+", " ".join(paths))
    assert "puzzle" in uses["args"]
    TopologicalSorter(uses).prepare()  # its CycleError names the files


def test_the_stub_carries_every_public_doc_comment():
    assert (PACKAGE / "py.typed").exists()
    stub = ast.parse((PACKAGE / "_core.pyi").read_text(encoding="utf-8"))
    classes = [n for n in stub.body if isinstance(n, ast.ClassDef) and n.name in slidegrid.__all__]
    assert len(classes) == 6
    for node in classes:
        real = getattr(slidegrid, node.name)
        assert ast.get_docstring(node).strip() == inspect.getdoc(real)
        for member in node.body:
            if isinstance(member, ast.FunctionDef) and not member.name.startswith("_"):
                written = ast.get_docstring(member).strip()
                assert written == inspect.getdoc(getattr(real, member.name)), member.name
