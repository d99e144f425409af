"""Where Forgejo stores a line comment. Gitea keeps the number that was sent."""

from dataclasses import dataclass, replace
from typing import Any

from ..failure import FixtureError
from ..hunks import hunk_text
from ..oracle import Place, plain_place
from .tables import Pull, StoredComment, Tables

_CONTEXT_ROWS = 4


@dataclass(frozen=True)
class Anchor:
    commit: str
    line: int  # the first line, in `commit`; negative on the old side
    extra: int
    hunk: str


def excerpt(pull: Pull, head: str, path: str, line: int, extra: int = 0) -> str:
    """A comment's `diff_hunk`, which ends at its last line."""
    file = pull.git.file(pull.git.merge_base(pull.merge_base, head), head, path)
    rows = file.rows_up_to("old" if line < 0 else "new", abs(line) + extra) if file else []
    return hunk_text(rows[-_CONTEXT_ROWS - extra:])


def trace(pull: Pull, head: str, path: str, line: int, extra: int) -> Anchor:
    """Raises when an old line cannot be traced."""
    hunk = excerpt(pull, head, path, line, extra)
    if line < 0:
        base = pull.git.merge_base(pull.merge_base, head)
        last_seen = [pull.git.blame(path, offset - line, "--reverse", f"{base}..{head}")
                     for offset in range(extra + 1)]
        commit, number = last_seen[0]
        if commit != head:
            return Anchor(commit, -number, extra, hunk)
        if any(commit != head for commit, _ in last_seen):
            return Anchor(base, line, extra, hunk)
    else:
        number = line
    try:
        return Anchor(*pull.git.blame(path, number, head), extra, hunk)
    except FixtureError:  # no such file or line
        return Anchor(head, line, extra, hunk)


def _adopted(pull: Pull, comment: StoredComment) -> Anchor:
    """One that cannot be traced stays as it is, like a comment from before an upgrade."""
    try:
        return trace(pull, comment.review_commit, comment.path, comment.line, 0)
    except FixtureError:
        return Anchor(comment.commit, comment.line, 0, "")


class Anchors:
    def __init__(self, tables: Tables, has_ranges: bool) -> None:
        self._has_ranges = has_ranges
        self._tables = tables
        self.by_comment: dict[int, Anchor] = {}

    def catch_up(self, pull: Pull) -> None:
        """Traces the comments that were written on Gitea's web pages."""
        threads: dict[tuple[int, str, int], Anchor] = {}
        for comment in self._tables.line_comments(pull):
            thread = (comment.review, comment.path, comment.line)
            if comment.id not in self.by_comment:
                self.by_comment[comment.id] = threads.get(thread) or _adopted(pull, comment)
            threads.setdefault(thread, self.by_comment[comment.id])

    def of_reply(self, pull: Pull, review: Any, path: str, line: int, extra: int) -> Anchor:
        for comment in self._tables.line_comments(pull):
            anchor = self.by_comment[comment.id]
            if line > 0 and (comment.review, comment.path, anchor.line) == (
                    review["id"], path, line):
                return replace(anchor, extra=extra)
        return trace(pull, review["commit_id"], path, line, extra)

    def translated(self, comment: Any) -> Any:
        anchor = self.by_comment[comment["id"]]
        return {**comment, "commit_id": anchor.commit, "diff_hunk": anchor.hunk,
                "position": max(anchor.line, 0), "original_position": max(-anchor.line, 0),
                **({"extra_lines_count": anchor.extra} if self._has_ranges else {})}

    def place(self, comment: Any) -> Place:
        """A thread is gathered at the last line of its range."""
        anchor = self.by_comment[comment["id"]]
        sent = plain_place(comment)
        return Place(sent.side, sent.first, sent.first + anchor.extra,
                     (anchor.commit, anchor.line < 0, abs(anchor.line) + anchor.extra))
