import java.util.List;

class Grid2D {
    private final ImList<Integer> values;
    private final int cols;

    Grid2D(List<Integer> values, int cols) {
        this(new ImList<Integer>(values), cols);
    }

    Grid2D(int cols) {
        this(new ImList<Integer>(), cols);
    }

    private Grid2D(ImList<Integer> values, int cols) {
        this.values = values;
        this.cols = cols;
    }

    Grid2D add(int value) {
        return new Grid2D(values.add(value), cols);
    }

    int get(int row, int col) {
        return values.get(row * cols + col);
    }

    Grid2D set(int row, int col, int value) {
        return new Grid2D(values.set(row * cols + col, value), cols);
    }

    @Override
    public String toString() {
        String text = "";
        for (int at = 0; at < values.size(); at++) {
            text += (at == 0 ? "" : at % cols == 0 ? ";" : ",") + values.get(at);
        }
        return "{" + text + "}";
    }
}
