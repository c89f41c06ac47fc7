"""The boards in a game's log, and on its screen."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from slidegrid import Puzzle
from slidegrid.grading.boards import find_boards

Cells = tuple[int, ...]
"""A board as it was logged, row after row. It may be no proper board."""

_ESCAPE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_PROMPT = re.compile("tile to move", re.I)


def logged(log: str, size: int) -> list[Cells]:
    """Boards with a line a row, or all on one line as in 2014's `main`."""
    boards: list[Cells] = []
    cells: list[int] = []
    # A move changes one or two rows, so nearly every line has been seen before.
    read = cache(lambda line: [*map(int, re.findall(r"-?\d{1,12}", line))])
    for numbers in map(read, log.split("\n")):
        if len(numbers) in (size, size * size):
            cells += numbers
        if len(cells) >= size * size:
            boards.append((*cells[-size * size :],))
            cells = []
    return boards


def drawn(screen: str, size: int) -> list[Cells]:
    """The last board before each prompt, for a game that keeps no log."""
    parts = _PROMPT.split(screen)
    found = [find_boards(part, size, size) for part in parts]
    boards = found[0] if len(parts) == 1 else [each[-1] for each in found if each]
    rows = (board.to_rows() if isinstance(board, Puzzle) else board for board in boards)
    return [tuple(cell for row in each for cell in row) for each in rows]


def first_undrawn(screen: str, boards: Sequence[Puzzle], gap: int) -> int | None:
    """The index of the first of these boards that the screen does not show, in its turn."""
    size = boards[0].rows
    read: Iterator[object] = (b for p in _PROMPT.split(screen) for b in find_boards(p, size, size))
    by_layout = next((at for at, board in enumerate(boards) if board not in read), None)
    if by_layout is None:
        return None
    # Any other form will do, if it has the tiles in order and changes when the gap moves.
    text, start, before = _ESCAPE.sub("", screen), 0, ""
    for at, board in enumerate(boards):
        cells = [f"0*{tile}" if tile else f"(?:0+|{abs(gap)})?" for tile in board.tiles]
        for row in range(1, size):  # which may have its number in front
            cells[row * size] = rf"(?:(?<!\d)[{row}{row + 1}]\D{{1,20}})?{cells[row * size]}"
        found = re.compile(r"\D{0,400}?".join(cells)).search(text, start)
        if not found or found[0] == before:
            return max(at, by_layout)
        start, before = found.end(), found[0]
    return None


def last_screen(screen: str) -> str:
    """What a player sees at the last prompt."""
    parts = _PROMPT.split(screen)
    shown = parts[-2] if len(parts) > 1 else screen
    return _ESCAPE.sub("", shown.rpartition("\x1b[2J")[2].removeprefix(":")).strip("\n")


def picture(cells: Sequence[int], size: int) -> str:
    """A board for feedback, with `_` for 0."""
    words = [f"{cell or '_':>2}" for cell in cells]
    return "\n".join(" ".join(words[at : at + size]) for at in range(0, len(words), size))
