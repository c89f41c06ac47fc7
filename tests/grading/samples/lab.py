class Grid2D:
    def __init__(self, values, cols=None):
        if cols is None:
            values, cols = [], values
        self.values = list(values)
        self.cols = cols

    def add(self, value):
        return Grid2D([*self.values, value], self.cols)

    def get(self, row, col):
        return self.values[row * self.cols + col]

    def set(self, row, col, value):
        values = list(self.values)
        values[row * self.cols + col] = value
        return Grid2D(values, self.cols)

    def __str__(self):
        starts = range(0, len(self.values), self.cols)
        rows = [",".join(map(str, self.values[at : at + self.cols])) for at in starts]
        return "{" + ";".join(rows) + "}"


class Puzzle:
    def __init__(self, n, tiles=None):
        self.n = n
        self.tiles = tiles or [*range(1, n * n), 0]

    def move(self, tile):
        n = self.n
        here, gap = self.tiles.index(tile), self.tiles.index(0)
        rows, cols = abs(here // n - gap // n), abs(here % n - gap % n)
        if rows + cols != 1:
            return self
        tiles = list(self.tiles)
        tiles[here], tiles[gap] = 0, tile
        return Puzzle(n, tiles)

    def is_solved(self):
        return self.tiles == [*range(1, self.n * self.n), 0]

    def __str__(self):
        cells = [f"{tile or '.':>4}" for tile in self.tiles]
        return "\n".join("".join(cells[at : at + self.n]) for at in range(0, len(cells), self.n))
