"""Users, apps and their tokens: who is asking."""

import base64
import json
import re
import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass

from ..contract import Contract
from ..loopback import Request
from .model import Ids, User
from .refusals import refusal

_JWT = re.compile(r"([\w-]+)\.([\w-]+)\.([\w-]+)", re.ASCII)


@dataclass(frozen=True)
class App:
    id: int
    installation: int
    name: str
    bot: User
    public_key: str


@dataclass(frozen=True)
class Caller:
    """Anonymous, a user, an installation (its bot is the user) or an app with its JWT."""

    user: User | None = None
    scopes: Sequence[str] | None = None  # None for all but a user's token
    expires: float = float("inf")
    app: App | None = None

    @property
    def member(self) -> User | None:
        """Whose rights to repositories apply. A token without the scope has nobody's."""
        return self.user if self.scopes is None or "repo" in self.scopes else None


class Access:
    def __init__(self, ids: Ids, contract: Contract) -> None:
        self._ids = ids
        self._contract = contract
        self._tokens: dict[str, Caller] = {}
        self._apps: dict[str, App] = {}
        self.users: dict[str, User] = {}  # by lower-case login
        self.token_lifetime = 3600

    def add_user(self, login: str, type: str = "User") -> User:
        return self.users.setdefault(login.lower(), User(self._ids.next("user"), login, type))

    def add_app(self, name: str) -> tuple[App, str]:
        """The app and its private key."""
        keys = self._contract.ask("keys")
        app = App(1000 + len(self._apps), self._ids.next("installation"), name,
                  self.add_user(f"{name}[bot]", "Bot"), keys["publicKey"])
        self._apps[str(app.id)] = app
        return app, keys["privateKey"]

    def user_token(self, user: User, scopes: Sequence[str] | None) -> str:
        token = f"ghp_{secrets.token_hex(18)}"
        self._tokens[token] = Caller(user, scopes)
        return token

    def installation_token(self, app: App) -> tuple[str, int]:
        """The token, longer than a user's, and when it expires."""
        token = f"ghs_{secrets.token_urlsafe(200)}"
        expires = int(time.time()) + self.token_lifetime
        self._tokens[token] = Caller(app.bot, expires=expires)
        return token, expires

    def expire_installation_tokens(self) -> None:
        self._tokens = {token: caller for token, caller in self._tokens.items()
                        if not token.startswith("ghs_")}

    def caller(self, request: Request) -> Caller:
        if "Authorization" not in request.headers:
            return Caller()
        scheme, _, secret = request.headers["Authorization"].partition(" ")
        scheme = scheme.lower()
        if scheme == "bearer" and (parts := _JWT.fullmatch(secret)):
            return Caller(app=self._signer(*parts.groups()))
        if scheme == "basic":
            secret = base64.b64decode(secret).decode(errors="replace").partition(":")[2]
        caller = self._tokens.get(secret) if scheme in ("basic", "bearer", "token") else None
        if not caller or caller.expires <= time.time():
            raise refusal(401, "Bad credentials")
        return caller

    def _signer(self, header: str, payload: str, signature: str) -> App:
        try:
            heading, claims = (dict(json.loads(base64.urlsafe_b64decode(part + "==")))
                               for part in (header, payload))
        except (TypeError, ValueError):
            raise refusal(401, "A JSON web token could not be decoded") from None
        app = self._apps.get(str(claims.get("iss")))
        if heading.get("alg") != "RS256" or not app or not self._contract.ask(
                "verify", key=app.public_key, text=f"{header}.{payload}", signature=signature):
            raise refusal(401, "A JSON web token could not be decoded")
        issued, expires, present = claims.get("iat"), claims.get("exp"), time.time()
        if not isinstance(issued, int) or issued > present:
            raise refusal(401, "'Issued at' claim ('iat') must be an integer in the past")
        if not isinstance(expires, int) or not present < expires <= present + 600:
            raise refusal(401, "'Expiration time' claim ('exp') must be within ten minutes")
        return app
