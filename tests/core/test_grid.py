import copy
import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slidegrid import Grid2D

values = st.integers(-(2**63), 2**63 - 1)


@pytest.mark.parametrize(
    ("cols", "text"), [(1, "{1;2;3}"), (2, "{1,2;3}"), (3, "{1,2,3}"), (4, "{1,2,3}")]
)
def test_lab_level_1(cols, text):
    grid = Grid2D([1, 2, 3], cols)
    assert str(grid) == grid.toString() == text


def test_lab_level_2():
    empty = Grid2D(2)
    assert str(empty.add(1).add(2).add(3)) == "{1,2;3}"
    assert str(empty) == "{}"
    assert str(Grid2D([1, 2, 3], 2).add(4).add(5)) == "{1,2;3,4;5}"


def test_lab_level_3():
    two, three = Grid2D([1, 2, 3, 4, 5], 2), Grid2D([1, 2, 3, 4, 5], 3)
    assert (two.get(0, 0), two.get(1, 1), three.get(1, 1)) == (1, 4, 5)
    assert str(two.set(1, 1, 9)) == "{1,2;3,9;5}"
    assert str(three.set(1, 1, 9)) == "{1,2,3;4,9}"
    assert str(two) == "{1,2;3,4;5}"


@given(
    st.integers(0, 200).map(range).map(list),
    st.integers(1, 12),
    st.lists(st.tuples(st.none() | st.integers(0, 999), values), max_size=30),
)
def test_every_version_matches_a_list(model, cols, steps):
    versions = [(Grid2D(model, cols), model)]
    for cell, value in steps:
        grid, model = versions[-1]
        if cell is None or not model:
            versions.append((grid.add(value), [*model, value]))
        else:
            cell %= len(model)
            changed = [*model[:cell], value, *model[cell + 1 :]]
            versions.append((grid.set(*divmod(cell, cols), value), changed))
    for grid, model in versions:
        rows = [model[start : start + cols] for start in range(0, len(model), cols)]
        assert (list(grid), len(grid), grid.to_rows()) == (model, len(model), rows)
        assert list(reversed(grid)) == model[::-1]
        assert (grid.rows, grid.cols) == (len(rows), cols)
        assert [grid[divmod(cell, cols)] for cell in range(len(model))] == model
        assert str(grid) == "{" + ";".join(",".join(map(str, row)) for row in rows) + "}"
        assert grid == Grid2D(model, cols) == eval(repr(grid)) == copy.deepcopy(grid)
        assert hash(grid) == hash(Grid2D(model, cols))


def test_ways_to_construct():
    grid = Grid2D([1, 2], 2)
    assert Grid2D(values=iter([1, 2]), cols=2) == Grid2D(np.array([1, 2]), np.int8(2)) == grid
    assert np.asarray(grid).tolist() == [[1, 2]]
    assert Grid2D(cols=2) == Grid2D(2) == Grid2D([], 2)
    assert Grid2D([1, 2], 2**62).to_rows() == [[1, 2]]


def test_the_input_is_copied():
    source = [1, 2]
    grid = Grid2D(source, 2)
    source[0] = 9
    assert grid[0, 0] == 1


def test_equality_includes_the_shape():
    assert Grid2D([1, 2], 2) != Grid2D([1, 2], 3)
    assert Grid2D([1, 2], 2).__eq__([1, 2]) is NotImplemented


def test_a_huge_repr_is_shortened():
    assert eval(repr(Grid2D(range(10_000), 7))) == Grid2D(range(10_000), 7)
    assert len(repr(Grid2D(range(10_001), 7))) < 100


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda g: g.get(1, 1), IndexError, r"\(1, 1\).*\(0, 0\) to \(1, 0\)"),
        (lambda g: g.get(0, 2), IndexError, r"\(0, 2\)"),
        (lambda g: g[-1, 0], IndexError, r"\(-1, 0\)"),
        (lambda g: g.set(2**70, 0, 1), IndexError, str(2**70)),
        (lambda g: g.get(0, -(10**5000)), IndexError, r"-2\*\*16609"),
        (lambda g: Grid2D(2).get(0, 0), IndexError, "empty"),
        (lambda g: g[0], TypeError, "a row and a column"),
        (lambda g: g.get(0.0, 0), TypeError, "row must be an integer, got float"),
        (lambda g: g.add("1"), TypeError, "integer, got str '1'"),
        (lambda g: g.add(2**63), ValueError, str(2**63)),
        (lambda g: Grid2D([1], 0), ValueError, "cols must be from 1.*got 0"),
        (lambda g: Grid2D(-(2**80)), ValueError, "cols"),
        (lambda g: Grid2D([1, 2]), TypeError, "cols is missing"),
        (lambda g: Grid2D(values=2), TypeError, "cols is missing"),
        (lambda g: Grid2D([1], 2, values=[1]), TypeError, "twice"),
        (lambda g: np.asarray(g), ValueError, "last row is short"),
        (lambda g: Grid2D(), TypeError, "cols is missing"),
        (lambda g: Grid2D(None, 2), TypeError, "values must be an iterable"),
        (lambda g: Grid2D(itertools.count(), 2), ValueError, "at most 16777216"),
    ],
)
def test_bad_calls(call, error, words):
    with pytest.raises(error, match=words):
        call(Grid2D([1, 2, 3], 2))
