"""One API request on its way to Gitea."""

import json
from dataclasses import dataclass, replace
from email.message import Message
from typing import Any

from ..loopback import Answer, Request, Stop, forward


def refusal(status: int, message: str) -> Stop:
    return Stop(Answer.of(status, {"message": message, "url": ""}))


@dataclass(frozen=True)
class Call:
    request: Request
    parameters: dict[str, Any]
    body: Any
    upstream: str
    origin: str
    api_root: str

    @property
    def repo(self) -> str:
        return f"{self.parameters['owner']}/{self.parameters['repo']}"

    def forward(self, body: Any = None) -> Answer:
        """Passes the request on, with another body if one is given."""
        content = self.request.body if body is None else json.dumps(body).encode()
        return forward(replace(self.request, body=content), self.upstream, self.origin)

    def ask(self, method: str, path: str) -> Answer:
        """Another request by the same caller. A refusal becomes the answer to this one."""
        headers = Message()
        if authorization := self.request.headers["Authorization"]:
            headers["Authorization"] = authorization
        answer = forward(Request(method, self.api_root + path, headers, b""),
                         self.upstream, self.origin)
        if answer.status >= 300:
            raise Stop(answer)
        return answer

    def get(self, path: str) -> Any:
        """Reads `path` below the repository."""
        return self.ask("GET", f"/repos/{self.repo}{path}").json

    def user(self) -> Any:
        return self.ask("GET", "/user").json
