import copy
import gc
import pickle
import weakref
from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slidegrid import LL, Cursor, CursorError, LinkedBoard, LinkedList, Puzzle


def at(items, index):
    cursor = items.begin()
    for _ in range(index):
        cursor.advance()
    return cursor


def walked(cursor, step):
    seen = []
    while cursor:
        seen.append(cursor.item)
        assert step(cursor) is cursor
    return seen


NAMES = ["head_insert", "tail_insert", "head_remove", "tail_remove", "remove_node", "update"]


@given(st.lists(st.tuples(st.sampled_from(NAMES + NAMES[:2]), st.integers(0, 99)), max_size=60))
def test_a_list_matches_a_deque(steps):
    items, model = LinkedList(), deque()
    for name, value in steps:
        if name == "head_insert":
            items.head_insert(value)
            model.appendleft(value)
        elif name == "tail_insert":
            items.tail_insert(value)
            model.append(value)
        elif not model:
            assert items.begin() == items.end() == Cursor()
        elif name == "head_remove":
            assert items.head_remove() == model.popleft()
        elif name == "tail_remove":
            assert items.tail_remove() == model.pop()
        elif name == "remove_node":
            assert items.remove_node(at(items, value % len(model))) == model[value % len(model)]
            del model[value % len(model)]
        else:
            items.update(at(items, value % len(model)), value)
            model[value % len(model)] = value
        assert list(items) == walked(items.begin(), Cursor.advance) == list(model)
        assert list(reversed(items)) == walked(items.end(), Cursor.retreat) == list(model)[::-1]
        assert (len(items), items.is_empty()) == (len(model), not model)
        assert items == LinkedList(model) == eval(repr(items))


def test_the_assignments_names():
    items = LL[int]()
    assert items.isEmpty()
    for value in (2, 1):
        items.headInsert(value)
    for value in (3, 4):
        items.tailInsert(value)
    assert (items.removeNode(at(items, 1)), items.headRemove(), items.tailRemove()) == (2, 1, 4)
    assert items == LinkedList([3])


def test_cursors_compare_by_node():
    items = LinkedList("aa")
    first = items.begin()
    kept = first.copy()
    assert first == kept == copy.copy(first) != items.end()
    assert first.advance() == items.end() != kept
    assert first.advance() == Cursor() == LinkedList("b").begin().retreat()
    assert kept != items.copy().begin()
    for unhashable in (kept, items, LinkedBoard(Puzzle(2))):
        with pytest.raises(TypeError, match="unhashable"):
            hash(unhashable)


@pytest.mark.parametrize("use", [LinkedList.remove_node, lambda items, c: items.update(c, "x")])
def test_a_bad_cursor_leaves_the_list_whole(use):
    items = LinkedList("abc")
    stale = items.begin()
    items.head_insert(items.head_remove())
    for cursor, words in [(Cursor(), "null"), (stale, "removed"), (LL("abc").end(), "another")]:
        with pytest.raises(CursorError, match=words):
            use(items, cursor)
    with pytest.raises(TypeError, match="must be a Cursor"):
        use(items, 0)
    assert list(items) == list(reversed(items))[::-1] == list("abc")


@pytest.mark.parametrize("use", [Cursor.advance, Cursor.retreat, lambda cursor: cursor.item])
def test_a_bad_cursor_cannot_step_or_read(use):
    items = LinkedList("ab")
    stale = items.begin()
    items.assign(LinkedList("cd"))
    for cursor in (Cursor(), items.end().advance(), stale):
        with pytest.raises(CursorError):
            use(cursor)


@pytest.mark.parametrize("remove", [LinkedList.head_remove, LinkedList.tail_remove])
def test_an_empty_list_has_nothing_to_remove(remove):
    with pytest.raises(IndexError, match="empty"):
        remove(LinkedList())


def test_copies_have_nodes_of_their_own():
    items, assigned = LinkedList([[1], [2]]), LinkedList("xyz")
    assigned.assign(items)
    shallow, deep = [items.copy(), copy.copy(items), assigned], copy.deepcopy(items)
    items.head_remove().append(9)
    assert [list(other) for other in shallow] == [[[1, 9], [2]]] * 3
    assert list(deep) == [[1], [2]]


def test_assigning_a_list_to_itself_keeps_its_cursors():
    items = LinkedList("ab")
    cursor = items.end()
    items.assign(items)
    assert (list(items), cursor.item) == (["a", "b"], "b")


def test_iteration_notices_a_change():
    items = LinkedList("abc")
    iterator = iter(items)
    next(iterator)
    items.update(at(items, 1), "x")
    assert next(iterator) == "x"
    items.tail_insert("d")
    with pytest.raises(RuntimeError, match="changed during iteration"):
        next(iterator)


def test_a_list_within_itself():
    items = LinkedList([1])
    items.tail_insert(items)
    assert repr(items) == "LinkedList([1, LinkedList([...])])"
    assert items == items
    for twin in (copy.deepcopy(items), pickle.loads(pickle.dumps(items))):
        assert twin.end().item is twin


def test_items_may_use_the_list_while_it_uses_them():
    class Meddler:
        def meddle(self, *_):
            items.head_insert("meddled")
            return "meddler"

        __del__ = __eq__ = __repr__ = meddle

    items = LinkedList([Meddler()])
    assert items == LinkedList([0])
    assert repr(items) == "LinkedList(['meddled', meddler])"
    items.update(items.end(), Meddler())
    assert len(items) == 4
    items.assign(LinkedList())
    assert list(items) == ["meddled"]


@pytest.mark.parametrize("link", [lambda items: items, LinkedList.begin, iter, reversed])
def test_a_cycle_is_collected(link):
    class Witness:
        pass

    items = LinkedList([Witness()])
    witness = weakref.ref(items.begin().item)
    items.tail_insert(link(items))
    del items
    gc.collect()
    assert witness() is None
    # Weak references die even where the cycle is then left standing.
    assert not [found for found in gc.get_objects() if type(found) is Witness]


def test_long_and_deep_lists_drop(python):
    script = """
from slidegrid import LinkedList
items = LinkedList(range(1_000_000))
assert len(repr(items)) < 100
for wrap in (lambda inner: inner, LinkedList.begin):
    for _ in range(300_000):
        items = LinkedList([wrap(items)])
    items = LinkedList([0])
print("dropped")
"""
    assert python("-c", script).stdout == "dropped\n"


@given(st.integers(2, 6), st.integers(2, 6), st.none() | st.integers(0, 99), st.text("LRUDlrud"))
def test_a_linked_board_matches_a_puzzle(rows, cols, seed, ways):
    puzzle = Puzzle(rows, cols) if seed is None else Puzzle.shuffled(rows, cols, seed=seed)
    board = LinkedBoard(puzzle)
    for way in ways:
        before, puzzle = puzzle, puzzle.slide(way)
        assert board.slide(way) is (puzzle is not before)
        assert board.to_puzzle() == puzzle
        assert board.is_solved() == board.isSolved() == puzzle.isSolved()
    assert str(board) == str(puzzle).replace(".", "-")
    assert board == eval(repr(board)) == copy.copy(board)
