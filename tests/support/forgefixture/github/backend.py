"""Starts the stand-in and does on it what the fixture is asked to."""

import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..backend import Backend, NewLineComment
from ..bare import BareRepository
from ..client import Account, Client
from ..contract import Contract
from ..failure import FixtureError
from ..jobs import JobReport
from ..repository import Repository
from ..server import supervisor_command
from ..state import PullState, State
from .actions import report_job
from .front import API_ROOT, Front
from .hub import Hub
from .model import Issue, Protection, Pull, Repo, User
from .oracle import pull_state_of, state_of
from .refusals import first
from .spans import SIDE_NAMES, new_thread

_GIT_SETTINGS = """
[core]
fsync = none
[receive]
autogc = false
hideRefs = refs/pull
unpackLimit = 1
[uploadpack]
allowAnySHA1InWant = true
allowFilter = true
"""


class _PromptRepository(Repository):
    """The stand-in has caught up with a push by the time that git returns."""

    def publish(self, branch: str, force: bool = False) -> str:
        self.git("push", "--quiet", "origin", f"{'+' if force else ''}refs/heads/{branch}")
        return self.git("rev-parse", f"refs/heads/{branch}")

    def _titled(self, title: str, draft: bool) -> dict[str, object]:
        return {"title": title, "draft": draft}

    def _wait_for_opening(self, pull: Any) -> None:
        pass


class GitHub(Backend):
    def __init__(self) -> None:
        self._contract = Contract("github")
        self._scratch = Path(tempfile.mkdtemp(prefix="forgefixture-")).resolve()
        # With nothing to run, the supervisor only sees to it that the folder is removed.
        self._supervisor = subprocess.Popen(
            [*supervisor_command(self._scratch, os.geteuid(), os.getegid()), "true"],
            stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, start_new_session=True)
        self.hub = Hub(self._contract)
        self.front = Front(self.hub, self._contract)
        super().__init__(Client(self.front.origin, api_root=API_ROOT))

    def stop(self) -> None:
        self.front.stop()
        self._contract.stop()
        self._supervisor.communicate()

    def violations(self) -> list[str]:
        return self._contract.take_violations()

    def add_account(self, login: str) -> Account:
        """A login that ends in [bot] acts for that app, with a token that never expires."""
        if login not in self._accounts:
            with self.hub.lock:
                user = self.hub.access.add_user(login, "Bot" if login.endswith("[bot]") else "User")
                token = self.hub.access.user_token(
                    user, None if user.type == "Bot" else ["read:org", "repo"])
            self._accounts[login] = Account(login, token, token)
        return self._accounts[login]

    def new_token(self, account: Account, scopes: Sequence[str]) -> str:
        with self.hub.lock:
            return self.hub.access.user_token(self._user(account.login), scopes)

    def add_repository(self, creator: Account, name: str, org: str | None = None,
                       private: bool = False, writers: Sequence[Account] = ()) -> Repository:
        full_name = f"{org or creator.login}/{name}"
        if full_name.lower() in self.hub.repos:
            raise FixtureError(f"{full_name} exists already")
        git = BareRepository(self._scratch / "server" / full_name)
        git.folder.mkdir(parents=True)
        git.git("init", "--quiet", "--bare", "--initial-branch=main", "--template=")
        with (git.folder / "config").open("a") as config:
            config.write(_GIT_SETTINGS)
        with self.hub.lock:
            admin = self._user(creator.login)
            owner = self.hub.access.add_user(org, "Organization") if org else admin
            self.hub.repos[full_name.lower()] = Repo(
                self.hub.ids.next("repository"), owner, name, private, admin,
                [self._user(writer.login) for writer in writers], git)
        self._repositories[full_name] = _PromptRepository(
            self.client, creator, full_name, self._scratch / "clones" / full_name)
        return self._repositories[full_name]

    def label_key(self, repo: str, name: str) -> str:
        return name

    def line_comment(self, repo: str, number: int, login: str, comment: NewLineComment) -> int:
        """As on the web, a comment joins the user's draft if there is one."""
        with self.hub.lock:
            issue, user = self._issue(repo, number), self._user(login)
            pull = self._pull(repo, number)
            if comment.reply_to:
                thread = first(each.thread for each in pull.comments if each.id == comment.reply_to)
            else:
                thread = new_thread(pull, pull.head, {
                    "path": comment.path, "side": SIDE_NAMES[comment.side], "line": comment.line})
            draft = pull.draft(user)
            if not draft and not comment.pending:
                return self.hub.add_single_comment(issue, pull, user, thread, comment.body).id
            draft = draft or self.hub.begin_review(pull, user, pull.head)
            return self.hub.add_line_comment(pull, draft, thread, comment.body).id

    def comment_path(self, repo: str, comment: int, inline: bool | None) -> str:
        if inline is None:
            with self.hub.lock:
                stored = self.stored(repo)
                inline = any(each.id == comment for _, pull in stored.pulls
                             for each in pull.comments)
                if inline and any(each.id == comment for issue in stored.issues
                                  for each in issue.comments):
                    raise FixtureError(f"both kinds of comment have the id {comment}: say `inline`")
        return f"/{'pulls' if inline else 'issues'}/comments/{comment}"

    def resolve(self, repo: str, login: str, comment: int) -> None:
        with self.hub.lock:
            thread = first(each.thread for _, pull in self.stored(repo).pulls
                           for each in pull.comments if each.id == comment)
            thread.resolver = self._user(login)

    def state(self, repo: str, number: int) -> State:
        with self.hub.lock:
            return state_of(self._issue(repo, number))

    def pull_state(self, repo: str, number: int) -> PullState:
        with self.hub.lock:
            return pull_state_of(self._issue(repo, number), self._pull(repo, number))

    def bare(self, repo: str) -> BareRepository:
        return self.stored(repo).git

    def add_workflow(self, repo: str, jobs: Sequence[str]) -> None:
        """A job exists as soon as it is reported."""

    def report_job(self, repo: str, number: int, report: JobReport) -> str:
        with self.hub.lock:
            report_job(self.hub.ids, self.stored(repo), self._pull(repo, number).head, report)
        return report.name

    def protect(self, repo: str, branch: str, approvals: int, checks: Sequence[str]) -> None:
        with self.hub.lock:
            self.stored(repo).protections[branch] = Protection(approvals, list(checks))

    def allow_merge_methods(self, repo: str, methods: Sequence[str]) -> None:
        with self.hub.lock:
            self.stored(repo).merge_methods = set(methods)

    def stored(self, repo: str) -> Repo:
        return self.hub.repos[self.repository(repo).full_name.lower()]

    def _issue(self, repo: str, number: int) -> Issue:
        return first(issue for issue in self.stored(repo).issues if issue.number == number)

    def _pull(self, repo: str, number: int) -> Pull:
        pull = self._issue(repo, number).pull
        if not pull:
            raise FixtureError(f"{repo}#{number} is not a pull request")
        return pull

    def _user(self, login: str) -> User:
        return self.hub.access.users[self.account(login).login.lower()]
