"""Calls into a student's code, as data that can be sent, replayed and shown."""

import itertools
from typing import NamedTuple

_numbers = itertools.count(1)


class Call:
    """One call, which also names the object that it returns.

    `name` is a method in snake_case, or one of the drivers' own operations, which start with `#`:

    | operation | target | what it gives |
    | `#load` | none | The student's class or function, by name. |
    | `#new` | one of those | The result of calling it. |
    | `#text` | an object | Its text. |
    | `#moves` | a puzzle | The puzzle after `move` on each of a list of tiles. |
    | `#list`, `#spoil` | none; such a list | A list that the driver keeps; changes it in place. |
    | `#null`, `#is_null`, `#eq`, `#ne` | an iterator | A null one of its kind; tests. |
    | `#walk` | a linked list | Its items, then whether there were more than asked for. |
    | `#drop`, `#live` | an object; none | Destroys it; how much is still allocated. |
    | `#map` | a function | Its values on many boards. |
    """

    __slots__ = ("args", "journal", "made_in", "name", "number", "target")

    def __init__(self, target: "Call | None", name: str, *args: object) -> None:
        self.number = next(_numbers)
        self.target = target
        self.name = name
        self.args = args
        self.made_in: object = None
        """The process that holds the result."""
        self.journal: list[Call] | None = None
        """For a mutable object, every call that it has been through."""

    def then(self, name: str, *args: object) -> "Call":
        """A call on this one's result."""
        return Call(self, name, *args)

    def inputs(self) -> list["Call"]:
        """The calls whose results this one uses."""
        return [call for call in (self.target, *self.args) if isinstance(call, Call)]

    def chain(self) -> list["Call"]:
        """The calls from the first target down to this one, with `#moves` spelled out."""
        calls: list[Call] = []
        call: Call | None = self
        while call is not None:
            if call.name == "#moves" and isinstance(tiles := call.args[0], list):
                calls += [Call(None, "move", tile) for tile in tiles[::-1]]
            else:
                calls.append(call)
            call = call.target
        return calls[::-1]


class Made(NamedTuple):
    """The reply to a call that returned an object."""

    kind: str
    is_target: bool


def camel(name: str) -> str:
    """`head_insert` as `headInsert`."""
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


def encode_plain(calls: list[Call]) -> str:
    """The request line for the Java and C++ drivers, which have no JSON reader."""
    return ";".join(
        " ".join([str(c.number), str(c.target.number if c.target else 0), c.name])
        + "".join(" " + _plain(arg) for arg in c.args)
        for c in calls
    )


def _plain(value: object) -> str:
    if type(value) is int and -(2**31) <= value < 2**31:
        return str(value)
    if isinstance(value, Call):
        return f"@{value.number}"
    if isinstance(value, list) and all(type(item) is int for item in value):
        return "[" + ",".join(map(_plain, value))
    if isinstance(value, str) and value.replace("$", "_").isidentifier():
        return "'" + value
    raise TypeError(
        f"Java and C++ submissions take 32-bit integers and lists of them, not {value!r}"
    )
