"""A big checkout with uncommitted work, and what Proofdeck and git take to read it."""

import os
import time
from pathlib import Path

from forgefixture.failure import run

from .bench import Figures, medians
from .processes import cpu_ms
from .window import Screen

FILES, CHANGED = 50_000, 300


def _git(folder: Path, *arguments: str) -> float:
    """Gives the milliseconds that it took."""
    started = time.monotonic()
    run(["git", "-c", "user.name=Bench", "-c", "user.email=bench@example.org", *arguments],
        cwd=folder, env={"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"})
    return (time.monotonic() - started) * 1000


def _write(folder: Path, number: int, changed: bool) -> None:
    path = folder / f"part{number // 1000:02}/module{number // 25 % 40:02}/file{number:05}.py"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(
        f"value_{number}_{line} = {line + 1000 * (changed and line % 20 < 5)}\n"
        for line in range(60)))


def create_checkout(folder: Path) -> None:
    for number in range(FILES):
        _write(folder, number, changed=False)
    # Git reads every file again that is no older than its index.
    time.sleep(1)
    _git(folder, "init", "--quiet", "--initial-branch=main")
    _git(folder, "add", "--all")
    _git(folder, "-c", "gc.auto=0", "commit", "--quiet", "--message=Begin")
    _git(folder, "gc", "--quiet")
    _git(folder, "switch", "--quiet", "--create", "work")
    for number in range(0, FILES, FILES // CHANGED)[:CHANGED]:
        _write(folder, number, changed=True)
    os.sync()


def measure_checkout(screen: Screen, folder: Path, runs: int) -> Figures:
    def opening() -> Figures:
        home = screen.new_home()
        time.sleep(1)
        figures = {"status": _git(folder, "status"), "diff": _git(folder, "diff"),
                   "empty": screen.first_line_ms({}, "bench_empty"),
                   "first": screen.first_line_ms(home, "proofdeck", str(folder))}
        time.sleep(1)
        return figures | screen.probe(screen.new_home(), str(folder), "follow")

    with screen.running(screen.new_home(), "proofdeck", str(folder)) as (process, _):
        time.sleep(10)
        before = cpu_ms(process.pid)
        time.sleep(40)
        idle = cpu_ms(process.pid) - before
    return medians(opening() for _ in range(2 * runs - 1)) | {"idle": idle}
