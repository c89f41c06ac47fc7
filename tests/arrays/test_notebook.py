"""The notebook that learns an estimate runs, and what its text says is true."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOK = Path(__file__).parents[2] / "docs/notebooks/learning.ipynb"
CLAIMS = """
errors = {name: guess - test_truth for name, guess in guesses.items()}
assert errors["manhattan"].max() <= 0 < errors["learned"].max()
assert abs(errors["learned"]).mean() < abs(errors["manhattan"]).mean() / 2
means = race.groupby("estimate").mean()
assert means["expanded"]["learned"] < means["expanded"]["manhattan"] / 2
assert means["extra moves"]["manhattan"] == 0
"""


def test_the_learned_estimate_wins_the_race(tmp_path, monkeypatch):
    for name in "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR":
        monkeypatch.setenv(name, str(tmp_path / name))
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "commit it without outputs"
    notebook.cells.append(nbformat.v4.new_code_cell(CLAIMS))
    NotebookClient(notebook, timeout=600, startup_timeout=120).execute(cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output.output_type in ("error", "stream")] == []
    assert {"image/png", "text/html"} <= {kind for output in outputs for kind in output["data"]}
