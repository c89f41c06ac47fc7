"""A Gymnasium environment. It needs the extra `env`.

    gymnasium.make("slidegrid.env:SlidingPuzzle-v0", rows=3, distance=None, goal="gap-last")

`gymnasium.make_vec` takes the same, and gives a native vector environment.
"""

from slidegrid._extras import require

require(__name__, "env", "gymnasium", "numpy")

import gymnasium

from slidegrid._environments import episodes

__all__: list[str] = []

gymnasium.register(
    "SlidingPuzzle-v0",
    entry_point="slidegrid._environments.single:SlidingPuzzleEnv",
    vector_entry_point="slidegrid._environments.vector:SlidingPuzzleVectorEnv",
    max_episode_steps=episodes.TIME_LIMIT,
)
