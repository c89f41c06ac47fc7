import io
import subprocess
import sys

import pytest

from slidegrid.cli import main


@pytest.fixture
def invoke(capsys, monkeypatch, tmp_path):
    """Run `slidegrid` as `cli` does, but in this process, and in the test's own folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        data = io.BytesIO(stdin if isinstance(stdin, bytes) else stdin.encode())
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(data), "utf-8"))
        try:
            status = main([*map(str, arguments)])
        except SystemExit as leaving:
            status = leaving.code
        return subprocess.CompletedProcess(arguments, status, *capsys.readouterr())

    return run
