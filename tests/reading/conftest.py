import pytest

from slidegrid import Puzzle


@pytest.fixture
def read(tmp_path):
    """Save text or bytes, and give every board in the file as `1 2/3 0 | 2 1/3 0`."""

    def load(content, cols=None):
        path = tmp_path / "board.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        boards = Puzzle.load_all(path, cols)
        return " | ".join("/".join(" ".join(map(str, r)) for r in b.to_rows()) for b in boards)

    return load
