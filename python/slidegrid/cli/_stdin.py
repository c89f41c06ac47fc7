"""Standard input as the dialogue reads it."""

import codecs
import io
from typing import cast

_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class DecodedInput(io.TextIOWrapper):
    """Lines in the encoding that a byte order mark names, as in a file, or else in the stream's.

    The mark is looked for at the first read, since a player waits for the prompt.
    """

    def __init__(self, stream: io.TextIOWrapper) -> None:
        encoding = stream.encoding
        # Bytes that are not text are a wrong answer like any other, and CR ends a line.
        super().__init__(stream.detach(), encoding, "surrogateescape", newline=None)
        self._has_begun = False

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        if not self._has_begun:
            self._has_begun = True
            start = cast(io.BufferedReader, self.buffer).peek()
            for mark, encoding in _MARKS.items():
                if start.startswith(mark):
                    self.reconfigure(encoding=encoding, errors="replace")
        return super().readline(size)
