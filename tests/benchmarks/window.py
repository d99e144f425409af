"""Starts programs on a private Xvfb, and times them by the pixels in its frame buffer."""

import json
import mmap
import os
import struct
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from forgefixture.failure import FixtureError, run

from .pulls import AGENT

WIDTH, HEIGHT = 1600, 1000
_THEME = Path(__file__).parents[2] / "resources/themes/light.json"


class Screen:
    def __init__(self, scratch: Path, programs: Path) -> None:
        self._scratch = scratch
        self._programs = programs
        self._server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir",
             str(scratch), "-nolisten", "tcp", "-noreset"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert self._server.stdout
        self._display = ":" + self._server.stdout.readline().decode().strip()
        with (scratch / "Xvfb_screen0").open("rb") as file:
            self._pixels = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        header = struct.unpack(">25I", self._pixels[:100])
        self._origin = header[0] + header[19] * 12  # past the header and the colour map
        # As on a desktop. Without one, Qt waits for a new bus at each start.
        self._bus = subprocess.Popen(
            ["dbus-daemon", "--session", "--print-address", f"--address=unix:dir={scratch}"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert self._bus.stdout
        self._bus_address = self._bus.stdout.readline().decode().strip()
        theme = json.loads(_THEME.read_text())
        self.tints: list[str] = [theme["addedLine"], theme["removedLine"]]
        self._tint_pixels = {int(tint[1:], 16) for tint in self.tints}

    def stop(self) -> None:
        for process in (self._server, self._bus):
            process.terminate()
            process.wait()

    def new_home(self, server: str = "", token: str = "",
                 knows_server: bool = True) -> Mapping[str, str]:
        """The environment of somebody who has opened nothing yet."""
        home = Path(tempfile.mkdtemp(dir=self._scratch))
        (home / "config").mkdir()
        (home / "config/config.yaml").write_text(f"agent_login: {AGENT}\n")
        account = {"PROOFDECK_HOME": str(home), "PROOFDECK_SERVER": server,
                   "PROOFDECK_TOKEN": token, "LC_ALL": "C.UTF-8"}
        command = ["auth", "status"] if server and knows_server else ["runs"]
        run([str(self._programs / "proofdeck-cli"), *command], env=account)
        return account

    @contextmanager
    def running(self, home: Mapping[str, str], program: str,
                *arguments: str) -> Iterator[tuple["subprocess.Popen[bytes]", float]]:
        """Also gives the time just before it was started."""
        while self._shows_line():
            time.sleep(0.01)
        environment = {"PATH": os.environ["PATH"], "DISPLAY": self._display, "LC_ALL": "C.UTF-8",
                       "HOME": str(self._scratch), "XDG_RUNTIME_DIR": str(self._scratch),
                       "DBUS_SESSION_BUS_ADDRESS": self._bus_address,
                       "DBUS_SYSTEM_BUS_ADDRESS": "disabled:", **home}
        started = time.monotonic()
        with subprocess.Popen([self._programs / program, *arguments], env=environment,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            try:
                yield process, started
            finally:
                process.kill()

    def first_line_ms(self, home: Mapping[str, str], program: str, *arguments: str) -> float:
        """Until a changed line's tint is on the screen."""
        with self.running(home, program, *arguments) as (process, started):
            return self.ms_until_line(process, started)

    def from_inbox_ms(self, home: Mapping[str, str]) -> float:
        """The same, from the key that opens the inbox's first entry."""
        with self.running(home, "bench_window", "inbox") as (process, _):
            assert process.stdout
            return self.ms_until_line(process, float(process.stdout.readline()) / 1000)

    def ms_until_line(self, process: "subprocess.Popen[bytes]", started: float) -> float:
        while not self._shows_line():
            if process.poll() is not None or time.monotonic() > started + 120:
                raise FixtureError(f"{process.args!r} showed no line of a diff")
            time.sleep(0.001)
        return (time.monotonic() - started) * 1000

    def probe(self, home: Mapping[str, str], url: str, *steps: str) -> dict[str, float]:
        """The figures of `bench_window`, with `ready` counted from its start."""
        with self.running(home, "bench_window", url, *steps) as (process, started):
            output = process.communicate()[0]
        if process.returncode != 0:
            raise FixtureError(f"bench_window failed on {url}: {output.decode()}")
        figures: dict[str, float] = json.loads(output)
        return figures | {"ready": figures["ready"] - started * 1000}

    def _shows_line(self) -> bool:
        column = self._origin + 4 * (WIDTH * 2 // 3)
        return any(struct.unpack_from("<I", self._pixels, column + 4 * WIDTH * y)[0] & 0xFFFFFF
                   in self._tint_pixels for y in range(100, HEIGHT, 12))
