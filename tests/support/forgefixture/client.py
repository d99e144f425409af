"""Plain HTTP calls to the fixture's server."""

import base64
import json
import urllib.error
import urllib.request
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .failure import FixtureError

USER_AGENT = "forgefixture"


@dataclass(frozen=True)
class Account:
    login: str
    password: str
    token: str = ""

    @property
    def email(self) -> str:
        return f"{self.login}@example.org"

    @property
    def basic_authorization(self) -> str:
        return "Basic " + base64.b64encode(f"{self.login}:{self.password}".encode()).decode()


@dataclass(frozen=True)
class Reply:
    request: str
    url: str
    status: int
    body: bytes
    location: str  # of a redirect that was not followed

    @property
    def text(self) -> str:
        return self.body.decode(errors="replace")

    @property
    def json(self) -> Any:
        """The decoded body, or None when it is not JSON."""
        try:
            return json.loads(self.body)
        except ValueError:
            return None

    def checked(self) -> "Reply":
        if not 200 <= self.status < 300:
            raise FixtureError(f"{self.request} answered {self.status}: {self.text[:500]}")
        return self


class Client:
    def __init__(self, url: str, *handlers: urllib.request.BaseHandler,
                 api_root: str = "/api/v1") -> None:
        self.url = url
        self._api_root = api_root
        # The server is on loopback, so a proxy named in the environment must not be used.
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), *handlers)

    def send(self, method: str, path: str, data: bytes | None = None,
             headers: Mapping[str, str] | None = None) -> Reply:
        """An error status is a reply like any other; only a failed connection raises."""
        request = urllib.request.Request(self.url + path, data, dict(headers or {}), method=method)
        try:
            reply = self._opener.open(request, timeout=300)
        except urllib.error.HTTPError as error:
            reply = error
        with reply:
            return Reply(f"{method} {path}", reply.url, reply.status, reply.read(),
                         reply.headers.get("Location", ""))

    def api(self, account: Account | None, method: str, path: str, body: Any = None) -> Reply:
        """Calls `path` below the API's root. An account without a token uses its password."""
        headers = {"Content-Type": "application/json", "User-Agent": USER_AGENT}
        if account:
            headers["Authorization"] = (
                f"token {account.token}" if account.token else account.basic_authorization)
        data = None if body is None else json.dumps(body).encode()
        return self.send(method, self._api_root + path, data, headers)

    def call(self, account: Account, method: str, path: str, body: Any = None) -> Any:
        """The JSON answer of an API call that has to succeed."""
        return self.api(account, method, path, body).checked().json
