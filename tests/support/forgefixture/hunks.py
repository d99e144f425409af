"""One file's part of a git diff, row by row."""

import re
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Row:
    text: str  # with its leading " ", "+" or "-"
    old: int  # on a side that lacks the row, the number of the next line
    new: int
    position: int  # rows below the file's first hunk header

    def line(self, side: str) -> int | None:
        if side == "old":
            return None if self.text[0] == "+" else self.old
        return None if self.text[0] == "-" else self.new


@dataclass(frozen=True)
class FileDiff:
    status: str  # git's letter: A, D, M, R or T
    old_path: str
    path: str
    blob: str
    patch: str  # from the first hunk header on; empty for binaries and pure renames

    @cached_property
    def hunks(self) -> list[list[Row]]:
        hunks: list[list[Row]] = []
        old = new = 0
        for position, text in enumerate(self.patch.split("\n")):
            if header := re.match(r"@@ -(\d+)\S* \+(\d+)", text):
                old, new = int(header[1]), int(header[2])
                hunks.append([])
            elif text.startswith((" ", "+", "-")):
                hunks[-1].append(Row(text, old, new, position))
                old += text[0] != "+"
                new += text[0] != "-"
        return hunks

    def count(self, sign: str) -> int:
        return self.patch.count(f"\n{sign}")

    def rows_up_to(self, side: str, line: int) -> list[Row]:
        """The hunk that shows the line, cut after it. Empty when none does."""
        for hunk in self.hunks:
            for index, row in enumerate(hunk):
                if row.line(side) == line:
                    return hunk[:index + 1]
        return []

    def carry(self, line: int) -> int | None:
        """Where an old line is on the new side, unless it was changed."""
        shift = 0
        for row in (row for hunk in self.hunks for row in hunk):
            if row.line("old") == line:
                return row.line("new")
            if row.old > line:
                break
            shift += {"+": 1, "-": -1, " ": 0}[row.text[0]]
        return line + shift


def hunk_text(rows: list[Row]) -> str:
    if not rows:
        return ""
    old, new = (sum(row.line(side) is not None for row in rows) for side in ("old", "new"))
    header = f"@@ -{rows[0].old},{old} +{rows[0].new},{new} @@"
    return "\n".join([header, *(row.text for row in rows)])
