"""Other puzzle programs, fetched into target/ for the benchmarks alone."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
FOLDER = HERE.parents[1] / "target" / "rivals"


def slidingpuzzle_folder():
    """A folder from which PyPI's slidingpuzzle imports."""
    folder = FOLDER / "python"
    if not (folder / "slidingpuzzle").is_dir():
        # It pins a NumPy that is too old for current Pythons, and runs on ours.
        options = ["--quiet", "--no-deps", "--target", folder, "slidingpuzzle==0.1.5"]
        subprocess.run([sys.executable, "-m", "pip", "install", *options], check=True)
    return str(folder)


def slidy_runner():
    """The program that solves boards with slidy."""
    options = ["--manifest-path", HERE / "slidy_runner" / "Cargo.toml", "--target-dir", FOLDER]
    subprocess.run(["cargo", "build", "--quiet", "--release", "--locked", *options], check=True)
    return FOLDER / "release" / "slidy-runner"
