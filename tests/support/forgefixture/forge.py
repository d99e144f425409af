"""The accounts, repositories and web sessions of one server, by name."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from .browser import Browser
from .client import Account
from .failure import FixtureError
from .repository import Repository
from .server import Server


class Forge:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.client = server.client
        self._accounts: dict[str, Account] = {}
        self._repositories: dict[str, Repository] = {}
        self._browsers: dict[str, Browser] = {}

    def add_account(self, login: str, full_name: str = "") -> Account:
        """An ordinary user whose token has every scope. Asking again gives the same one."""
        if login not in self._accounts:
            account = Account(login, secrets.token_hex(8))
            self.client.call(self.server.admin, "POST", "/admin/users", {
                "username": login, "full_name": full_name, "email": account.email,
                "password": account.password, "must_change_password": False})
            self._accounts[login] = replace(account, token=self.new_token(account, ["all"]))
        return self._accounts[login]

    def account(self, login: str) -> Account:
        if login not in self._accounts:
            raise FixtureError(f"no user {login}: create it first")
        return self._accounts[login]

    def new_token(self, account: Account, scopes: Sequence[str]) -> str:
        # Tokens are issued against the password only.
        created = self.client.call(
            replace(account, token=""), "POST", f"/users/{account.login}/tokens",
            {"name": secrets.token_hex(4), "scopes": list(scopes)})
        return str(created["sha1"])

    def add_repository(self, creator: Account, name: str, org: str | None = None,
                       private: bool = False, writers: Sequence[Account] = ()) -> Repository:
        """An empty repository. `org` is created, owned by `creator`, if it is missing."""
        if org and self.client.api(creator, "GET", f"/orgs/{org}").status == 404:
            self.client.call(creator, "POST", "/orgs", {"username": org})
        full_name = self.client.call(
            creator, "POST", f"/orgs/{org}/repos" if org else "/user/repos",
            {"name": name, "private": private, "default_branch": "main"})["full_name"]
        for writer in writers:
            self.client.call(creator, "PUT", f"/repos/{full_name}/collaborators/{writer.login}",
                             {"permission": "write"})
        clone = self.server.scratch / "clones" / full_name
        self._repositories[full_name] = Repository(self.client, creator, full_name, clone)
        return self._repositories[full_name]

    def repository(self, full_name: str) -> Repository:
        if full_name not in self._repositories:
            raise FixtureError(f"no repository {full_name}: create it first")
        return self._repositories[full_name]

    def browser(self, login: str) -> Browser:
        if login not in self._browsers:
            self._browsers[login] = Browser(self.server.url, self.account(login))
        return self._browsers[login]
