"""What both forms of the environment share: their options, starts and pictures."""

from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from slidegrid import _core, _jobs, _pieces
from slidegrid._core import Puzzle
from slidegrid._progress import Reporter

TIME_LIMIT = 500
REWARD = -1.0
METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}


class Episodes:
    """The goal of an environment's episodes, and how they start and look."""

    def __init__(
        self,
        rows: SupportsIndex,
        cols: SupportsIndex | None,
        distance: SupportsIndex | None,
        goal: str | Puzzle,
        render_mode: str | None,
    ) -> None:
        if render_mode not in (None, *METADATA["render_modes"]):
            raise ValueError(
                f'render_mode must be "ansi", "rgb_array" or None, got {render_mode!r}'
            )
        self.goal = Puzzle(rows, cols, goal=goal)
        self.tile_type = _pieces.tile_type(self.goal)
        self._distance = distance
        self._render_mode = render_mode
        if distance is not None:
            # A distance that is out of reach is refused now, and any tables are built.
            self.start(np.zeros(1, np.uint64))

    def observation_space(self) -> spaces.Space[Any]:
        rows, cols = self.goal.rows, self.goal.cols
        return spaces.Box(0, rows * cols - 1, (rows, cols), self.tile_type.type)

    def start(self, seeds: NDArray[np.uint64]) -> _pieces.Integers:
        """A first board for each seed. The seeds become those of the episodes after."""
        boards = _pieces.allocate_boards(len(seeds), self.goal)
        for piece in _pieces.pieces(boards):
            if self._distance is None:
                _core.start_uniformly(boards[piece], self.goal, seeds[piece])
                continue
            job = _core.start_at(self.goal, self._distance, seeds[piece])
            with Reporter(None, len(seeds[piece])) as tick:
                tiles, seeds[piece] = _jobs.run(job, tick)
            boards[piece] = tiles.reshape(boards[piece].shape)
        return boards

    def render(self, board: Puzzle) -> Any:
        if self._render_mode == "ansi":
            return f"{board}\n"
        return _core.board_pixels(board, self.goal)


def check_seed(seed: Any, what: str = "seed") -> int:
    return _pieces.integer(seed, what, 0, 2**64 - 1)


def draw_seeds(generator: np.random.Generator, count: int) -> NDArray[np.uint64]:
    return generator.integers(2**64, size=count, dtype=np.uint64)


def check_options(options: Any, *known: str) -> None:
    """Refuse what would otherwise be ignored, such as a board to start from."""
    if options is None:
        return
    if not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict or None, got {type(options).__name__}")
    for name in options:
        if name not in known:
            takes = f"only the option {known[0]!r}" if known else "no options"
            raise ValueError(f"reset takes {takes}, got {name!r}")
