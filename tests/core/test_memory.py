"""Memory that must stay flat. tracemalloc cannot see Rust's, so these ask the system."""

import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

MEASURE = """
import os
from slidegrid import *

def resident():
    with open("/proc/self/statm") as statm:
        return int(statm.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
"""


def growth(python, setup, step, times):
    script = f"""{MEASURE}
{setup}
for i in range({times} // 100):
    {step}
before = resident()
for i in range({times}):
    {step}
print(resident() - before)
"""
    result = python("-c", script)
    assert result.stderr == ""
    return int(result.stdout)


@pytest.mark.parametrize(
    ("setup", "step"),
    [
        ("p = Puzzle(4)", "p = p.move(15).move(1); p.neighbors(); p.tiles"),
        ("p = Puzzle(100).apply('D50 R50')", "p = p.slide('LURD'[i % 4])"),
        ("g = Grid2D(range(5000), 50)", "g = g.set(i % 100, 7, i); g.add(i)"),
        ("l = LL([0])", "l.tail_insert([i]); l.update(l.begin(), [i]); l.remove_node(l.begin())"),
        ("b = LinkedBoard(Puzzle(4))", "b.slide('RDLU'[i % 4]); b.to_puzzle()"),
    ],
)
def test_a_million_operations(python, setup, step):
    assert growth(python, setup, step, 1_000_000) < 2_000_000


def test_moves_share_a_large_board(python):
    setup = "kept = [Puzzle(1000).apply('D500 R500')]"
    step = "kept.append(kept[-1].slide('LURD'[i % 4]))"
    assert growth(python, setup, step, 1000) < 1000 * 20_000  # a copy would take 4 MB
