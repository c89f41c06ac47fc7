"""slidegrid's exceptions. The extension imports this module, so it imports nothing."""


class BoardError(ValueError):
    """Tiles or text that are not a board, or could be two different boards."""


class IllegalMoveError(ValueError):
    """A move in `Puzzle.apply` that cannot be made."""


class CursorError(ValueError):
    """A cursor that is null, whose node is gone, or that belongs to another list."""
