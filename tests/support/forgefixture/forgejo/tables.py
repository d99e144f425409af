"""Gitea's own data, for what Forgejo's API can do and Gitea's cannot."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from ..bare import BareRepository
from ..server import Server

_LINE_COMMENT = 21  # comment.type


@dataclass(frozen=True)
class Pull:
    issue: int
    git: BareRepository
    merge_base: str
    closed: bool


@dataclass(frozen=True)
class StoredComment:
    id: int
    review: int
    review_commit: str
    path: str
    line: int  # negative on the old side
    commit: str
    patch: str


class Tables:
    def __init__(self, server: Server) -> None:
        self._server = server

    def pull(self, repo: str, number: int) -> Pull | None:
        rows = self._run(
            "SELECT issue.id, merge_base, is_closed FROM issue"
            " JOIN pull_request ON issue_id = issue.id"
            " JOIN repository ON repository.id = issue.repo_id"
            " WHERE lower(owner_name) || '/' || lower_name = ? AND issue.\"index\" = ?",
            repo.lower(), number)
        git = BareRepository(self._server.repositories / f"{repo.lower()}.git")
        return Pull(rows[0][0], git, rows[0][1], bool(rows[0][2])) if rows else None

    def line_comments(self, pull: Pull) -> list[StoredComment]:
        return [StoredComment(*row) for row in self._run(
            "SELECT comment.id, review_id, review.commit_id, tree_path, line, commit_sha, patch"
            " FROM comment JOIN review ON review.id = review_id"
            " WHERE comment.type = ? AND comment.issue_id = ? ORDER BY comment.id",
            _LINE_COMMENT, pull.issue)]

    def is_line_comment(self, comment: int) -> bool:
        return bool(self._run("SELECT 1 FROM comment WHERE id = ? AND type = ?",
                              comment, _LINE_COMMENT))

    def add_line_comment(self, pull: Pull, author: int, body: str, like: StoredComment) -> int:
        now = int(time.time())
        self._run("UPDATE issue SET updated_unix = ? WHERE id = ?", now, pull.issue)
        return int(self._run(
            "INSERT INTO comment (type, poster_id, issue_id, review_id, tree_path, line,"
            " commit_sha, patch, content, created_unix, updated_unix, invalidated)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0) RETURNING id",
            _LINE_COMMENT, author, pull.issue, like.review, like.path, like.line, like.commit,
            like.patch, body, now, now)[0][0])

    @contextmanager
    def as_if_open(self, pull: Pull) -> Iterator[None]:
        if pull.closed:
            self._run("UPDATE issue SET is_closed = 0 WHERE id = ?", pull.issue)
        try:
            yield
        finally:
            if pull.closed:
                self._run("UPDATE issue SET is_closed = 1 WHERE id = ?", pull.issue)

    def _run(self, statement: str, *values: object) -> list[Any]:
        with closing(sqlite3.connect(self._server.database, timeout=20)) as database, database:
            return database.execute(statement, values).fetchall()
