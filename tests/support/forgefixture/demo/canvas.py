"""Just enough drawing to make smooth PNG files without a library."""

import math
import struct
import zlib


class Canvas:
    """Colours are written "#rrggbb"."""

    def __init__(self, width: int, height: int, background: str) -> None:
        self._width = width
        self._height = height
        self._rows = [bytearray.fromhex(background[1:]) * width for _ in range(height)]

    def box(self, left: int, top: int, width: int, height: int, radius: float, colour: str) -> None:
        """A filled rectangle with rounded corners."""
        paint = bytes.fromhex(colour[1:])
        for y in range(max(top, 0), min(top + height, self._height)):
            row = self._rows[y]
            beyond_y = max(abs(y + 0.5 - top - height / 2) - height / 2 + radius, 0)
            for x in range(max(left, 0), min(left + width, self._width)):
                beyond_x = max(abs(x + 0.5 - left - width / 2) - width / 2 + radius, 0)
                cover = min(max(radius + 0.5 - math.hypot(beyond_x, beyond_y), 0), 1)
                for index, value in enumerate(paint, 3 * x):
                    row[index] += round((value - row[index]) * cover)

    def disc(self, x: int, y: int, radius: int, colour: str) -> None:
        self.box(x - radius, y - radius, 2 * radius, 2 * radius, radius, colour)

    def png(self) -> bytes:
        header = struct.pack(">IIBBBBB", self._width, self._height, 8, 2, 0, 0, 0)  # 8-bit RGB
        pixels = zlib.compress(b"".join(b"\0" + row for row in self._rows))
        chunks = [_chunk(b"IHDR", header), _chunk(b"IDAT", pixels), _chunk(b"IEND", b"")]
        return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
