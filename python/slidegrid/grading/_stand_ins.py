"""Stand-ins for a student's classes and objects, which live in another process."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, SupportsIndex

from slidegrid import Grid2D, Puzzle

from ._feedback import Mistake
from ._languages.calls import Call, Made
from ._languages.session import Session
from ._reading import Rows, grid_rows, puzzle_rows

_LONGEST_LIST = 10_000

# Students name their parameters as they please, so keywords are sent by position.
_PARAMETERS = {
    "Grid2D": ("values", "cols"),
    "Puzzle": ("n",),
    "add": ("value",),
    "get": ("row", "col"),
    "set": ("row", "col", "value"),
    "move": ("tile",),
}


class StandIn:
    """One of the student's objects. It remembers the calls that made it."""

    def __init__(self, session: Session, call: Call, kind: str) -> None:
        self._session = session
        self._call = call
        self._kind = kind

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        method = re.sub(r"(?<=[a-z])[A-Z]", lambda found: "_" + found[0].lower(), name)
        if method == "to_string":
            return self.__str__
        return lambda *args, **named: self._send(method, *_positional(method, args, named))

    def __str__(self) -> str:
        return str(self._send("#text"))

    def __repr__(self) -> str:
        return self._session.spelling.expression(self._call)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Grid2D | Puzzle):
            kind = "puzzle" if isinstance(other, Puzzle) else "grid"
            return printed_rows(self) == (kind, other.to_rows())
        if type(other) is StandIn:
            return printed_rows(self) == printed_rows(other)
        return NotImplemented

    def _send(self, name: str, *args: object) -> Any:
        call = self._call.then(name, *args)
        reply = self._session.call(call)
        _record(call)
        if not isinstance(reply, Made):
            return reply
        if reply.is_target:
            return self
        if name in ("begin", "end") or isinstance(self, CursorStandIn):
            return CursorStandIn(self._session, call, reply.kind)
        return type(self)(self._session, call, reply.kind)


class ListStandIn(StandIn):
    """A student's linked list. It iterates, and equals any sequence of the same items."""

    def __iter__(self) -> Iterator[Any]:
        return self._walk("forward")

    def __reversed__(self) -> Iterator[Any]:
        return self._walk("backward")

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __str__(self) -> str:
        return str([*iter(self)])

    def __eq__(self, other: object) -> bool:
        return [*iter(self)] == [*other] if isinstance(other, Iterable) else NotImplemented

    def _walk(self, way: str) -> Iterator[Any]:
        items, has_more = self._send("#walk", way, _LONGEST_LIST, "plain")
        if has_more:
            raise Mistake(f"Walking the list {way} never comes to an end.")
        return iter([*items])


class CursorStandIn(StandIn):
    """A student's iterator, with `Cursor`'s names."""

    @property
    def item(self) -> Any:
        """The item at the cursor."""
        return self._send("item")

    def advance(self) -> "CursorStandIn":
        """Step toward the tail."""
        self._send("advance")
        return self

    def retreat(self) -> "CursorStandIn":
        """Step toward the head."""
        self._send("retreat")
        return self

    def __bool__(self) -> bool:
        return not self._send("#is_null")

    def __str__(self) -> str:
        return repr(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CursorStandIn) and bool(self._send("#eq", other._call))

    def __ne__(self, other: object) -> bool:
        return not isinstance(other, CursorStandIn) or bool(self._send("#ne", other._call))


class ClassStandIn:
    """One of the student's classes."""

    def __init__(self, session: Callable[[], Session], name: str) -> None:
        self._session = session
        self._name = name

    def __call__(self, *args: object, **named: object) -> Any:
        session = self._session()
        given = _positional(self._name, args, named)
        if self._name != "LL":
            call = session.load(self._name).then("#new", *given)
            session.call(call)
            return StandIn(session, call, self._name)
        (items,) = args or [()]
        if isinstance(items, ListStandIn):
            return items.copy()
        call = session.load(self._name).then("#new")
        session.call(call)
        call.journal = [call]
        made = ListStandIn(session, call, self._name)
        for item in _plain(items):
            made.tail_insert(item)
        return made

    def __repr__(self) -> str:
        return f"<the submission's {self._name}>"


def printed_rows(value: object) -> tuple[str, Rows] | None:
    """Whether a stand-in is a grid or a puzzle, and the rows that it prints."""
    if type(value) is not StandIn:
        return None
    if "puzzle" in value._kind.lower():
        return "puzzle", puzzle_rows(str(value))
    return "grid", grid_rows(str(value))


def _record(call: Call) -> None:
    """Add a call on mutable objects to the one journal from which they can all be rebuilt."""
    journals = [earlier.journal for earlier in call.inputs() if earlier.journal is not None]
    if journals:
        journal = call.journal = journals[0]
        for other in journals[1:]:
            if other is not journal:
                journal += other
                for earlier in other:
                    earlier.journal = journal
        journal.append(call)


def _positional(name: str, args: tuple[object, ...], named: dict[str, object]) -> list[object]:
    order = _PARAMETERS.get(name, ())[len(args) :]
    if unknown := [keyword for keyword in named if keyword not in order]:
        raise TypeError(f"pass {unknown[0]!r} to the submission's {name} by position")
    return [*map(_plain, (*args, *(named[keyword] for keyword in order if keyword in named)))]


def _plain(value: object) -> Any:
    if isinstance(value, StandIn):
        return value._call
    if value is None or isinstance(value, bool | float | str | dict):
        return value
    if isinstance(value, Iterable):
        return [*map(_plain, value)]
    return operator.index(value) if isinstance(value, SupportsIndex) else value
