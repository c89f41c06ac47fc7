"""Arrays of every type and layout, and arguments that are refused."""

import numpy as np
import pytest

from slidegrid import BoardError, PatternTable, Puzzle, arrays

BOARDS = arrays.walked(6, 4, moves=14, seed=1)
WAYS = np.array([0, 1, 2, 3, 1, 2])
TYPES = [order + kind + size for order in "<>" for kind in "iu" for size in "1248"] + ["q", "Q"]
CALLS = {
    "slide": lambda boards: arrays.slide(boards, 1),
    "manhattan": arrays.estimate,
    "linear_conflict": lambda boards: arrays.estimate(boards, "linear_conflict"),
    "function": lambda boards: arrays.estimate(boards, Puzzle.hamming),
    "distance": arrays.distance,
    "best_moves": arrays.best_moves,
}
each_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


def layouts(array):
    yield array
    yield np.asfortranarray(array)
    yield np.flip(np.flip(array).copy())
    yield np.repeat(array, 2, axis=-1)[..., ::2]
    yield unaligned(array)  # and read-only
    yield np.rec.fromarrays([np.ones(array.shape, "u1"), array])["f1"]
    yield np.ma.array(array)
    yield array.tolist()


@each_call
def test_any_type_and_layout_will_do_and_is_not_changed(call):
    expected = call(BOARDS)
    for dtype in TYPES:
        for boards in layouts(BOARDS.astype(dtype)):
            result = call(boards)
            assert type(result) is np.ndarray
            assert np.array_equal(result, expected)
            assert np.array_equal(boards, BOARDS)
            assert not np.shares_memory(result, boards)
    assert np.array_equal(call([*map(Puzzle.from_rows, BOARDS)]), expected)
    assert np.array_equal(call(np.broadcast_to(BOARDS[0], (3, 4, 4))), expected[[0, 0, 0]])


@pytest.mark.parametrize("dtype", TYPES)
def test_directions_and_moves_of_any_type_and_layout(dtype):
    for ways in layouts(WAYS.astype(dtype)):
        assert np.array_equal(arrays.slide(BOARDS, ways), arrays.slide(BOARDS, WAYS))
        assert arrays.distance(arrays.walked(6, 3, moves=ways)).tolist() == WAYS.tolist()
    assert arrays.slide(BOARDS.astype(dtype), 0).dtype == np.dtype(dtype).newbyteorder("=")


@each_call
def test_no_boards(call):
    full, empty = call(BOARDS), call(BOARDS[:0])
    assert (empty.shape, empty.dtype) == ((0, *full.shape[1:]), full.dtype)


def test_none_can_be_made():
    assert arrays.shuffled(0, 2, 5).shape == arrays.walked(0, 2, 5, moves=[]).shape == (0, 2, 5)
    assert arrays.slide(BOARDS[:0], []).shape == (0, 4, 4)


@each_call
@pytest.mark.parametrize("side", [3, 4, 7])
@pytest.mark.parametrize(
    ("dtype", "value", "fault"),
    [
        ("i1", 2, "2 appears twice"),
        ("u1", 0, "there are 2 gaps"),
        ("i1", -127, "-127 is negative"),
        ("u1", 129, "129 is too large"),
        ("i1", 65, "65 is too large"),
        ("i2", 257, "257 is too large"),
        (">i4", -255, "-255 is negative"),
        ("i8", 2**32 + 1, "4294967297 is too large"),
        ("u8", 2**63 + 1, "9223372036854775809 is too large"),
    ],
)
def test_a_board_that_is_none_is_named(call, side, dtype, value, fault):
    # Most of these values are 1 in some narrower type.
    boards = np.array([Puzzle(side)] * 3, dtype)
    boards[1:, 0, 0] = value
    with pytest.raises(BoardError, match=rf"^boards\[1\]: {fault}, 1 is missing"):
        call(boards)


@each_call
def test_the_index_counts_from_the_start_of_a_long_array(call):
    boards = np.repeat(BOARDS[:1], 140_000, axis=0)
    boards[139_990] = 0
    with pytest.raises(ValueError, match=r"^boards\[139990\]: there are 16 gaps"):
        call(boards)


@each_call
@pytest.mark.parametrize(
    ("boards", "error", "words"),
    [
        (BOARDS.astype(float), TypeError, "got an array of float64"),
        (BOARDS > 0, TypeError, "got an array of bool"),
        (BOARDS.astype(object), TypeError, "got an array of object"),
        (BOARDS.astype("m8[s]"), TypeError, "got an array of timedelta"),
        ([[[1, 2], [2**70, 0]]], TypeError, "not all integers of 64 bits"),
        (None, TypeError, "got None"),
        ("1 2/3 0", TypeError, "got '1 2/3 0'"),
        (BOARDS[0], ValueError, r"got shape \(4, 4\); boards\[None\]"),
        (Puzzle(3), ValueError, r"got shape \(3, 3\)"),
        ([], ValueError, r"\(count, rows, cols\), got shape \(0,\)"),
        ([Puzzle(2), Puzzle(3)], ValueError, "they make no array"),
        (np.ma.masked_equal(BOARDS, 3), ValueError, "some are masked"),
        (BOARDS.reshape(6, 1, 16), ValueError, "from 2 to 1000, got 1x16"),
        (np.zeros((0, 0, 0), int), ValueError, "from 2 to 1000, got 0x0"),
        (np.array([Puzzle(12)]).astype("i1"), BoardError, "-128 is negative"),
        (np.broadcast_to(BOARDS[0], (2**56, 4, 4)), MemoryError, None),
    ],
)
def test_bad_boards(call, boards, error, words):
    with pytest.raises(error, match=words):
        call(boards)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: arrays.slide(BOARDS, 4), ValueError, r"from 0 to 3 \(L, R, U, D\), got 4"),
        (lambda: arrays.slide(BOARDS, WAYS - 1), ValueError, r"directions\[0\] .* got -1"),
        (lambda: arrays.slide(BOARDS, WAYS * 256), ValueError, r"directions\[1\] .* got 256"),
        (lambda: arrays.slide(BOARDS, WAYS[:1]), ValueError, r"shape \(6,\), one for each"),
        (lambda: arrays.slide(BOARDS, WAYS[:, None]), ValueError, r"got shape \(6, 1\)"),
        (lambda: arrays.slide(BOARDS, WAYS / 1), TypeError, "an array of float64"),
        (lambda: arrays.slide(BOARDS, WAYS > 1), TypeError, "an array of bool"),
        (lambda: arrays.slide(BOARDS, "L"), TypeError, r"0 to 3 \(L, R, U, D\), got 'L'"),
        (lambda: arrays.slide(BOARDS[:0], 0, of="hole"), ValueError, 'of must be "tile"'),
        (lambda: arrays.best_moves(BOARDS[:0], of=1), TypeError, 'of must be "tile"'),
        (lambda: arrays.shuffled(-1, 3), ValueError, "count must be from 0"),
        (lambda: arrays.shuffled(1e6, 3), TypeError, "count must be an integer"),
        (lambda: arrays.shuffled(10**5000, 3), ValueError, "count must be from 0"),
        (lambda: arrays.shuffled(10**16, 3), MemoryError, None),
        (lambda: arrays.walked(2**62, 1000, moves=1), MemoryError, "too large"),
        (lambda: arrays.shuffled(1, 1), ValueError, "from 2 to 1000"),
        (lambda: arrays.shuffled(0, 3, seed=-1), ValueError, "seed must be from 0"),
        (lambda: arrays.walked(2, 3, moves=-1), ValueError, "moves must be from 0"),
        (lambda: arrays.walked(2, 3, moves=2**64), ValueError, "moves must be from 0"),
        (lambda: arrays.walked(2, 3, moves=2.0), TypeError, "moves must be an integer"),
        (lambda: arrays.walked(1, 3, moves=[2**63]), ValueError, r"moves\[0\] must be"),
        (lambda: arrays.walked(2, 3, moves=[1]), ValueError, "one for each board"),
        (lambda: arrays.estimate(BOARDS[:0], "euclid"), ValueError, '"manhattan"'),
        (lambda: arrays.estimate(BOARDS, 1), TypeError, "estimate must be"),
        (lambda: arrays.estimate(BOARDS, repr), TypeError, r"a number, .* for boards\[0\]"),
        (lambda: arrays.estimate(BOARDS, lambda _: np.nan), ValueError, "gave nan"),
        (lambda: arrays.estimate(BOARDS, PatternTable(3, groups=[[1]])), ValueError, "is for"),
        (lambda: arrays.estimate(BOARDS, goal=Puzzle(2, 8)), ValueError, "the board's shape"),
        (lambda: arrays.distance(BOARDS, goal="spiral"), ValueError, "goal must be"),
        (lambda: arrays.distance(BOARDS[:0], threads=0), ValueError, "threads must be"),
        (lambda: arrays.distance(BOARDS, progress="yes"), TypeError, "progress must be"),
        (lambda: arrays.distance([Puzzle(201)]), ValueError, "too large to solve"),
    ],
)
def test_bad_arguments(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize(
    ("missing", "code", "words"),
    [
        ("numpy", "import slidegrid.arrays", 'pip install "slidegrid[arrays]"'),
        ("numpy", "import slidegrid; slidegrid.arrays", 'pip install "slidegrid[arrays]"'),
        ("numpy", "import slidegrid.env", 'pip install "slidegrid[env]"'),
        ("gymnasium", "import slidegrid.arrays, slidegrid.env", 'pip install "slidegrid[env]"'),
        ("numpy", "import slidegrid; slidegrid.Puzzle(2).__array__()", "ModuleNotFoundError"),
    ],
)
def test_a_missing_extra_is_named(python, missing, code, words):
    result = python("-c", f"import sys; sys.modules[{missing!r}] = None; {code}")
    assert words in result.stderr.splitlines()[-1]


def test_arrays_needs_no_import_of_its_own(python):
    script = "import slidegrid as s; print(s.arrays.shuffled(2, 3).shape, hasattr(s, 'array'))"
    assert python("-c", script).stdout == "(2, 3, 3) False\n"
