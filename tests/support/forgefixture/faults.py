"""What the proxy is told to do to which requests, and what it has seen."""

import enum
import re
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace


class Action(enum.Enum):
    LOSE_REPLY = "lose_reply"  # forward, then close without answering
    LOSE_REQUEST = "lose_request"  # close without forwarding
    ANSWER = "answer"  # answer in the server's place
    HOLD = "hold"  # forward once released
    LATE = "late"  # answer in the server's place at once, and forward once released
    CUT = "cut"  # forward, send half of the reply's body, close


@dataclass
class Fault:
    method: str
    path: re.Pattern[str]  # searched for in the path as sent, with its query and without
    action: Action
    count: int
    status: int
    headers: Mapping[str, str]
    body: bytes
    released: threading.Event = field(default_factory=threading.Event)
    kept: list[Callable[[], object]] = field(default_factory=list)  # what LATE has yet to forward


@dataclass
class SeenRequest:
    method: str
    path: str
    body: str
    authorized: bool
    forwarded: bool = False


class FaultPlan:
    """Shared between the proxy's threads and the thread that takes orders."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._faults: list[Fault] = []
        self._seen: list[SeenRequest] = []

    def add(self, fault: Fault) -> None:
        with self._lock:
            self._faults.append(fault)

    def admit(self, request: SeenRequest) -> Fault | None:
        """Records the request and spends the oldest fault that matches it."""
        paths = request.path, request.path.partition("?")[0]
        with self._lock:
            self._seen.append(request)
            for fault in self._faults:
                if (fault.count > 0 and fault.method == request.method
                        and any(map(fault.path.search, paths))):
                    fault.count -= 1
                    return fault
        return None

    def release(self) -> None:
        """Ends every hold so far, including those whose request has yet to arrive.

        What was kept for later has been answered by the server when this returns.
        """
        deliveries = []
        with self._lock:
            for fault in self._faults:
                fault.released.set()
                deliveries += fault.kept
                fault.kept.clear()
        for deliver in deliveries:
            deliver()

    def clear(self) -> None:
        """What was kept for later is lost."""
        with self._lock:
            for fault in self._faults:
                fault.released.set()
            self._faults.clear()

    def take_seen(self) -> list[SeenRequest]:
        with self._lock:
            seen, self._seen = self._seen, []
        return [replace(request) for request in seen]
