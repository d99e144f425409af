"""What a stand-in reads from a server's own copy of a repository."""

import functools
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from .failure import FixtureError
from .hunks import FileDiff


@dataclass(frozen=True)
class Commit:
    sha: str
    tree: str
    parents: str  # separated by spaces
    author: str
    email: str
    time: str  # seconds since the epoch
    message: str


@dataclass(frozen=True)
class BareRepository:
    """Methods take full commit ids unless they say otherwise: some results are cached."""

    folder: Path

    @property
    def environment(self) -> dict[str, str]:
        return {"PATH": os.environ["PATH"], "GIT_DIR": str(self.folder), "GIT_CONFIG_NOSYSTEM": "1",
                "GIT_LITERAL_PATHSPECS": "1"}

    def output(self, *arguments: str) -> bytes:
        done = subprocess.run(["git", *arguments], stdin=subprocess.DEVNULL, capture_output=True,
                              env=self.environment)
        if done.returncode != 0:
            raise FixtureError(f"git {arguments[0]}: {done.stderr.decode(errors='replace')}")
        return done.stdout

    def git(self, *arguments: str) -> str:
        return self.output(*arguments).decode(errors="replace").removesuffix("\n")

    def find(self, name: str) -> str | None:
        """The commit that a ref or an id names."""
        try:
            return self.git("rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
        except FixtureError:
            return None

    def branches(self) -> dict[str, str]:
        listing = self.git("for-each-ref", "--format=%(refname:lstrip=2) %(objectname)",
                           "refs/heads")
        return dict(re.findall(r"(\S+) (\S+)", listing))

    @functools.cache
    def merge_base(self, one: str, other: str) -> str:
        return self.git("merge-base", one, other)

    @functools.cache
    def commits(self, *selection: str) -> list[Commit]:
        """Oldest first."""
        log = self.git("log", "--reverse", "-z", "--format=%H%n%T%n%P%n%an%n%ae%n%ct%n%B",
                       *selection)
        return [Commit(*entry.split("\n", 6)) for entry in log.split("\0") if entry]

    @functools.cache
    def diff(self, old: str, new: str) -> bytes:
        return self.output("diff", "--find-renames", old, new)

    @functools.cache
    def files(self, old: str, new: str) -> list[FileDiff]:
        fields = iter(self.git("diff", "--find-renames", "--raw", "-z", "--no-abbrev", old, new)
                      .split("\0")[:-1])
        sections = iter(self.diff(old, new).decode(errors="replace").split("\ndiff --git "))
        files = []
        for summary in fields:
            *_, old_blob, new_blob, status = summary.split()
            old_path = next(fields)
            path = next(fields) if status[0] == "R" else old_path
            if status == "T":  # shown as a deletion and an addition
                next(sections)
            _, header, rest = next(sections).partition("\n@@ ")
            blob = old_blob if status == "D" else new_blob
            files.append(FileDiff(status[0], old_path, path, blob,
                                  (header[1:] + rest).removesuffix("\n")))
        return files

    def file(self, old: str, new: str, path: str) -> FileDiff | None:
        return next((file for file in self.files(old, new) if file.path == path), None)

    def blame(self, path: str, line: int, *selection: str) -> tuple[str, int]:
        """The commit that `git blame` arrives at, and the line's number there."""
        commit, number, _ = self.git(
            "blame", "--porcelain", f"-L{line},{line}", *selection, "--", path).split(" ", 2)
        return commit, int(number)
