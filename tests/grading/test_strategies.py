import pytest
from hypothesis import find, given
from hypothesis import strategies as st

from slidegrid import Puzzle
from slidegrid.grading.strategies import grids, move_lists, puzzles


@given(puzzles(), st.data())
def test_puzzles_are_solvable_and_their_moves_legal(puzzle, data):
    assert puzzle.apply(data.draw(move_lists(puzzle))).is_solvable()


def test_examples_shrink_to_the_simplest():
    assert find(puzzles(), lambda puzzle: puzzle.rows > 2) == Puzzle(3)
    assert str(find(grids(), lambda grid: len(grid) % grid.cols)) == "{0}"
    assert len(find(move_lists(Puzzle(3)), lambda tiles: 5 in tiles)) == 2


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="max_size must be at least 3, got 2"):
        puzzles(min_size=3, max_size=2)
    with pytest.raises(TypeError, match="takes a Puzzle, got int"):
        move_lists(3)
