"""The terminal itself: its keys, mouse and signals, through prompt_toolkit."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth, create_output
from prompt_toolkit.styles import Style
from prompt_toolkit.utils import is_dumb_terminal

from slidegrid._core import Puzzle
from slidegrid._terminal import tiles
from slidegrid._terminal.screen import Command, Screen
from slidegrid._terminal.sitting import Sitting
from slidegrid._words import DIRECTIONS

_CLICK = (MouseEventType.MOUSE_DOWN, MouseButton.LEFT)
_SYMBOLS = "←↑↓→✓★·…┌┐└┘─│▀▄"
_ASCII = str.maketrans(_SYMBOLS, "<^v>**..++++-|  ")


def play(deals: Iterator[Puzzle]) -> int:
    """Play these boards full-screen, and return the exit status."""
    with ThreadPoolExecutor(1) as searches:
        sitting = Sitting(deals, searches)
        if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()) or is_dumb_terminal():
            raise ValueError(
                "--keys needs a terminal that can move its cursor, as both input and output;"
                " without --keys, the game reads and prints plain lines"
            )
        return _Terminal(sitting).run()


class _Terminal(UIControl):
    """Shows a sitting, and passes it the keys and clicks."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._commands = [
            Command(("z", "u", "backspace"), "Undo", sitting.undo),
            Command(("h", "?"), "Hint", sitting.hint),
            Command(("r",), "Reset", sitting.reset),
            Command(("n",), "New board", sitting.deal),
            Command(("q",), "Quit", partial(self._leave, 0)),
        ]
        self._ascii = _SYMBOLS.encode(sys.stdout.encoding, "replace").count(b"?") > 0
        output = create_output()
        depth = output.get_default_color_depth()  # which is one bit under NO_COLOR
        if depth == ColorDepth.DEFAULT and os.environ.get("COLORTERM") in ("truecolor", "24bit"):
            depth = ColorDepth.TRUE_COLOR
        # In sixteen colours, outlines are clearer than the nearest to the palette.
        self._colour = depth in (ColorDepth.DEFAULT, ColorDepth.TRUE_COLOR) and not self._ascii
        styles = tiles.styles(depth == ColorDepth.TRUE_COLOR) if self._colour else tiles.MONOCHROME
        self._app: Application[int] = Application(
            Layout(Window(self, style="class:card", always_hide_cursor=True, char=" ")),
            Style.from_dict(styles),
            include_default_pygments_style=False,
            key_bindings=self._key_bindings(),
            full_screen=True,
            color_depth=depth,
            mouse_support=True,
            refresh_interval=0.25,
            output=output,
        )

    def run(self) -> int:
        """Run until the player leaves. However that is, the terminal is put back as it was."""
        try:
            return self._app.run(self._catch_endings, set_exception_handler=False)
        except EOFError:
            return 0

    def create_content(self, width: int, height: int) -> UIContent:
        table = _ASCII if self._ascii else {}
        lines: list[StyleAndTextTuples] = [
            [(fragment.style, fragment.text.translate(table)) for fragment in line]
            for line in self._screen(width, height).lines()
        ]
        return UIContent(lines.__getitem__, len(lines), show_cursor=False)

    def mouse_handler(self, mouse_event: MouseEvent) -> object:
        if (mouse_event.event_type, mouse_event.button) != _CLICK:
            return NotImplemented
        # Laid out afresh, since quick clicks may come with no drawing between them.
        column = mouse_event.position.x
        for line in self._screen_now().lines()[mouse_event.position.y :][:1]:
            for fragment in line:
                if fragment.action and 0 <= column < len(fragment.text):
                    fragment.action()
                column -= len(fragment.text)
        return None

    def _screen(self, width: int, height: int) -> Screen:
        return Screen(self._sitting, self._commands, width, height, self._colour)

    def _screen_now(self) -> Screen:
        size = self._app.output.get_size()
        return self._screen(size.columns, size.rows)

    def _key_bindings(self) -> KeyBindings:
        bindings = KeyBindings()

        def bind(key: str, action: Callable[[], None], *, unseen: bool = False) -> None:
            # Unless `unseen`, a key does nothing to a board that the player cannot see.
            for case in {key, key.upper()} if len(key) == 1 else {key}:
                bindings.add(case)(
                    lambda _: action() if unseen or self._screen_now().fits else None
                )

        for way in DIRECTIONS.values():  # which are also the arrow keys' names
            bind(way, partial(self._sitting.slide, way))
        for command in self._commands:
            for key in command.keys:
                bind(key, command.action, unseen=key == "q")
        for key, status in [("c-d", 0), ("c-c", 130), ("<sigint>", 130)]:
            bind(key, partial(self._leave, status), unseen=True)
        bind("c-z", lambda: self._app.suspend_to_background(), unseen=True)
        bind("c-l", lambda: self._app.renderer.clear(), unseen=True)
        return bindings

    def _catch_endings(self) -> None:
        """Let a signal or a fault end the application in order, as Q does."""
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(
            lambda _, fault: self._leave(fault.get("exception") or RuntimeError(fault["message"]))
        )
        if sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
                loop.add_signal_handler(number, self._leave, 128 + number)

    def _leave(self, outcome: int | BaseException) -> None:
        if not self._app.is_running or self._app.is_done:
            return
        if isinstance(outcome, int):
            self._app.exit(result=outcome)
        else:
            self._app.exit(exception=outcome)
