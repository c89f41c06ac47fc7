import heapq

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
STEPS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}


def manhattan(tiles):
    homes = ((cell, GOAL.index(tile)) for cell, tile in enumerate(tiles) if tile)
    return sum(abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3) for cell, home in homes)


def heuristic(rows):
    return manhattan([tile for row in rows for tile in row])


def parity(tiles):
    tiles = [tile for tile in tiles if tile]
    return sum(a > b for at, a in enumerate(tiles) for b in tiles[at:]) % 2


def solve(rows):
    start = tuple(tile for row in rows for tile in row)
    if parity(start) != parity(GOAL):
        return None
    queue, done = [(0, start, [])], set()
    while True:
        _, tiles, path = heapq.heappop(queue)
        if tiles == GOAL:
            return path
        if tiles in done:
            continue
        done.add(tiles)
        gap = tiles.index(0)
        for word, (down, across) in STEPS.items():
            if 0 <= gap // 3 + down < 3 and 0 <= gap % 3 + across < 3:
                tile = tiles[gap + 3 * down + across]
                after = tuple({0: tile, tile: 0}.get(each, each) for each in tiles)
                heapq.heappush(queue, (len(path) + 1 + manhattan(after), after, [*path, word]))
