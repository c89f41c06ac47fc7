"""One game: its moves so far, and its hints."""

from slidegrid._core import Puzzle
from slidegrid._hints import Guide
from slidegrid.notebook._widget import count_moves

# A hint holds up the kernel, so it gets little time.
_HINT_SECONDS = 1.5

_WORDS = {"L": "left", "R": "right", "U": "up", "D": "down"}

UNSOLVABLE = "This board cannot reach the goal. Shuffle for one that can."


class Game:
    """A board being played from `start` toward `goal`."""

    def __init__(self, start: Puzzle, goal: Puzzle) -> None:
        self.start = self.board = start
        self.goal = goal
        self.solvable = start.is_solvable(goal=goal)
        self.moves: list[int] = []
        self._guide = Guide(goal, _HINT_SECONDS)

    @property
    def won(self) -> bool:
        """Whether the player has brought the board to the goal."""
        return bool(self.moves) and self.board == self.goal

    def move(self, tile: int) -> bool:
        """Slide a tile, and say whether it was beside the gap."""
        if tile not in self.board.legal_moves():
            return False
        self.board = self.board.move(tile)
        self.moves.append(tile)
        return True

    def slide(self, direction: str) -> None:
        """Slide a tile that way, if one can go."""
        self.move(self.board[self.board.slide(direction).gap])

    def undo(self) -> None:
        """Take back the last move, if there is one."""
        if self.moves:
            self.board = self.board.move(self.moves.pop())

    def hint(self) -> tuple[int | None, str]:
        """The tile to slide next, if there is one, and what to tell the player."""
        if not self.solvable:
            return None, UNSOLVABLE
        try:
            move = self._guide.hint(self.board)
        except ValueError as error:
            return None, f"No hint: {error}."
        if move is None:
            return None, "This board is already solved."
        letter, tile = move
        bound, left = "" if self._guide.optimal else "At most ", count_moves(self._guide.moves_left)
        return tile, f"Slide {tile} {_WORDS[letter]}. {bound}{left} to go."
