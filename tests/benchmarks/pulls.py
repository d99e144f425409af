"""Generated pull requests. Their code is this Python's standard library, so it colours as code."""

import functools
import random
import re
import sqlite3
import sysconfig
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from forgefixture.forge import Forge

AUTHOR, REVIEWER, AGENT = "author", "reviewer", "agent"
_NAME = re.compile(r"[A-Za-z_]{3,}")
_REMARKS = ("Is `{0}` still needed?",
            "I would rename `{0}`, which hides what this does.",
            "This changes what happens when `{0}` is empty.\n\n- add a test\n- update the **docs**",
            "@agent could this be simpler?\n\n```python\nreturn {0} or None\n```")


@dataclass(frozen=True)
class Shape:
    name: str
    files: int
    lines: int  # changed ones
    comments: int = 0  # five to a review, and every fifth continues a thread
    copies: int = 1  # of each comment, made in the database since the API takes minutes
    line_bytes: int = 0  # of one more file that is a single changed line
    bulk: int = 0  # lines in files that do not change; the change then also adds names.py


@dataclass(frozen=True)
class Pull:
    shape: Shape
    path: str  # below the server's address
    api_path: str


def create_pull(forge: Forge, shape: Shape) -> Pull:
    chance = random.Random(1)
    weights = [chance.lognormvariate(0, 0.9) for _ in range(shape.files)]
    scale = shape.lines / sum(weights)
    before, after, spots = {}, {}, []
    for index, weight in enumerate(weights):
        path = f"src/package{index // 100:02}/part{index // 10 % 10}/module{index:04}.py"
        before[path], after[path], reworded = _changed_file(chance, max(2, round(weight * scale)))
        spots += [(path, line) for line in reworded]
    if shape.line_bytes:
        before["data.js"] = "f(a,[1,'b']);" * (shape.line_bytes // 13) + "\n"
        after["data.js"] = before["data.js"].replace("1", "2")

    if shape.bulk:
        before |= _unchanged_files(shape.bulk)
        after["names.py"] = "rare_name\nrange\nself\n"

    repository = forge.add_repository(forge.add_account(AUTHOR), shape.name)
    for branch, files in (("main", before), ("change", after)):
        repository.switch(branch)
        repository.write(files)
        repository.commit(f"Write {branch}")
        repository.publish(branch)
    number = repository.open_pull("change", f"Benchmark: {shape.name}", "")["number"]
    threads = chance.sample(spots, shape.comments - shape.comments // 5)
    threads += chance.sample(threads, shape.comments // 5)
    for first in range(0, len(threads), 5):
        comments = [{"path": path, "new_position": line,
                     "body": chance.choice(_REMARKS).format(f"value{line}")}
                    for path, line in threads[first:first + 5]]
        forge.client.call(
            forge.add_account((AGENT, "second", "third")[first % 3]), "POST",
            f"{repository.api_path}/pulls/{number}/reviews",
            {"event": "COMMENT", "body": f"Review {first // 5 + 1}", "comments": comments})
    _copy_comments(forge, shape)
    return Pull(shape, f"/{repository.full_name}/pulls/{number}",
                f"{repository.api_path}/pulls/{number}")


@functools.cache
def _library() -> list[str]:
    library = Path(sysconfig.get_path("stdlib"))
    modules = (path.read_bytes() for path in sorted(library.glob("*.py")))
    return [line for module in modules if module.isascii() for line in module.decode().splitlines()]


def _unchanged_files(lines: int) -> dict[str, str]:
    """Of 200 lines each, and no two alike. One defines rare_name, and twenty call it."""
    library, count = _library(), lines // 200
    files = {}
    for index in range(count):
        code = [library[(index * 201 + line) % len(library)] for line in range(199)]
        first = ("def rare_name(value): pass" if index == count // 2 + 1
                 else "rare_name(1)" if index % (count // 20) == 0 else f"# part {index}")
        files[f"lib/part{index // 50:03}/file{index:04}.py"] = "\n".join([first, *code, ""])
    return files


def _changed_file(chance: random.Random, changed: int) -> tuple[str, str, list[int]]:
    """Hunks of about ten changed lines, with the new numbers of the lines that were reworded."""
    library = _library()
    at = chance.randrange(len(library))
    old: list[str] = []
    new: list[str] = []
    reworded = []

    def take(count: int) -> list[str]:
        nonlocal at
        at += count
        return [library[index % len(library)] for index in range(at - count, at)]

    while changed > 0:
        kept = take(chance.randint(12, 60))
        edited = take(min(chance.randint(1, 5), max(1, changed // 2)))
        added = [f"{line}  # new" for line in take(max(0, min(4, changed - 2 * len(edited))))]
        old += kept + edited
        new += kept
        for line in edited:
            new.append(_NAME.sub(r"\g<0>_v2", line, 1) if _NAME.search(line) else line + "# v2")
            reworded.append(len(new))
        new += added
        changed -= 2 * len(edited) + len(added)
    tail = take(chance.randint(12, 200))
    return "\n".join([*old, *tail, ""]), "\n".join([*new, *tail, ""]), reworded


def _copy_comments(forge: Forge, shape: Shape) -> None:
    """Each copy is a reply in its original's thread, with a text of its own."""
    with closing(sqlite3.connect(forge.server.database, timeout=60)) as database, database:
        columns = ", ".join(f'"{row[1]}"' for row in database.execute("PRAGMA table_info(comment)")
                            if row[1] not in ("id", "content"))
        last = database.execute("SELECT max(id) FROM comment").fetchone()[0]
        for copy in range(1, shape.copies):
            database.execute(
                f"INSERT INTO comment (content, {columns}) "
                f"SELECT '> ' || content || char(10, 10) || 'Answer ' || ?, {columns} FROM comment "
                "WHERE id <= ? AND tree_path != '' AND issue_id = (SELECT max(id) FROM issue)",
                (copy, last))
