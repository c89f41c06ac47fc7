"""A solver's answer, in any of its forms, as tile numbers."""

import re
from typing import Any

from slidegrid import Puzzle
from slidegrid.grading import Mistake, clip
from slidegrid.grading.boards import DIRECTIONS, OPPOSITES

_WORD = re.compile("|".join([*DIRECTIONS.values(), *DIRECTIONS]).lower())
_ONLY_WORDS = re.compile(rf"[\W_]*(?:(?:{_WORD.pattern})[\W_]*)*")


def read_answer(answer: Any, start: Puzzle, of: str, turned: str = "") -> list[int]:
    """The tiles that an answer moves, with the letters in `turned` taken for their opposites.

    Raises a `Mistake` if it cannot be followed.
    """
    if isinstance(answer, str):
        is_numbers = re.fullmatch(r"[\d\s,]*\d[\d\s,]*", answer)
        answer = [*map(int, re.findall(r"\d{1,9}", answer))] if is_numbers else [answer]
    if isinstance(answer, list):
        if all(isinstance(step, str) for step in answer):
            text = " ".join(answer).lower()
            if _ONLY_WORDS.fullmatch(text):
                letters = (word[0] for word in _WORD.findall(text))
                ways = [OPPOSITES[c.upper()] if c in turned else c for c in letters]
                return _follow(start, ways, of)
        if all(type(step) is int for step in answer):
            return _follow(start, answer, of)
        if boards := _read_boards(answer, start):
            return _between(start, boards)
    raise Mistake(
        "The answer is not tile numbers, directions or boards.",
        detail=f"It is {clip(repr(answer), 1)}",
    )


def _read_boards(answer: Any, like: Puzzle) -> list[Puzzle]:
    """An answer as boards, nested or flat, or nothing if it is not that."""
    try:
        return [
            Puzzle.from_rows(step)
            if isinstance(step[0], list)
            else Puzzle.from_tiles(step, like.cols)
            for step in answer
        ]
    except (TypeError, ValueError, IndexError):
        return []


def _follow(board: Puzzle, moves: list[Any], of: Any) -> list[int]:
    tiles = []
    for number, move in enumerate(moves, 1):
        if isinstance(move, str):
            after = board.slide(move, of=of)
        else:
            after = board.move(move) if move in board.legal_moves() else board
        if after is board:
            what = move.upper() if isinstance(move, str) else f"tile {move}"
            raise _illegal(f"Move {number}, {what}, cannot be made on {one_line(board)}.")
        tiles.append(after[board.gap])
        board = after
    return tiles


def _between(board: Puzzle, boards: list[Puzzle]) -> list[int]:
    tiles = []
    for after in boards[1:] if boards[0] == board else boards:
        if after not in board.neighbors():
            raise _illegal(f"No one move leads from {one_line(board)} to {one_line(after)}.")
        tiles.append(after[board.gap])
        board = after
    return tiles


def _illegal(detail: str) -> Mistake:
    return Mistake("The answer has a move that cannot be made.", detail=detail)


def one_line(board: Puzzle) -> str:
    """A board as `1 2/3 0`."""
    return "/".join(" ".join(map(str, row)) for row in board.to_rows())
