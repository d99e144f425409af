"""Receives a real server's webhooks on loopback."""

import json
from collections import deque

from .appini import Settings
from .failure import FixtureError, wait_until
from .forge import Forge
from .loopback import Answer, LoopbackServer, Request
from .session import Result, Session

# "issues" and "pull_request" stand for all their kinds, such as labels and review requests.
_EVENTS = ("create", "delete", "fork", "push", "issues", "issue_comment", "pull_request",
           "release", "repository", "status", "wiki")


def with_webhooks(settings: Settings) -> Settings:
    return {**settings, "security": {**settings.get("security", {}), "DISABLE_WEBHOOKS": False},
            "webhook": {"ALLOWED_HOST_LIST": "loopback"}}


class Listener(LoopbackServer):
    def __init__(self) -> None:
        self.received: deque[Request] = deque()
        super().__init__(self._receive)

    def _receive(self, request: Request) -> Answer:
        self.received.append(request)
        return Answer(204)


class WebhookOperations(Session):
    _listener: Listener | None = None

    def listen(self, repo: str) -> Result:
        """Subscribes to every event. The server must have been started with `webhooks`."""
        self._listener = self._listener or Listener()
        self._only(Forge).call(None, "POST", repo, "/hooks", {
            "type": "gitea", "active": True, "events": _EVENTS,
            "config": {"url": self._listener.origin, "content_type": "json"}})
        return {}

    def deliveries(self, count: int = 0) -> list[Result]:
        """The next `count` to arrive, or else those that have. Their links lead to the proxy."""
        if not self._listener:
            raise FixtureError("nothing is delivered: send `listen` first")
        received = self._listener.received
        wait_until(lambda: len(received) >= count, f"{count} webhook deliveries", 60)
        theirs, ours = self._only(Forge).server.url, self._front.url
        return [{"event": each.headers["X-Gitea-Event"], "type": each.headers["X-Gitea-Event-Type"],
                 "payload": json.loads(each.body.decode().replace(theirs, ours))}
                for each in (received.popleft() for _ in range(count or len(received)))]
