"""The accounts, repositories and web sessions of one real server, by name."""

import secrets
import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from urllib.parse import quote

from .backend import Backend, NewLineComment
from .bare import BareRepository
from .browser import Browser
from .client import Account
from .failure import FixtureError
from .jobs import JobReport
from .oauth import Application
from .oracle import Oracle, plain_place
from .repository import Repository
from .runner import WORKFLOW_PATH, Runner, workflow_text
from .server import Server
from .state import PullState, State


class Forge(Backend):
    """Accounts get personal tokens, as people's do, or else the quicker ones of `oauth.py`."""

    def __init__(self, server: Server, personal_tokens: bool = True) -> None:
        super().__init__(server.client)
        self.server = server
        self._personal_tokens = personal_tokens
        self._browsers: dict[str, Browser] = {}
        self._runners: dict[str, Runner] = {}
        self._reporting = threading.Lock()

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

    def pull_state(self, repo: str, number: int) -> PullState:
        return Oracle(self.server, repo, number).pull_state(self.bare(repo))

    def bare(self, repo: str) -> BareRepository:
        return BareRepository(self.server.repositories / f"{repo.lower()}.git")

    def add_workflow(self, repo: str, jobs: Sequence[str]) -> None:
        repository = self.repository(repo)
        repository.take_in("main")
        repository.switch("main")
        repository.write({WORKFLOW_PATH: workflow_text(jobs)})
        repository.commit("Add a workflow")
        repository.publish("main")

    def report_job(self, repo: str, number: int, report: JobReport) -> str:
        with self._reporting:
            if repo not in self._runners:
                login = self.repository(repo).creator.login
                self._runners[repo] = Runner(self.server, repo,
                                             lambda page: self.browser(login).rerun(page))
            return self._runners[repo].report(number, report)

    def protect(self, repo: str, branch: str, approvals: int, checks: Sequence[str]) -> None:
        client, admin = self.server.client, self.server.admin
        rules = f"/repos/{repo}/branch_protections"
        client.api(admin, "DELETE", f"{rules}/{quote(branch, safe='')}")
        client.call(admin, "POST", rules, {
            "rule_name": branch, "enable_push": True, "required_approvals": approvals,
            "enable_status_check": bool(checks), "status_check_contexts": list(checks)})

    def allow_merge_methods(self, repo: str, methods: Sequence[str]) -> None:
        # Without `has_pull_requests` the other keys are ignored.
        self.server.client.call(self.server.admin, "PATCH", f"/repos/{repo}", {
            "has_pull_requests": True, "default_merge_style": methods[0],
            "allow_merge_commits": "merge" in methods, "allow_squash_merge": "squash" in methods,
            "allow_rebase": "rebase" in methods, "allow_rebase_explicit": False,
            "allow_fast_forward_only_merge": False})

    def browser(self, login: str) -> Browser:
        if login not in self._browsers:
            self._browsers[login] = Browser(self.server.url, self.account(login))
        return self._browsers[login]
