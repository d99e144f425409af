"""Moves what just happened on the server into the past, which its API cannot do."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

_TABLES = ("comment", "commit_status", "issue", "label", "repository", "review", "user")


class Clock:
    """Create it before anything that it should move."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._start = int(time.time())

    @contextmanager
    def hours_ago(self, hours: float) -> Iterator[int]:
        """Everything stamped since the last use gets this time, which is also yielded."""
        moment = self._start - round(hours * 3600)
        yield moment
        with closing(sqlite3.connect(self._database, timeout=20)) as database, database:
            for table in _TABLES:
                for column in ("created_unix", "updated_unix"):
                    database.execute(f'UPDATE "{table}" SET {column} = ? WHERE {column} >= ?',
                                     (moment, self._start))
