"""A reverse proxy on loopback that fails on demand, the way networks do."""

import time
from dataclasses import replace
from urllib.parse import urlsplit

from .faults import Action, FaultPlan, SeenRequest
from .loopback import Answer, LoopbackServer, Request, forward


def with_first_page(request: Request) -> Request:
    """The request as a server reads it that takes a missing `page` for 1."""
    if request.method != "GET" or "/api/v1/" not in request.path or "page" in dict(request.query):
        return request
    return replace(request, target=request.target + ("&" if request.query else "?") + "page=1")


class Proxy(LoopbackServer):
    """Links in headers and JSON are rewritten to the proxy, so a client sees one origin."""

    def __init__(self, server_url: str) -> None:
        super().__init__(self._relay)
        self.plan = FaultPlan()
        self.latency = 0.0  # seconds before each request is dealt with
        self.pages_by_default = False  # as Gitea does after 1.25
        self.url = self.origin + urlsplit(server_url).path
        self._upstream = server_url

    def _relay(self, request: Request) -> Answer | None:
        seen = SeenRequest(request.method, request.target, request.body.decode(errors="replace"),
                           "Authorization" in request.headers)

        def forwarded() -> Answer:
            seen.forwarded = True
            return forward(with_first_page(request) if self.pages_by_default else request,
                           self._upstream, self.origin)

        fault = self.plan.admit(seen)
        time.sleep(self.latency)
        if fault is None:
            return forwarded()
        match fault.action:
            case Action.LOSE_REQUEST:
                return None
            case Action.LOSE_REPLY:
                forwarded()
                return None
            case Action.ANSWER:
                return Answer(fault.status, list(fault.headers.items()), fault.body)
            case Action.HOLD:
                fault.released.wait()
                return forwarded()
            case Action.LATE:
                fault.kept.append(forwarded)
                return Answer(fault.status, list(fault.headers.items()), fault.body)
            case Action.CUT:
                return replace(forwarded(), cut=True)
