"""`distances` and `scramble`."""

import pickle
from collections.abc import Mapping, MutableMapping

import pytest

from slidegrid import Puzzle, distances, scramble, solve


@pytest.mark.parametrize("goal", ["gap-last", "snail"])
@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (4, 2), (3, 3)])
def test_distances_match_a_plain_walk(walk, shape, goal):
    table = distances(*shape, goal=goal)
    assert table.goal.is_solved(goal=goal)
    levels = walk(table.goal)
    assert table == {p: distance for distance, level in enumerate(levels) for p in level}
    assert table.counts == tuple(map(len, levels))
    assert list(table.values()) == sorted(table.values())


def test_counts_match_the_published_ones(shared):
    lines = (shared / "boards/benchmarks/distance-counts.txt").read_text().splitlines()
    published = {line.split()[0]: tuple(map(int, line.split()[1:])) for line in lines}
    for rows, cols in [(2, 2), (2, 3), (2, 4), (2, 5), (3, 3)]:
        assert distances(rows, cols).counts == published[f"{rows}x{cols}"]


def test_distances_is_a_read_only_mapping():
    table = distances(2, 3)
    assert isinstance(table, Mapping)
    assert not isinstance(table, MutableMapping)
    assert pickle.loads(pickle.dumps(table)) == table
    assert repr(table) == "<Distances of 360 2x3 boards, from 0 to 21 moves>"
    for stranger in (Puzzle.parse("1 2 3/5 4 0"), Puzzle(3, 2), Puzzle(9), "board"):
        assert stranger not in table
        with pytest.raises(KeyError):
            table[stranger]
    with pytest.raises(ValueError, match="up to 10 cells, and 3x4 has 12"):
        distances(3, 4)


@pytest.mark.parametrize("goal", ["gap-last", "snail"])
@pytest.mark.parametrize("shape", [(2, 2), (3, 2), (3, 3), (2, 5)])
def test_scramble_reaches_every_distance_on_small_boards(shape, goal):
    table = distances(*shape, goal=goal)
    farthest = len(table.counts) - 1
    for distance in range(farthest + 1):
        assert table[scramble(*shape, distance=distance, goal=goal)] == distance
    with pytest.raises(ValueError, match=f"from 0 to {farthest} .*got {farthest + 1}"):
        scramble(*shape, distance=farthest + 1, goal=goal)


def test_scramble_on_4x4():
    for distance in range(61):
        assert len(solve(scramble(4, distance=distance, seed=distance))) == distance
    assert len({scramble(4, distance=30, seed=seed) for seed in range(30)}) == 30


def reach(*shape):
    with pytest.raises(ValueError, match=r"from 0 to \d+ on") as refusal:
        scramble(*shape, distance=10**30)
    return int(str(refusal.value).split()[6])


@pytest.mark.parametrize("shape", [(3, 4), (6, 2), (2, 7), (5, 3), (2, 8), (4, 4)])
def test_scramble_gives_what_it_says_it_can(shape):
    # The farthest boards are nearest when the gap belongs in the middle.
    goal = Puzzle(*shape).apply("D" * ((shape[0] - 1) // 2) + "R" * ((shape[1] - 1) // 2))
    board = scramble(*shape, distance=reach(*shape), seed=1, goal=goal)
    assert len(solve(board, goal=goal)) == reach(*shape)


@pytest.mark.parametrize("goal", ["gap-last", "snail"])
@pytest.mark.parametrize(
    "shape", [(2, 9), (50, 2), (3, 6), (3, 33), (4, 5), (5, 5), (8, 8), (300,)]
)
def test_large_scrambles_are_proven_by_their_estimate(shape, goal):
    for seed in range(10):
        board = scramble(*shape, distance=reach(*shape), seed=seed, goal=goal)
        assert board.manhattan(goal=goal) == reach(*shape)
        assert board.is_solvable(goal=goal)
        assert shape == (300,) or len(solve(board, goal=goal)) == reach(*shape)


@pytest.mark.parametrize(("distance", "error"), [(-1, ValueError), (2.0, TypeError)])
def test_a_bad_distance(distance, error):
    with pytest.raises(error, match="distance must be"):
        scramble(4, distance=distance)
