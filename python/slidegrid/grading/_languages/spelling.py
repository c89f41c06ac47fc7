"""Calls written out in the student's language, ready to paste."""

import re
import textwrap

from .calls import Call, camel

_LONGEST_CHAIN = 8
_OPERATORS = {
    "copy": "The copy constructor",
    "assign": "operator=",
    "item": "operator*",
    "advance": "operator++",
    "retreat": "operator--",
}


class Spelling:
    """Python's spelling, with the method names that `source` uses."""

    end = ""
    comment = "#"
    ends_walks_by_comparing = False
    """Whether a loop over a list can only stop by comparing its iterator with a new one."""
    loop = "for tile in [{tiles}]:\n    p = p.move(tile)"

    def __init__(self, source: str = "") -> None:
        self._defined = set(re.findall(r"def\s+(\w+)", source))

    def method(self, name: str) -> str:
        """A method's name as the student wrote it."""
        return camel(name) if name not in self._defined and camel(name) in self._defined else name

    def text_method(self) -> str:
        """The method that gives an object's text."""
        names = ("__str__", "toString", "to_string", "__repr__")
        return next((name for name in names if name in self._defined), names[0])

    def value(self, value: object) -> str:
        """An argument or a result."""
        return self.expression(value) if isinstance(value, Call) else repr(value)

    def new(self, name: str, args: str) -> str:
        """A constructor call."""
        return f"{name}({args})"

    def editable_list(self, values: list[int]) -> tuple[str, str]:
        """An expression for a list, and the statement that changes it once named `values`."""
        return repr(values), "values[0] = 99"

    def let(self, name: str, expression: str) -> str:
        """A new variable."""
        return f"{name} = {expression}"

    def show(self, expression: str) -> str:
        """A statement that prints a value."""
        return f"print({expression})"

    def show_text(self, expression: str) -> str:
        """A statement that prints an object's text."""
        method = self.text_method()
        return self.show(expression if method.startswith("_") else f"{expression}.{method}()")

    def new_list(self, name: str, cls: str, source: str = "") -> str:
        """A statement that makes a linked list: empty, or a copy of `source`."""
        return self.let(name, f"{source}.copy()" if source else f"{cls}()")

    def assign(self, name: str, source: str) -> str:
        """A statement that makes one linked list a copy of another."""
        return f"{name}.assign({source})"

    def null(self, cls: str) -> str:
        """An iterator that is at no node."""
        return "Cursor()"

    def same(self, one: str, other: str) -> str:
        """Whether two expressions are the same object."""
        return f"{one} is {other}"

    def step(self, subject: str, call: Call) -> str:
        """`call`, on an object written as `subject`."""
        if call.name == "#load":
            return str(call.args[-1])
        args = ", ".join(map(self.value, call.args))
        if call.name == "#new":
            return self.new(subject, args)
        if call.name == "#list":
            return args
        if call.name.startswith("#"):
            return subject
        if call.name == "item":
            return f"{subject}.item"
        return f"{subject}.{self.method(call.name)}({args})"

    def expression(self, call: Call) -> str:
        """The whole chain of calls, on one line."""
        return self._join("", call.chain())

    def setup(self, call: Call, name: str = "p") -> tuple[list[str], str]:
        """Statements and then an expression for `call`; a long run of moves becomes a loop."""
        chain = call.chain()
        moves = [step for step in chain if step.name == "move"]
        if len(moves) <= _LONGEST_CHAIN or chain[2 : 2 + len(moves)] != moves:
            return [], self._join("", chain)
        tiles = ", ".join(self.value(arg) for move in moves for arg in move.args)
        loop = self.loop.format(tiles="\n        ".join(textwrap.wrap(tiles, 64)))
        start = self.let(name, self._join("", chain[:2]))
        return [start, loop], self._join(name, chain[2 + len(moves) :])

    def example(self, call: Call) -> str:
        """Code that makes `call` and prints what it gives."""
        lines, expression = self.setup(call)
        is_function = expression[0].islower() and not lines and call.name == "#new"
        is_value = is_function or call.name in ("get", "is_solved", "is_empty", "item")
        return "\n".join([*lines, (self.show if is_value else self.show_text)(expression)])

    def naming(self, call: Call, name: str) -> list[str]:
        """Statements that leave `call`'s result in a variable."""
        lines, expression = self.setup(call, name)
        return lines if expression == name else [*lines, self.let(name, expression)]

    def _join(self, subject: str, calls: list[Call]) -> str:
        for call in calls:
            subject = self.step(subject, call)
        return subject


class JavaSpelling(Spelling):
    """Java, for jshell or a `main`."""

    end = ";"
    comment = "//"
    loop = "for (int tile : new int[] {{{tiles}}}) p = p.move(tile);"

    def method(self, name: str) -> str:
        return camel(name)

    def text_method(self) -> str:
        return "toString"

    def value(self, value: object) -> str:
        if isinstance(value, list):
            return f"List.of({', '.join(map(self.value, value))})"
        if isinstance(value, bool) or value is None:
            return {True: "true", False: "false", None: "null"}[value]
        return super().value(value)

    def new(self, name: str, args: str) -> str:
        return f"new {name}({args})"

    def editable_list(self, values: list[int]) -> tuple[str, str]:
        return f"new ArrayList<>({self.value(values)})", "values.set(0, 99);"

    def let(self, name: str, expression: str) -> str:
        return f"var {name} = {expression};"

    def show(self, expression: str) -> str:
        return f"System.out.println({expression});"

    def show_text(self, expression: str) -> str:
        return self.show(expression)

    def same(self, one: str, other: str) -> str:
        return f"{one} == {other}"


class CppSpelling(JavaSpelling):
    """C++, which only lists are written in."""

    ends_walks_by_comparing = True

    def new(self, name: str, args: str) -> str:
        return f"{name}<int>({args})"

    def let(self, name: str, expression: str) -> str:
        return f"auto {name} = {expression};"

    def show(self, expression: str) -> str:
        return f"std::cout << ({expression});"

    def new_list(self, name: str, cls: str, source: str = "") -> str:
        return f"{cls}<int> {name}({source});" if source else f"{cls}<int> {name};"

    def assign(self, name: str, source: str) -> str:
        return f"{name} = {source};"

    def null(self, cls: str) -> str:
        return f"{cls}<int>::iterator()"

    def method(self, name: str) -> str:
        return _OPERATORS.get(name, camel(name))

    def step(self, subject: str, call: Call) -> str:
        forms = {"item": "*{}", "advance": "{}++", "retreat": "{}--"}
        if call.name in forms:
            return forms[call.name].format(subject)
        return super().step(subject, call)
