"""How a set-up step fails: with a message for the person reading the test log."""

import subprocess
import time
from collections.abc import Callable, Sequence
from typing import Any


class FixtureError(RuntimeError):
    """The server or one of the set-up steps failed."""


def run(command: Sequence[str], **options: Any) -> str:
    """Returns the command's output, or raises with everything it printed."""
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, **options)
    if done.returncode != 0:
        output = (done.stdout + done.stderr).decode(errors="replace")
        raise FixtureError(f"`{' '.join(command)}` failed:\n{output}")
    return str(done.stdout.decode(errors="replace").strip())


def wait_until(condition: Callable[[], bool], what: str, timeout: float = 120) -> None:
    deadline = time.monotonic() + timeout
    pause = 0.01
    while not condition():
        if time.monotonic() > deadline:
            raise FixtureError(f"timed out after {timeout:.0f} s waiting for {what}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.1)
