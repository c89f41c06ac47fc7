"""Calls into a student's code, as data that can be planned, sent together, replayed and shown."""

import operator
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

from .._feedback import Unavailable

if TYPE_CHECKING:
    from .session import Session
    from .stand_ins import StandIn

UNMADE: Any = object()

_REPEATS_IN_A_CALL = 16


class _Apart(Unavailable, TypeError):
    """A stand-in was to go to code that runs in another process."""


class Call:
    """A call that is planned, and made only when its result is wanted.

    Many calls made together cost one trip to the student's process. A call also stands for its
    result, so it can be the target or an argument of later ones.
    """

    def __init__(self, session: "Session", target: "Call | None", name: str, *args: Any) -> None:
        self._session = session
        self._number = next(session.numbers)
        self._target = target
        self._name = name
        self._inputs = [target] if target else []
        """The calls whose results it needs: its target, and any among its arguments."""
        self._args: list[Any] = [arg if type(arg) is int else self._plain(arg) for arg in args]
        self._result = UNMADE
        self._made_in: object = None
        """The process that holds its result. After a hang, a new one must make it again."""
        self._turn = 0
        """Its place in the order in which calls were first made, or 0 until it is."""
        self._uses: list[Call] = []
        """The calls that have had its result as an input, and so may have changed it."""
        self._variable = ""
        self.class_name = ""
        """Once it is made, the class of its result, if that is one of the student's objects."""

    @staticmethod
    def of(stand_in: "StandIn") -> "Call":
        """The call that made a stand-in."""
        return stand_in._call

    @staticmethod
    def results(calls: "Sequence[Call]", into: list[Any] | None = None) -> list[Any]:
        """Make calls in order. The first to fail raises; `into` then holds the results so far."""
        found = [] if into is None else into
        try:
            if unmade := [call for call in calls if call._result is UNMADE]:
                unmade[0]._session.make(unmade)
        finally:
            for call in calls:
                if call._result is UNMADE:
                    break
                found.append(call._result)
            if calls:
                calls[0]._session.context.given.append(found)
        return found

    def new(self, *args: object) -> "Call":
        """Call this class or function."""
        return Call(self._session, self, "__call__", *args)

    def then(self, method: str, *args: object) -> "Call":
        """Call a method on the result. Python's special names, such as `__str__`, work too."""
        return Call(self._session, self, method, *args)

    def through(self, method: str, values: Sequence[object]) -> "Call":
        """Call a method with each value in turn, each time on what it last returned."""
        call = self
        for start in range(0, len(values), _REPEATS_IN_A_CALL):
            call = call.then("#repeat", method, values[start : start + _REPEATS_IN_A_CALL])
        return call

    def argument(self, index: int) -> "Call":
        """One of this call's lists, the very one that the student's code was given."""
        return self.then("#argument", index)

    def named(self, variable: str) -> "Call":
        """Give the result a variable of this name in examples."""
        self._variable = variable
        return self

    def result(self, *, seconds: float = 0.0) -> Any:
        """Make the call, unless it has been made. It may take `seconds`, or else its share."""
        if self._result is UNMADE:
            self._session.make([self], seconds)
        self._session.context.given.append(self._result)
        return self._result

    def example(self, *before: "Call", prints: bool = True, comment: str = "") -> str:
        """Code in the student's language for some calls, then this one, and then a comment."""
        text = self._session.example([*before, self], prints)
        return f"{text}\n{self._session.language.wording.comment} {comment}" if comment else text

    def literal(self, value: object) -> str:
        """A value as the student's language writes it."""
        return self._session.language.wording.literal(value)

    @property
    def title(self) -> str:
        """What is called, as a sentence would start: "headInsert", "The Board constructor"."""
        name = self._args[0] if self._name == "#repeat" else self._name
        return self._session.language.wording.title(name, self._root()._args[0])

    @property
    def language(self) -> str:
        """The student's language: "Python", "Java" or "C++"."""
        return self._session.language.name

    def _plain(self, value: Any) -> Any:
        if value is None or type(value) in (int, str, bool, float):
            return value
        if isinstance(call := getattr(value, "_call", value), Call):
            if call._session is not self._session:
                raise _Apart(
                    "Two of the classes cannot be used together.",
                    detail="They differ in language, or need different versions of a class.",
                    kind="build",
                )
            self._inputs.append(call)
            return call
        if isinstance(value, dict | str | float):
            return value
        if isinstance(value, Iterable):
            return [item if type(item) is int else self._plain(item) for item in value]
        if isinstance(value, SupportsIndex):
            return operator.index(value)
        raise TypeError(f"a submission takes numbers, text, stand-ins and lists, not {value!r}")

    def _root(self) -> "Call":
        call = self
        while call._target:
            call = call._target
        return call
