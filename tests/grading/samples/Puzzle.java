class Puzzle {
    private final Grid2D grid;
    private final int n;

    Puzzle(int n) {
        Grid2D tiles = new Grid2D(n);
        for (int tile = 1; tile < n * n; tile++) {
            tiles = tiles.add(tile);
        }
        this.grid = tiles.add(0);
        this.n = n;
    }

    private Puzzle(Grid2D grid, int n) {
        this.grid = grid;
        this.n = n;
    }

    private int at(int cell) {
        return grid.get(cell / n, cell % n);
    }

    private int find(int tile) {
        int cell = 0;
        while (at(cell) != tile) {
            cell++;
        }
        return cell;
    }

    Puzzle move(int tile) {
        int here = find(tile);
        int gap = find(0);
        if (Math.abs(here / n - gap / n) + Math.abs(here % n - gap % n) != 1) {
            return this;
        }
        return new Puzzle(grid.set(here / n, here % n, 0).set(gap / n, gap % n, tile), n);
    }

    boolean isSolved() {
        for (int cell = 0; cell < n * n - 1; cell++) {
            if (at(cell) != cell + 1) {
                return false;
            }
        }
        return true;
    }

    @Override
    public String toString() {
        String text = "";
        for (int cell = 0; cell < n * n; cell++) {
            text += cell % n == 0 ? "\n" : "";
            text += String.format("%4s", at(cell) == 0 ? "." : at(cell));
        }
        return text;
    }
}
