"""The accounts, repositories and web sessions of one real server, by name."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from .backend import Backend, NewLineComment
from .browser import Browser
from .client import Account
from .failure import FixtureError
from .oauth import Application
from .oracle import Oracle, plain_place
from .repository import Repository
from .server import Server
from .state import State


class Forge(Backend):
    """Accounts get personal tokens, as people's do, or else the quicker ones of `oauth.py`."""

    def __init__(self, server: Server, personal_tokens: bool = True) -> None:
        super().__init__(server.client)
        self.server = server
        self._personal_tokens = personal_tokens
        self._browsers: dict[str, Browser] = {}

    def stop(self) -> None:
        self.server.stop()

    def add_account(self, login: str, full_name: str = "") -> Account:
        if login not in self._accounts:
            account = Account(login, secrets.token_hex(8))
            self.client.call(self.server.admin, "POST", "/admin/users", {
                "username": login, "full_name": full_name, "email": account.email,
                "password": account.password, "must_change_password": False})
            self._accounts[login] = replace(account, token=self._first_token(account))
        return self._accounts[login]

    def _first_token(self, account: Account) -> str:
        if self._personal_tokens:
            return self.new_token(account, ["all"])
        self._browsers[account.login] = Browser(self.server.url, account)
        return self._application.token_for(self._browsers[account.login])

    @cached_property
    def _application(self) -> Application:
        return Application(self.server.client, self.server.admin)

    def new_token(self, account: Account, scopes: Sequence[str]) -> str:
        # Tokens are issued against the password only.
        created = self.client.call(
            replace(account, token=""), "POST", f"/users/{account.login}/tokens",
            {"name": secrets.token_hex(4), "scopes": list(scopes)})
        return str(created["sha1"])

    def add_repository(self, creator: Account, name: str, org: str | None = None,
                       private: bool = False, writers: Sequence[Account] = ()) -> Repository:
        if org and self.client.api(creator, "GET", f"/orgs/{org}").status == 404:
            self.client.call(creator, "POST", "/orgs", {"username": org})
        full_name = self.client.call(
            creator, "POST", f"/orgs/{org}/repos" if org else "/user/repos",
            {"name": name, "private": private, "default_branch": "main"})["full_name"]
        for writer in writers:
            self.client.call(creator, "PUT", f"/repos/{full_name}/collaborators/{writer.login}",
                             {"permission": "write"})
        clone = self.server.scratch / "clones" / full_name
        self._repositories[full_name] = Repository(self.server.client, creator, full_name, clone,
                                                   self.server.announcer)
        return self._repositories[full_name]

    def label_key(self, repo: str, name: str) -> int:
        for label in self.call(None, "GET", repo, "/labels"):
            if label["name"] == name:
                return int(label["id"])
        raise FixtureError(f"no label {name}: create it first")

    def line_comment(self, repo: str, number: int, login: str, comment: NewLineComment) -> int:
        review = None
        if comment.reply_to:
            comments = Oracle(self.server, repo, number).line_comments()
            root = next((each for each in comments if each["id"] == comment.reply_to), None)
            if not root:
                raise FixtureError(f"no line comment {comment.reply_to} in {repo}#{number}")
            place = plain_place(root)
            comment = replace(comment, path=root["path"], side=place.side, line=place.first)
            review = root["pull_request_review_id"]
        return self.browser(login).comment(repo, number, comment.path, comment.side, comment.line,
                                           comment.body, comment.pending, review)

    def comment_path(self, repo: str, comment: int, inline: bool | None) -> str:
        return f"/issues/comments/{comment}"

    def resolve(self, repo: str, login: str, comment: int) -> None:
        self.browser(login).resolve(repo, comment)

    def state(self, repo: str, number: int) -> State:
        return Oracle(self.server, repo, number).state(plain_place)

    def browser(self, login: str) -> Browser:
        if login not in self._browsers:
            self._browsers[login] = Browser(self.server.url, self.account(login))
        return self._browsers[login]
