"""Runs `measure(report)` of each bench_NAME.py here, or of those named as arguments."""

import importlib
import sys
from pathlib import Path

from harness import Report


def main(names):
    known = sorted(p.stem.removeprefix("bench_") for p in Path(__file__).parent.glob("bench_*.py"))
    if unknown := set(names) - set(known):
        sys.exit(f"no benchmark is named {', '.join(unknown)}; there are {', '.join(known)}")
    report = Report()
    for name in names or known:
        print(name, flush=True)
        importlib.import_module(f"bench_{name}").measure(report)
    if report.missed:
        sys.exit("missed: " + "; ".join(report.missed))


if __name__ == "__main__":
    main(sys.argv[1:])
