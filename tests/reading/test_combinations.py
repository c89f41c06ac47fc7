"""Random boards in random combinations of forms, whole and damaged."""

import os
import random
import re
from dataclasses import dataclass

import pytest

from slidegrid import BoardError, Puzzle

# Set this higher for a longer search.
ROUNDS = int(os.environ.get("READER_ROUNDS", "4000"))

SHAPES = [(r, c) for r in range(2, 6) for c in range(2, 6)] + [(2, 2), (3, 3), (4, 4), (2, 9)] * 2
TITLES = ["Q1", "HW 3", "Board {n}", "Homework 3, board {n}", "Mélange", "# {n} easy", "Start:"]
NOTES = ["Solved in 12 moves", "// the end", "# not solvable", "by Ann, 2024-03-01"]
TYPOS = ["{}a", "a{}", "lO", "l", "S", "q", "{}.5", "{}0", "1{}", "-{}0", "{}?", "_", "0", "?"]


def aligned(rows, justify=str.rjust):
    width = max(len(cell) for row in rows for cell in row)
    return [[justify(cell, width) for cell in row] for row in rows]


def lines(rows, between, before="", after=""):
    return "\n".join(before + between.join(row) + after for row in rows)


def indexed(rows, width):
    return [["", *map(str, range(width))], *([str(i), *row] for i, row in enumerate(rows))]


def markdown(rows):
    first, rest = lines(aligned(rows), " | ", "| ", " |").split("\n", 1)
    return f"{first}\n{'|---' * len(rows[0])}|\n{rest}"


def box(rows):
    rule = "+---" * len(rows[0]) + "+"
    return rule + "\n" + lines(aligned(rows), "|", "|", "|\n" + rule)


def nested(rows, brackets, between_cells, between_rows):
    start, end = brackets
    return start + between_rows.join(start + between_cells.join(r) + end for r in rows) + end


# Each takes the rows and the board's width. The first group can show an empty cell.
ROOMY = {
    "right": lambda rows, _: lines(aligned(rows), " "),
    "left": lambda rows, _: lines(aligned(rows, str.ljust), "  "),
    "trimmed": lambda rows, _: re.sub(r"(?m) +$", "", lines(aligned(rows), " ", "  ")),
    "commas": lambda rows, _: lines(rows, ","),
    "padded": lambda rows, _: lines(rows, ";", ";", ";;"),
    "tabs": lambda rows, _: lines(rows, "\t"),
    "quoted": lambda rows, _: lines(rows, '","', '"', '"'),
    "latex": lambda rows, _: lines(rows, " & ", "", r" \\ \hline"),
    "markdown": lambda rows, _: markdown(rows),
    "box": lambda rows, _: box(rows),
    "pandas csv": lambda rows, width: lines(indexed(rows, width), ","),
    "pandas print": lambda rows, width: lines(aligned(indexed(rows, width)), "  "),
}
TIGHT = {
    "spaces": lambda rows, _: lines(rows, " "),
    "double spaced": lambda rows, _: lines(rows, " ", "", "\n"),
    "commented": lambda rows, _: lines(rows, "\u00a0", "", " # row"),
    "slashes": lambda rows, _: "/".join(" ".join(row) for row in rows),
    "matlab": lambda rows, _: "A = [" + "; ".join(" ".join(row) for row in rows) + "];",
    "python": lambda rows, _: "board = " + nested(rows, "[]", ", ", ", "),
    "java": lambda rows, _: "int[][] b = " + nested(rows, "{}", ", ", ",\n  ") + ";",
    "numpy": lambda rows, _: nested(aligned(rows), "[]", " ", "\n "),
    "bracketed rows": lambda rows, _: lines(rows, ", ", "[", "]"),
    "tatham": lambda rows, width: f"{width}x{len(rows)}:" + ",".join(flat(rows)),
}
FLAT = {
    "flat": lambda rows, _: " ".join(flat(rows)),
    "tuple": lambda rows, _: "(" + ", ".join(flat(rows)) + ")",
    "labelled": lambda rows, _: "state: " + ",".join(flat(rows)),
    "column": lambda rows, _: "\n".join(flat(rows)),
}
DIGITS = {
    "digits": lambda rows, _: "".join(flat(rows)),
    "digit rows": lambda rows, _: lines(rows, ""),
    "digit slashes": lambda rows, _: "/".join("".join(row) for row in rows),
}


def flat(rows):
    return [cell for row in rows for cell in row]


@dataclass
class File:
    """Boards, and one way to write them."""

    boards: list
    form: str
    gap: str
    top: str
    title: str
    size: str
    between: str
    note: str
    cols: int | None

    def cells(self):
        return [[[str(t or self.gap) for t in row] for row in b.to_rows()] for b in self.boards]

    def text(self, cells):
        write = (ROOMY | TIGHT | FLAT | DIGITS)[self.form]
        parts = [
            self.title.format(n=n) + self.size + write(rows, self.boards[0].cols)
            for n, rows in enumerate(cells, 1)
        ]
        return self.top + self.between.join(parts) + self.note


def random_file(rng):
    rows, cols = rng.choice(SHAPES)
    cells, count = rows * cols, rng.choice([1, 1, 2, 3, 5])
    boards = [Puzzle.from_tiles(rng.sample(range(cells), cells), cols) for _ in range(count)]
    form = rng.choice([*ROOMY, *TIGHT, *FLAT, *(DIGITS if cells <= 9 else [])])
    gaps = ["0", "0", "_", "x", "-", "*", str(cells)]
    gaps += [] if form in DIGITS else [".", "-1", "__", "□"]
    gaps += [""] * 4 if form in ROOMY else []
    sizes = ["", "", "", f"{rows} {cols}\n", f"{rows}x{cols}\n", f"{cells - 1}\n"]
    sizes += [f"{rows}\n", f"size: {rows}\n"] if rows == cols else []
    is_flat = form in FLAT or form == "digits"
    # In a column, a bare size line is one more cell, and takes the place of a dropped tile.
    size = "" if form == "column" else rng.choice(sizes)
    # A count and a size line can also make a narrow board, which then wins: `1` over `2 3`.
    tops = ["", "", "\n", "Lab 2\n"] + [f"{count}\n"] * (form != "column" and cells > 6)
    return File(
        boards,
        form,
        gap=rng.choice(gaps),
        top=rng.choice(tops),
        title=rng.choice(["", rng.choice(TITLES) + "\n"]),
        size=size,
        between=rng.choice(["\n", "\n\n", "\n\n\n", "\n-----\n"]),
        note=rng.choice(["", "\n", "\n" + rng.choice(NOTES)]),
        cols=cols if is_flat and rows != cols else None,
    )


def load(rng, path, text, cols):
    text = text.replace("\n", rng.choice(["\n", "\r\n", "\r"]))
    encodings = ["utf-8", "utf-8-sig", "utf-16"] + ["cp1252"] * ("□" not in text)
    path.write_bytes(text.encode(rng.choice(encodings)))
    try:
        return Puzzle.load_all(path, cols)
    except BoardError as refusal:
        return refusal


def damage(rng, file):
    """The cells with one tile dropped, doubled or mistyped."""
    cells = file.cells()
    # A row whose only tile is dropped is an empty line, which nothing can tell from no row.
    row = rng.choice([row for row in rng.choice(cells) if len(row) - row.count("") > 1])
    index = rng.choice([index for index, cell in enumerate(row) if cell != file.gap])
    tile = row[index]
    other = str(rng.randrange(1, len(file.boards[0].tiles)))
    typo = rng.choice(TYPOS).format(tile)
    row[index : index + 1] = rng.choice([[], [""], [tile, tile], [other], [typo], [typo]])
    return cells


@pytest.mark.parametrize("seed", range(2))
def test_random_forms_read_back(seed, tmp_path):
    rng = random.Random(seed)
    for _ in range(ROUNDS):
        file = random_file(rng)
        text = file.text(file.cells())
        assert load(rng, tmp_path / "b.txt", text, file.cols) == file.boards, text


@pytest.mark.parametrize("seed", range(2))
def test_damage_never_gives_another_board(seed, tmp_path):
    rng = random.Random(seed)
    refused = 0
    for _ in range(ROUNDS):
        file = random_file(rng)
        text = file.text(damage(rng, file))
        result = load(rng, tmp_path / "b.txt", text, file.cols)
        if isinstance(result, BoardError):
            refused += 1
            assert re.search(r"line \d+", str(result)), text
        else:
            assert result == file.boards, text
    assert refused > 0.8 * ROUNDS


@pytest.mark.parametrize("title", ["", "Board {n}\n", "Board {n}: "])
@pytest.mark.parametrize(
    "form", ["flat", "tuple", "commas", "slashes", "python", "java", "numpy", *DIGITS]
)
def test_no_slip_loses_a_small_board(form, title):
    write = (ROOMY | TIGHT | FLAT | DIGITS)[form]
    whole, other = write([["3", "2"], ["0", "1"]], 2), write([["1", "0"], ["3", "2"]], 2)
    slips = {
        whole[:at] + typed + whole[at + dropped :]
        for at in range(len(whole))
        for dropped in [0, 1]
        for typed in ["", *"0 14.,:)x"]
    }
    for slip in slips:
        for pair in [slip, other], [other, slip]:
            text = "\n\n".join(title.format(n=n) + board for n, board in enumerate(pair, 1))
            with pytest.raises(BoardError):
                # Two boards are refused here too, so only the loss of one would pass.
                Puzzle.parse(text)
