"""Where a line comment may be put, and where it is after a push."""

from collections.abc import Mapping
from typing import Any

from ..hunks import FileDiff, hunk_text
from .model import Pull, Span, Thread
from .refusals import Invalid

SIDE_NAMES = {"old": "LEFT", "new": "RIGHT"}
_LARGEST_DIFF, _LONGEST_DIFF = 500 * 1024, 20_000
_SIDES = {name: side for side, name in SIDE_NAMES.items()}


def new_thread(pull: Pull, commit: str, comment: Mapping[str, Any]) -> Thread:
    """`comment` has the keys of the REST API."""
    if commit not in pull.known_commits:
        raise Invalid("The commitOID is not part of the pull request")
    base = pull.git.merge_base(pull.base, commit)
    file = pull.git.file(base, commit, comment["path"])
    if not file:
        raise Invalid("Path could not be resolved")
    if len(file.patch.encode()) > _LARGEST_DIFF or file.patch.count("\n") > _LONGEST_DIFF:
        raise Invalid("Path diff too large")
    side, line = _end(file, comment)
    start_side, start = side, line
    if "start_line" in comment or "start_side" in comment:
        start_side, start = _side(comment.get("start_side")), comment.get("start_line", 0)
        if (start_side, start) == (side, line):
            raise Invalid("The start line must precede the end line")
    span = _span(file, base, commit, (start_side, start), (side, line))
    thread = Thread(file.path, hunk_text(file.rows_up_to(side, line)), span, span)
    follow(pull, thread)
    return thread


def new_file_thread(pull: Pull, commit: str, path: str) -> Thread | None:
    base = pull.git.merge_base(pull.base, commit)
    span = Span(base, commit, "new", 1, "new", 1, 0)
    return Thread(path, "", span, span) if pull.git.file(base, commit, path) else None


def follow(pull: Pull, thread: Thread) -> None:
    """A thread moves with its lines, and is outdated once they change or leave the diff."""
    thread.current = None
    was = thread.original
    file = pull.git.file(pull.merge_base, pull.head, thread.path)
    if not file:
        return
    if was.is_file:
        thread.current = was
        return

    def carried(side: str, line: int) -> tuple[str, int]:
        assert file
        change = (pull.git.file(was.base, pull.merge_base, file.old_path) if side == "old"
                  else pull.git.file(was.commit, pull.head, file.path))
        return side, (change.carry(line) or 0) if change else line

    start, end = carried(was.start_side, was.start), carried(was.side, was.line)
    if was.start_side == was.side and any(
            carried(was.side, was.start + offset)[1] != start[1] + offset
            for offset in range(was.line - was.start + 1)):
        return
    try:
        thread.current = _span(file, pull.merge_base, pull.head, start, end)
    except Invalid:
        return


def _side(name: str | None) -> str:
    if name not in _SIDES:
        raise Invalid("A side must be LEFT or RIGHT")
    return _SIDES[name]


def _end(file: FileDiff, comment: Mapping[str, Any]) -> tuple[str, int]:
    if "position" not in comment:
        return _side(comment.get("side", "RIGHT")), comment.get("line", 0)
    for row in (row for hunk in file.hunks for row in hunk):
        if row.position == comment["position"] and "line" not in comment:
            return ("old", row.old) if row.text[0] == "-" else ("new", row.new)
    raise Invalid("Position could not be resolved")


def _span(file: FileDiff, base: str, commit: str, start: tuple[str, int],
          end: tuple[str, int]) -> Span:
    to_start, to_end = file.rows_up_to(*start), file.rows_up_to(*end)
    if not to_start or not to_end:
        raise Invalid("Line could not be resolved")
    if to_start[0] != to_end[0]:
        raise Invalid("The start line must be part of the same hunk as the line")
    if len(to_start) > len(to_end):
        raise Invalid("The start line must precede the end line")
    return Span(base, commit, *start, *end, to_end[-1].position)
