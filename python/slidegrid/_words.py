"""The names of goals and directions, as the core has them."""

from types import MappingProxyType

from slidegrid import _core

GOALS = tuple(_core.goal_names())
"""The goals that have names, the default first."""

DIRECTIONS = MappingProxyType({letter: word for letter, word, _ in _core.directions()})
"""Each direction's word by its letter, in the order L, R, U, D."""

OPPOSITES = MappingProxyType({letter: other for letter, _, other in _core.directions()})
"""The letter that undoes each letter."""
