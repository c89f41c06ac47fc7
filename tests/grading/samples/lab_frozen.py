from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import NamedTuple


class Cells(NamedTuple):
    values: tuple[int, ...]
    cols: int


class Grid2D:
    def __init__(self, *args):
        print("making", args)
        self._cells = Cells((), args[0]) if len(args) == 1 else Cells(tuple(args[0]), args[1])

    def add(self, value):
        return Grid2D((*self._cells.values, value), self._cells.cols)

    def get(self, row, col):
        return self._cells.values[row * self._cells.cols + col]

    def set(self, row, col, value):
        values, cols = self._cells
        at = row * cols + col
        return Grid2D((*values[:at], value, *values[at + 1 :]), cols)

    def toString(self):
        values, cols = self._cells
        marks = ("" if at == 0 else "," if at % cols else ";" for at in range(len(values)))
        return "{" + "".join(f"{m}{value}" for m, value in zip(marks, values, strict=True)) + "}"


@dataclass(frozen=True)
class Puzzle:
    n: int
    grid: Grid2D | None = None

    def cells(self):
        grid = self.grid or Grid2D([*range(1, self.n**2), -1], self.n)
        return grid, {grid.get(r, c): (r, c) for r in range(self.n) for c in range(self.n)}

    def move(self, tile):
        grid, places = self.cells()
        print("moving", tile, places[tile], file=sys.stderr)
        (row, col), gap = places[tile], places[-1]
        if gap in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            return Puzzle(self.n, grid.set(row, col, -1).set(*gap, tile))
        return self

    def isSolved(self):
        return self.toString() == Puzzle(self.n).toString()

    def toString(self):
        text = ""
        for tile, (_, col) in self.cells()[1].items():
            text += ("" if col else "\n") + str("." if tile < 0 else tile).rjust(4)
        return text + "\n"


if __name__ == "__main__":
    print(Puzzle(int(input("size? "))).toString())
