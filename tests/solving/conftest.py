import random

import pytest


@pytest.fixture(scope="session")
def wander():
    """Give the board after random moves, none of which undoes the one before."""

    def walk(board, moves, seed):
        choose, tile = random.Random(seed).choice, None
        for _ in range(moves):
            tile = choose([other for other in board.legal_moves() if other != tile])
            board = board.move(tile)
        return board

    return walk
