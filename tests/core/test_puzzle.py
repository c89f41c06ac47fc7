import heapq
import itertools
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slidegrid import BoardError, Grid2D, IllegalMoveError, Puzzle

board = Puzzle.parse


def test_lab_level_4():
    assert str(Puzzle(2)) == Puzzle(2).toString() == "   1   2\n   3   ."


def test_lab_level_5():
    p = Puzzle(4)
    assert p.move(10) is p
    assert p.move(12) == board("1 2 3 4/5 6 7 8/9 10 11 ./13 14 15 12")
    turned = p.move(12).move(11).move(15).move(12)
    assert turned == board("1 2 3 4/5 6 7 8/9 10 15 11/13 14 12 .")
    assert not turned.isSolved()
    assert p.isSolved()


def test_cells_widen_with_four_digits():
    assert str(Puzzle(40, 25)).endswith(" 998 999   .")
    assert str(Puzzle(7, 143)).endswith("  999 1000    .")


def test_a_move_does_not_wrap_round():
    p = board("1 2 0/3 4 5/6 7 8")
    assert [tile for tile in range(1, 9) if p.move(tile) is not p] == p.legal_moves() == [2, 5]


def test_almost_solved_is_not_solved():
    assert not Puzzle(4).move(15).isSolved()
    assert not board("0 1 2/3 4 5/6 7 8").is_solved()
    assert board("0 1 2/3 4 5/6 7 8").is_solved(goal="gap-first")


def test_directions_name_the_tiles_way_unless_told():
    p = board("1 2 3/4 0 5/6 7 8")
    assert p.legal_moves() == [5, 4, 7, 2]
    assert p.neighbors() == [p.slide(way) for way in "LRUD"] == [p.move(t) for t in (5, 4, 7, 2)]
    assert p.neighbors() == [p.slide(way, of="gap") for way in ("right", "Left", "DOWN", "u")]
    solved = Puzzle(3)
    assert solved.slide("L") is solved


def test_apply_is_strict():
    p = Puzzle(3)
    expected = p.move(8).move(7).move(4)
    assert p.apply([8, 7, 4]) == p.apply("R2 D") == p.apply(["r", 7, "down"]) == expected
    assert p.apply("LLU", of="gap") == p.apply(np.array([8, 7, 4])) == expected
    with pytest.raises(IllegalMoveError, match=r"move 2 .* 1 2 3/4 5 6/7 0 8: tile 1 is not"):
        p.apply([8, 1])
    with pytest.raises(IllegalMoveError, match=r"move 3 .* no tile can go right"):
        p.apply("RRR")
    with pytest.raises(IllegalMoveError, match=r"move 1 .* the gap cannot go right"):
        p.apply("R", of="gap")


@given(st.integers(2, 12), st.integers(2, 12), st.text("LRUD", max_size=60))
def test_moves_match_a_list(rows, cols, ways):
    puzzle, solved = Puzzle(rows, cols), [*range(1, rows * cols), 0]
    versions = [(puzzle, tiles := solved)]
    for way in ways:
        row, col = divmod(gap := tiles.index(0), cols)
        row, col = row + (way == "U") - (way == "D"), col + (way == "L") - (way == "R")
        tiles = tiles.copy()
        if 0 <= row < rows and 0 <= col < cols:
            tiles[gap], tiles[row * cols + col] = tiles[row * cols + col], 0
        versions.append((puzzle := puzzle.slide(way), tiles))
    for puzzle, tiles in versions:
        assert list(puzzle) == list(puzzle.tiles) == tiles
        assert puzzle.gap == divmod(tiles.index(0), cols)
        assert puzzle.isSolved() == puzzle.is_solved() == (tiles == solved)
        assert puzzle.grid == Grid2D(tiles, cols)
        assert len({puzzle, Puzzle.from_tiles(tiles, cols), eval(repr(puzzle))}) == 1


def test_ways_to_construct_and_read():
    rows = [[4, 1, 2], [5, 0, 3]]
    p = Puzzle.from_rows(rows)
    for source in (np.array(rows), np.array(rows, np.float32), pd.DataFrame(rows), p, p.grid):
        assert Puzzle.from_rows(source) == p
    assert Puzzle.from_tiles(np.array(rows).ravel(), cols=np.int64(3)) == p
    assert (p.rows, p.cols, p[1, 2], p.get(0, 0), p.to_rows()) == (2, 3, 3, 4, rows)
    assert np.asarray(p).tolist() == rows
    assert np.asarray(p, dtype=np.uint8).dtype == np.uint8


def test_order_and_equality():
    boards = [Puzzle.shuffled(r, c, seed=s) for r in (2, 3, 5) for c in (2, 4) for s in range(9)]
    assert sorted(boards) == sorted(boards, key=lambda p: (p.rows, p.cols, p.tiles))
    assert heapq.nsmallest(1, [(0, p) for p in boards]) == [(0, min(boards))]
    assert Puzzle(2, 3) != Puzzle(3, 2)
    assert Puzzle(2).__eq__(Puzzle(2).grid) is NotImplemented
    assert Puzzle(2).__lt__(1) is NotImplemented


def test_the_largest_board():
    solved = Puzzle(1000)
    moved = solved.move(999_999).move(998_999)
    assert (moved.gap, moved.manhattan(), moved.linear_conflict()) == ((998, 998), 2, 2)
    assert moved.apply("UL").isSolved()
    assert solved.isSolved()
    assert len(repr(solved)) < 100
    assert Puzzle.shuffled(1000, seed=1).is_solvable()


def test_a_shuffled_2x2_is_any_of_its_unsolved_boards_equally_often():
    counts = Counter(Puzzle.shuffled(2, seed=seed) for seed in range(11_000))
    assert len(counts) == 11
    assert all(p.is_solvable() and not p.isSolved() for p in counts)
    # With 10 degrees of freedom, a fair draw passes 29.6 once in a thousand.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 29.6


def test_shuffles_without_a_seed_differ():
    assert len({Puzzle.shuffled(5) for _ in range(20)}) == 20


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda p: Puzzle(1), ValueError, "from 2 to 1000, got 1x1"),
        (lambda p: Puzzle(3, 2**64), ValueError, f"3x{2**64}"),
        (lambda p: Puzzle(3.0), TypeError, "integer, got float 3.0"),
        (lambda p: Puzzle([[1, 2], [3, 0]]), TypeError, "Puzzle.from_rows"),
        (lambda p: p.move(0), ValueError, "no tile 0.*1 to 8"),
        (lambda p: p.move(9), ValueError, "no tile 9"),
        (lambda p: p.move(-1), ValueError, "no tile -1"),
        (lambda p: p.move(2**64 + 8), ValueError, f"no tile {2**64 + 8}"),
        (lambda p: p.move("8"), TypeError, "integer, got str"),
        (lambda p: p.slide("west"), ValueError, "L, R, U, D.*west"),
        (lambda p: p.slide("\ud800"), ValueError, "L, R, U, D"),
        (lambda p: p.slide(0), TypeError, "direction"),
        (lambda p: p.slide("L", of="blank"), ValueError, "tile.*gap.*blank"),
        (lambda p: p.slide("L", "gap"), TypeError, "positional"),
        (lambda p: p.apply({8}), TypeError, "moves must be"),
        (lambda p: p.apply(b"RD"), TypeError, "moves must be"),
        (lambda p: Puzzle.parse(__file__), BoardError, "use Puzzle.load"),
        (lambda p: p.apply([99]), IllegalMoveError, "no tile 99"),
        (lambda p: p[3, 0], IndexError, r"\(3, 0\)"),
        (lambda p: p.get(0, -1), IndexError, r"\(0, -1\)"),
        (lambda p: p.is_solved(goal="spiral"), ValueError, "snail.*spiral"),
        (lambda p: p.is_solved(goal=Puzzle(4)), ValueError, "3x3, but it is 4x4"),
        (lambda p: p.manhattan(goal=None), TypeError, "goal must be"),
        (lambda p: Puzzle.shuffled(3, seed=-1), ValueError, r"0 to 2\*\*64 - 1, got -1"),
        (lambda p: Puzzle.shuffled(3, seed=2**64), ValueError, "seed"),
        (lambda p: Puzzle.shuffled(3, seed="1"), TypeError, "seed"),
        (lambda p: Puzzle.from_tiles([1, 2, 2, 0]), BoardError, "2 appears twice, 3 is missing"),
        (lambda p: Puzzle.from_tiles([1, 2, 3, 4]), BoardError, "4 is too large, there is no gap"),
        (lambda p: Puzzle.from_tiles([1, 2, 3, -(2**70)]), BoardError, "is negative"),
        (lambda p: Puzzle.from_tiles(range(6)), BoardError, "2x3 or 3x2"),
        (lambda p: Puzzle.from_tiles(range(6), 4), BoardError, "rows of 4"),
        (lambda p: Puzzle.from_tiles(range(6), 0), BoardError, "rows of 0"),
        (lambda p: Puzzle.from_tiles([]), BoardError, "0 tiles"),
        (lambda p: Puzzle.from_tiles([1, 2, 3.5, 0]), BoardError, "3.5"),
        (lambda p: Puzzle.from_tiles([1, 2, float("nan"), 0]), BoardError, "nan"),
        (lambda p: Puzzle.from_tiles([1, 2, None, 0]), TypeError, "got None"),
        (lambda p: Puzzle.from_tiles([[1, 2], [3, 0]]), TypeError, "from_rows"),
        (lambda p: Puzzle.from_tiles("1230"), TypeError, "Puzzle.parse"),
        (lambda p: Puzzle.from_tiles(itertools.count()), BoardError, "more than 1000000"),
        (lambda p: Puzzle.from_rows([1, 2, 3, 0]), TypeError, "from_tiles"),
        (lambda p: Puzzle.from_rows([[1, 2], [0]]), BoardError, "row 1 has 1"),
        (lambda p: Puzzle.from_rows([[1, 2, 0]]), BoardError, "1x3"),
        (lambda p: Puzzle.from_rows(itertools.repeat([0, 1])), BoardError, "more than 1000 rows"),
    ],
)
def test_bad_calls(call, error, words):
    with pytest.raises(error, match=words):
        call(Puzzle(3))


@pytest.mark.parametrize("side", [3, 4])
def test_the_cs50_move_lists_win(shared, side):
    tiles = [*range(side * side - 1, -1, -1)]
    if side == 4:
        tiles[-3:-1] = [1, 2]
    puzzle = Puzzle.from_tiles(tiles)
    for tile in (shared / f"boards/courses/cs50/{side}x{side}.txt").read_text().split():
        assert not puzzle.isSolved()
        puzzle = puzzle.move(int(tile))
    assert puzzle.isSolved()
