"""A proxy in front of the server that spoils one step of a command."""

import re
import threading
from collections import Counter
from dataclasses import dataclass, replace

from forgefixture.loopback import Answer, LoopbackServer, forward

# Each fault, with what a message must say to have named it.
FAULTS = {
    "refused": "connection",
    "stalled": "did not answer in time",
    "cut short": "connection",
    "reply lost": "connection",
    "401": "does not accept the token",
    "429": "HTTP 429",
    "500": "HTTP 500",
    "a proxy's page": "web page",
    "killed before": "",
    "killed after": "",
}


@dataclass(frozen=True)
class Step:
    """A request, in terms that hold for the same command on another pull request."""

    method: str
    route: str
    repetition: int = 0

    @property
    def writes(self):
        return self.method != "GET" and "git-upload-pack" not in self.route


class Saboteur(LoopbackServer):
    def __init__(self, server):
        super().__init__(self._relay)
        self._server = server
        self._changed = threading.Condition()
        self._running = 0
        self.arm()

    def arm(self, step=None, fault=None, kill=None):
        """The fault lasts for that route from `step` on, or a read would simply be repeated."""
        self._target, self._fault, self._kill = step, fault, kill
        self._counts = Counter()
        self._ended = threading.Event()
        self.steps = []
        self.has_struck = self.has_written = False

    def settle(self):
        """Drops what is stalled, and waits for what the server still works on."""
        self._ended.set()
        with self._changed:
            self._changed.wait_for(lambda: self._running == 0)

    def _relay(self, request):
        kind = Step(request.method, re.sub(r"[0-9a-f]{40}|\d+", "N", request.target))
        with self._changed:
            self._running += 1
            step = replace(kind, repetition=self._counts[kind])
            self._counts[kind] += 1
            self.steps.append(step)
        try:
            if self._target and replace(self._target, repetition=0) == kind \
                    and step.repetition >= self._target.repetition:
                self.has_struck = True
                return self._spoil(request, step)
            return self._forward(request, step)
        finally:
            with self._changed:
                self._running -= 1
                self._changed.notify_all()

    def _forward(self, request, step):
        self.has_written |= step.writes
        return forward(request, self._server, self.origin)

    def _spoil(self, request, step):
        if self._fault.isdigit():
            return Answer.of(int(self._fault), {"message": "no"})
        if self._fault == "a proxy's page":
            return Answer(200, [("Content-Type", "text/html")], b"<html>Log in to go on</html>")
        if self._fault == "cut short":
            return replace(self._forward(request, step), cut=True)
        if self._fault in ("reply lost", "killed after"):
            self._forward(request, step)
        if self._fault.startswith("killed"):
            self._kill()
        if self._fault == "stalled":
            self._ended.wait()
        return None
