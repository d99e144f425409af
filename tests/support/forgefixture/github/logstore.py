"""The other origin to which GitHub sends those who ask for a log."""

import secrets

from ..client import USER_AGENT
from ..contract import Contract
from ..loopback import Answer, LoopbackServer, Request


class LogStore(LoopbackServer):
    """The address is the permission, so a token must not come here."""

    def __init__(self, contract: Contract) -> None:
        super().__init__(self._respond)
        self._contract = contract
        self._texts: dict[str, str] = {}  # by path and query

    def offer(self, text: str) -> str:
        """Returns the address."""
        target = f"/logs/job-logs.txt?sig={secrets.token_hex(16)}"
        self._texts[target] = text
        return self.origin + target

    def _respond(self, request: Request) -> Answer:
        # The fixture's own client keeps its headers when it follows a redirect.
        if "Authorization" in request.headers and request.headers["User-Agent"] != USER_AGENT:
            self._contract.report(request, "Authorization was sent to the host of the logs")
        if request.target not in self._texts:
            return Answer(404)
        return Answer(200, [("Content-Type", "text/plain")],
                      self._texts[request.target].encode("utf-8-sig"))
