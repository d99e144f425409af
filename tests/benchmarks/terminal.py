"""The other peer: `curl` piped to `delta`, in a terminal that is already open on the screen."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import Popen
from typing import TextIO

from forgefixture.failure import FixtureError

from .window import Screen

# It starts on a line from the first pipe, and writes one to the second when it has ended.
_SCRIPT = """read -r _ < "$PIPES/start"
curl --silent --header "Authorization: token $TOKEN" "$LINK" |
    delta --no-gitconfig --light --true-color=always --paging="$PAGING" \\
        --plus-style="syntax $ADDED" --minus-style="syntax $REMOVED"
echo > "$PIPES/end"
"""


def measure_delta(screen: Screen, link: str, token: str) -> dict[str, float]:
    """`first` in its pager, and `last` with every line written to the terminal."""
    with _pipeline(screen, link, token, "always") as (terminal, started, _):
        first = screen.ms_until_line(terminal, started)
    time.sleep(1)
    with _pipeline(screen, link, token, "never") as (_, started, end):
        end.readline()
        return {"first": first, "last": (time.monotonic() - started) * 1000}


@contextmanager
def _pipeline(screen: Screen, link: str, token: str,
              paging: str) -> Iterator[tuple["Popen[bytes]", float, TextIO]]:
    if not (xterm := shutil.which("xterm")):
        raise FixtureError("xterm is not installed")
    with tempfile.TemporaryDirectory() as pipes:
        for name in ("start", "end"):
            os.mkfifo(Path(pipes, name))
        added, removed = screen.tints
        variables = {"PIPES": pipes, "LINK": link, "TOKEN": token, "PAGING": paging,
                     "ADDED": added, "REMOVED": removed}
        with (open(os.open(Path(pipes, "end"), os.O_RDWR), encoding="ascii") as end,
              screen.running(variables, xterm, "-geometry", "225x67+0+0", "-e", "sh", "-c",
                             _SCRIPT) as (terminal, _)):
            time.sleep(1)
            started = time.monotonic()
            Path(pipes, "start").write_text("\n")
            yield terminal, started, end
