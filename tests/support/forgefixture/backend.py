"""What every forge does for the fixture, and the part of it that is the same for all."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .bare import BareRepository
from .client import Account, Client
from .failure import FixtureError
from .jobs import JobReport
from .repository import Repository
from .state import PullState, State

MERGE_METHODS = ("merge", "squash", "rebase")


@dataclass(frozen=True)
class NewLineComment:
    path: str
    side: str
    line: int
    body: str
    reply_to: int | None
    pending: bool


class Backend(ABC):
    def __init__(self, client: Client) -> None:
        self.client = client
        self._accounts: dict[str, Account] = {}
        self._repositories: dict[str, Repository] = {}

    def account(self, login: str) -> Account:
        if login not in self._accounts:
            raise FixtureError(f"no user {login}: create it first")
        return self._accounts[login]

    def repository(self, full_name: str) -> Repository:
        if full_name not in self._repositories:
            raise FixtureError(f"no repository {full_name}: create it first")
        return self._repositories[full_name]

    def call(self, login: str | None, method: str, repo: str, path: str, body: Any = None) -> Any:
        """An API call below the repository that has to succeed; by default its creator's."""
        repository = self.repository(repo)
        account = self.account(login) if login else repository.creator
        return self.client.call(account, method, repository.api_path + path, body)

    def violations(self) -> list[str]:
        return []

    @abstractmethod
    def stop(self) -> None: ...

    @abstractmethod
    def add_account(self, login: str) -> Account:
        """An ordinary user whose token has every scope. Asking again gives the same one."""

    @abstractmethod
    def new_token(self, account: Account, scopes: Sequence[str]) -> str: ...

    @abstractmethod
    def add_repository(self, creator: Account, name: str, org: str | None = None,
                       private: bool = False, writers: Sequence[Account] = ()) -> Repository:
        """An empty repository. `org` is created, owned by `creator`, if it is missing."""

    @abstractmethod
    def label_key(self, repo: str, name: str) -> int | str:
        """What the API addresses the label by."""

    @abstractmethod
    def line_comment(self, repo: str, number: int, login: str, comment: NewLineComment) -> int: ...

    @abstractmethod
    def comment_path(self, repo: str, comment: int, inline: bool | None) -> str:
        """Where the comment is edited, below the repository."""

    @abstractmethod
    def resolve(self, repo: str, login: str, comment: int) -> None: ...

    @abstractmethod
    def state(self, repo: str, number: int) -> State: ...

    @abstractmethod
    def pull_state(self, repo: str, number: int) -> PullState: ...

    @abstractmethod
    def bare(self, repo: str) -> BareRepository:
        """The server's own copy."""

    @abstractmethod
    def add_workflow(self, repo: str, jobs: Sequence[str]) -> None: ...

    @abstractmethod
    def report_job(self, repo: str, number: int, report: JobReport) -> str:
        """Returns the name of the job's check."""

    @abstractmethod
    def protect(self, repo: str, branch: str, approvals: int, checks: Sequence[str]) -> None: ...

    @abstractmethod
    def allow_merge_methods(self, repo: str, methods: Sequence[str]) -> None: ...
