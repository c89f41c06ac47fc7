"""Answers the grader's calls in the child process. `Session` describes the protocol."""

import builtins
import gc
import io
import json
import os
import random
import resource
import signal
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from types import CodeType, FrameType
from typing import Any, NoReturn

from .python_loader import ForbiddenError, Importer

_MAX_ITEMS = 200_000  # more than the 8-puzzle has boards
_MAX_TEXT = 500_000
_MAX_INPUT_CALLS = 100
_TEXT_METHODS = ("__str__", "toString", "to_string", "__repr__")
_LIST_EDITS = ("head_insert", "tail_insert", "update")
_IN_PLACE = {
    *_LIST_EDITS,
    "head_remove",
    "tail_remove",
    "remove_node",
    "assign",
    "advance",
    "retreat",
}


class MissingError(Exception):
    """The student's code has no such member."""


class NoInputError(EOFError):
    """The student's code asked for input."""


class Item(int):
    """A list's item, which can be counted to see whether the list lets go of it."""


class Sink(io.TextIOBase):
    """Takes the place of standard output and error, so that debug prints cost next to nothing."""

    encoding = "utf-8"

    def __init__(self, limit: int, overflow: Callable[[], None]) -> None:
        self.written = 0
        self.buffer = self
        self._limit = limit
        self._overflow = overflow

    def write(self, text: str) -> int:
        self.written += len(text)
        if self.written > self._limit:
            self._overflow()
        return len(text)

    def fileno(self) -> int:
        return 1

    def reconfigure(self, **options: object) -> None:
        """Accept what a real stream would."""

    def close(self) -> None:
        """Stay open for the next call."""


class Driver:
    """Holds the student's objects by number, and makes calls on them."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._root = settings["root"] + os.sep
        self._skip = {tuple(statement) for statement in settings["skip"]}
        self._requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.fdopen(os.dup(1), "wb")
        self._encode = json.JSONEncoder().encode
        self._objects: dict[int | None, Any] = {None: None}
        self._statements: list[tuple[str, int]] = []
        self._input_calls = 0
        self._counting = False
        self._sink = Sink(settings["output"], lambda: self._stop("output", sys._getframe()))
        self._importer = Importer(settings["root"], settings["closed"], self._run_statement)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr = self._sink
        vars(builtins).update(input=self._input, display=print)
        signal.signal(signal.SIGTERM, lambda _, frame: self._stop("time", frame))

    def serve(self) -> None:
        """Answer until the grader hangs up."""
        self._say("ready")
        pid = os.getpid()
        for request in self._requests:
            for number, target, name, args in json.loads(request):
                self._sink.written = self._input_calls = 0
                try:
                    subject = self._objects[target]
                    result = self._call(subject, name, [self._argument(arg) for arg in args])
                    reply = self._reply(number, subject, name, result)
                except BaseException as error:
                    reply = ("error", *self._describe(error))
                if name == "#drop":
                    self._objects[target] = None
                subject = result = None
                if os.getpid() != pid:  # the student's code forked
                    return
                self._say(*reply)
                if reply[0] == "error":
                    break

    def _say(self, *message: object) -> None:
        self._replies.write(b"\x1e%s\n" % self._encode(message).encode())
        self._replies.flush()

    def _argument(self, value: Any) -> Any:
        return self._objects[value["@"]] if type(value) is dict and "@" in value else value

    def _reply(self, number: int, subject: Any, name: str, result: Any) -> tuple[object, ...]:
        if name in ("#eq", "#ne", "#walk", "#map"):
            return "value", _plain(result)
        if name in _IN_PLACE and not _is_builtin(result):
            return "value", None  # keeping it would keep the list's nodes alive
        is_plain = result is None or type(result) in (int, str, bool) or name == "item"
        if not is_plain and name not in ("#load", "#list"):
            is_answer = name == "#new" and not isinstance(subject, type)
            is_plain = is_answer or isinstance(result, Item) or _is_builtin(result)
        self._objects[number] = None if isinstance(result, Item) else result
        if is_plain:
            return "value", _plain(result)
        return "object", type(result).__name__, result is subject

    def _call(self, subject: Any, name: str, args: list[Any]) -> Any:
        if name[0] != "#":
            if self._counting and name in _LIST_EDITS:
                args[-1] = Item(args[-1])
            return _invoke(subject, name, *args)
        match name:
            case "#text":
                return _text(subject)
            case "#new":
                return subject(*args)
            case "#moves":
                for tile in args[0]:
                    subject = _invoke(subject, "move", tile)
                return subject
            case "#load":
                return self._load(*args)
            case "#list":
                return args[0]
            case "#spoil":
                subject[0] = 99
            case "#null":
                return _null_like(subject)
            case "#is_null":
                return not subject
            case "#eq":
                return bool(subject == args[0])
            case "#ne":
                return bool(subject != args[0])
            case "#walk":
                return _walk(subject, *args)
            case "#live":
                self._counting = True
                gc.collect()
                return sum(type(thing) is Item for thing in gc.get_objects())
            case "#map":
                return [subject(_rows(tiles, args[0])) for tiles in args[1].split()]
        return None

    def _load(self, file: str, name: str) -> Any:
        module = self._importer.load(file)
        if not hasattr(module, name):
            raise MissingError(name)
        return getattr(module, name)

    def _run_statement(self, file: str, line: int, code: CodeType, names: dict[str, Any]) -> None:
        if (file, line) in self._skip:
            return
        self._statements.append((file, line))
        self._say("at", file, line)
        try:
            exec(code, names)
        except BaseException as error:
            self._say("trouble", *self._describe(error))
        self._statements.pop()
        if self._statements:
            self._say("at", *self._statements[-1])

    def _input(self, prompt: object = "") -> NoReturn:
        self._input_calls += 1
        if self._input_calls > _MAX_INPUT_CALLS:  # a loop is swallowing the error
            self._stop("input", sys._getframe())
        raise NoInputError("there is no input during grading")

    def _stop(self, reason: str, frame: FrameType | None) -> NoReturn:
        # Exit rather than raise: a bare `except:` would catch anything.
        while frame and not frame.f_code.co_filename.startswith(self._root):
            frame = frame.f_back
        place = (frame.f_code.co_filename, _line(frame)) if frame else ("", 0)
        os.write(
            self._replies.fileno(),
            b"\n\x1e%s\n" % self._encode(("stop", reason, "", *place)).encode(),
        )
        os._exit(1)

    def _describe(self, error: BaseException) -> tuple[str, str, str, int]:
        file, line = "", 0
        trace = error.__traceback__
        while trace:
            if trace.tb_frame.f_code.co_filename.startswith(self._root):
                file, line = trace.tb_frame.f_code.co_filename, trace.tb_lineno
            trace = trace.tb_next
        if isinstance(error, SyntaxError) and error.filename:
            return type(error).__name__, error.msg, error.filename, error.lineno or 1
        reasons: dict[type, str] = {
            MissingError: "missing",
            ForbiddenError: "forbidden",
            NoInputError: "input",
            SystemExit: "exit",
        }
        message = ""
        with suppress(Exception):
            message = str(error)[:1000].replace(self._root, "")
        return reasons.get(type(error), type(error).__name__), message, file, line


def _line(frame: FrameType) -> int:
    """The frame's line, or the one before it: the jump that closes a loop may have none."""
    lines = [line for start, _, line in frame.f_code.co_lines() if line and start <= frame.f_lasti]
    return frame.f_lineno or (lines[-1] if lines else frame.f_code.co_firstlineno)


def _invoke(subject: Any, name: str, *args: Any) -> Any:
    """Call a method in either spelling. An attribute serves for one with no arguments."""
    spelled = name
    if not hasattr(type(subject), name):
        first, *rest = name.split("_")
        spellings = (name, first + "".join(word.title() for word in rest), f"__{name}__")
        known = dir(subject)
        spelled = next((spelling for spelling in spellings if spelling in known), name)
        if spelled not in known and not hasattr(subject, name):
            if _is_builtin(subject):
                raise TypeError(f"the call before {name} returned {subject!r}, not an object")
            raise MissingError(f"{type(subject).__name__}.{name}")
    member = getattr(subject, spelled)
    return member(*args) if args or callable(member) else member


def _text(subject: Any) -> str:
    if subject is not None:
        for owner in type(subject).__mro__:
            for name in _TEXT_METHODS:
                if name in vars(owner) and owner.__module__ != "builtins":
                    others = (vars(base) for base in type(subject).__mro__[:-1])
                    if name == "__repr__" and any({*o} & {*_TEXT_METHODS[:3]} for o in others):
                        continue
                    text = getattr(subject, name)()
                    if not isinstance(text, str):
                        raise TypeError(f"{name} must return the text, but returned {text!r}")
                    return str(text)
    if _is_builtin(subject):
        return repr(subject)
    raise MissingError(f"{type(subject).__name__}.__str__")


def _is_builtin(value: Any) -> bool:
    return type(value).__module__ in ("builtins", "numpy", "collections")


def _plain(value: Any, depth: int = 0) -> Any:
    """A value as JSON can carry it."""
    if value is None or type(value) in (int, bool, float):
        return value if type(value) is not int or value.bit_length() < 1000 else "a huge integer"
    if isinstance(value, str):
        return str.__str__(value)[:_MAX_TEXT]
    if hasattr(type(value), "_member_map_") and isinstance(value.name, str):  # an enum's member
        return value.name
    if depth < 5:
        for method in ("to_rows", "tolist", "__index__"):
            if hasattr(type(value), method):
                return _plain(getattr(value, method)(), depth + 1)
        if hasattr(value, "__iter__") and not isinstance(value, dict | set | frozenset):
            items: Iterator[Any] = iter(value)
            return [_plain(item, depth + 1) for item in islice(items, _MAX_ITEMS)]
        if hasattr(type(value), "__float__"):
            return float(value)
    return f"<{type(value).__name__}>"


def _rows(tiles: str, size: int) -> list[list[int]]:
    numbers = [*bytes.fromhex(tiles)]
    return [numbers[start : start + size] for start in range(0, len(numbers), size)]


def _null_like(cursor: Any) -> Any:
    try:
        return type(cursor)()
    except TypeError:
        return type(cursor)(None)


def _walk(items: Any, way: str, count: int, null_test: str) -> list[Any]:
    def is_null() -> bool:
        if cursor is None or null_test == "count":
            return cursor is None
        if null_test == "plain":
            return not cursor
        null = _null_like(cursor)
        return bool(cursor == null) if null_test == "eq" else not cursor != null  # noqa: SIM202

    cursor = _invoke(items, "end" if way == "backward" else "begin")
    if way == "back_again":
        for _ in range(count - 1):
            _invoke(cursor, "advance")
    seen: list[Any] = []
    while len(seen) < count and not is_null():
        seen.append(_invoke(cursor, "item"))
        if null_test != "count" or len(seen) < count:
            _invoke(cursor, "advance" if way == "forward" else "retreat")
    return [seen, null_test != "count" and not is_null()]


def main() -> None:
    """Run the student's game, or serve calls."""
    settings = json.loads(sys.argv[2])
    sys.path += settings["libraries"]
    sys.argv = ["submission"]
    warnings.simplefilter("ignore")
    random.seed(0)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (settings["memory"], settings["memory"]))
    if "main" in settings:
        Importer(settings["root"], settings["closed"], None).run_main(settings["main"])
    else:
        Driver(settings).serve()
        os._exit(0)
