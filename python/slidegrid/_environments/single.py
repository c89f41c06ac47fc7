"""The environment with one board."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from slidegrid import _core, _pieces
from slidegrid._core import Puzzle
from slidegrid._environments import episodes


class SlidingPuzzleEnv(gymnasium.Env[_pieces.Integers, Any]):
    """A sliding puzzle. An action is a tile's way, 0 to 3 for L, R, U, D, and each costs 1."""

    metadata = episodes.METADATA

    def __init__(
        self,
        rows: SupportsIndex = 3,
        cols: SupportsIndex | None = None,
        distance: SupportsIndex | None = None,
        goal: str | Puzzle = "gap-last",
        render_mode: str | None = None,
    ) -> None:
        self._episodes = episodes.Episodes(rows, cols, distance, goal, render_mode)
        # Gymnasium 1.1's SyncVectorEnv writes to it.
        self.metadata = dict(episodes.METADATA)
        self.render_mode = render_mode
        self.observation_space = self._episodes.observation_space()
        self.action_space = gymnasium.spaces.Discrete(4)
        self._puzzle: Puzzle | None = None
        self._next_seed = np.zeros(1, np.uint64)
        self._seeded_with: np.random.Generator | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_pieces.Integers, dict[str, Any]]:
        """Start an episode. A seed decides this one and all that follow, in every release."""
        episodes.check_options(options)
        if seed is not None:
            self._next_seed[0] = seed = episodes.check_seed(seed)
            super().reset(seed=seed)
        elif self.np_random is not self._seeded_with:
            self._next_seed = episodes.draw_seeds(self.np_random, 1)
        self._seeded_with = self.np_random
        board = self._episodes.start(self._next_seed)[0]
        self._puzzle = Puzzle.from_rows(board.tolist())
        return board, {"action_mask": _core.legal_ways(self._puzzle)}

    def step(self, action: Any) -> tuple[_pieces.Integers, float, bool, bool, dict[str, Any]]:
        """Slide a tile. If none can go that way, the board stays, at the same cost."""
        way = "LRUD"[_pieces.integer(action, "action", 0, 3, "L, R, U, D")]
        puzzle = self._puzzle = self._current("step").slide(way)
        board = np.asarray(puzzle).astype(self._episodes.tile_type)
        info = {"action_mask": _core.legal_ways(puzzle)}
        return board, episodes.REWARD, puzzle == self._episodes.goal, False, info

    def render(self) -> Any:
        """The board as text or as pixels, or None without a `render_mode`."""
        return self._episodes.render(self._current("render")) if self.render_mode else None

    def _current(self, call: str) -> Puzzle:
        if self._puzzle is None:
            raise ResetNeeded(f"call reset before {call}")
        return self._puzzle
