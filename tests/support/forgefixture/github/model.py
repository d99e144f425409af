"""What the stand-in stores."""

import time
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from ..backend import MERGE_METHODS
from ..bare import BareRepository, Commit
from ..hunks import FileDiff
from ..jobs import Annotation


def now() -> int:
    return int(time.time())


class Ids:
    """A rising sequence for each kind of thing, beyond 32 bits."""

    def __init__(self) -> None:
        self._used: Counter[str] = Counter()

    def next(self, kind: str) -> int:
        self._used[kind] += 1
        return 2**32 + self._used[kind]

    def align(self) -> None:
        """The next comment, line comment and review will all have the same id."""
        kinds = ("comment", "line comment", "review")
        highest = max(self._used[kind] for kind in kinds)
        for kind in kinds:
            self._used[kind] = highest


@dataclass(frozen=True)
class User:
    id: int
    login: str
    type: str = "User"  # or Bot, or Organization


@dataclass(frozen=True)
class Label:
    id: int
    name: str
    color: str = "ededed"
    description: str | None = None


@dataclass(frozen=True)
class Reaction:
    id: int
    user: User
    content: str
    created: int = field(default_factory=now)


@dataclass(eq=False, kw_only=True)
class Post:
    id: int
    user: User
    body: str
    created: int = field(default_factory=now)
    updated: int = field(default_factory=now)
    reactions: list[Reaction] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Review(Post):
    commit: str
    event: str = "PENDING"  # or APPROVE, REQUEST_CHANGES, COMMENT


@dataclass(frozen=True)
class Span:
    """Lines of the diff from `base` to `commit`. A side is "old" or "new"."""

    base: str
    commit: str
    start_side: str
    start: int
    side: str
    line: int
    position: int

    @property
    def is_file(self) -> bool:
        """GitHub puts a comment on a whole file at line 1."""
        return self.position == 0

    @property
    def is_range(self) -> bool:
        return (self.start_side, self.start) != (self.side, self.line)


@dataclass(eq=False)
class Thread:
    path: str
    hunk: str
    original: Span
    current: Span | None  # None while outdated
    resolver: User | None = None


@dataclass(eq=False, kw_only=True)
class LineComment(Post):
    review: Review
    thread: Thread

    def visible_to(self, user: User | None) -> bool:
        return self.review.event != "PENDING" or self.user == user


@dataclass(frozen=True)
class Event:
    id: int
    name: str
    actor: User
    subject: Label | User | str | None = None  # text is a commit id
    created: int = field(default_factory=now)


@dataclass(eq=False)
class Pull:
    git: BareRepository
    branch: str
    base_branch: str
    head: str
    base: str  # the base branch's tip, until the pull request is closed
    merged: Event | None = None
    listed_base: str = ""  # what the API gives for `base`, which a push to the base alone leaves
    is_draft: bool = False
    requested: list[User] = field(default_factory=list)
    reviews: list[Review] = field(default_factory=list)
    comments: list[LineComment] = field(default_factory=list)
    known_commits: set[str] = field(default_factory=set)  # including those pushed away

    @property
    def merge_base(self) -> str:
        return self.git.merge_base(self.base, self.head)

    @property
    def merge_commit(self) -> str | None:
        return str(self.merged.subject) if self.merged else None

    @property
    def commits(self) -> list[Commit]:
        return self.git.commits(f"{self.base}..{self.head}")

    @property
    def files(self) -> list[FileDiff]:
        return self.git.files(self.merge_base, self.head)

    @property
    def threads(self) -> dict[Thread, list[LineComment]]:
        threads: dict[Thread, list[LineComment]] = {}
        for comment in self.comments:
            threads.setdefault(comment.thread, []).append(comment)
        return threads

    def root(self, comment: LineComment) -> LineComment:
        return next(each for each in self.comments if each.thread is comment.thread)

    def draft(self, user: User) -> Review | None:
        return next((each for each in self.reviews
                     if each.user == user and each.event == "PENDING"), None)


@dataclass(eq=False, kw_only=True)
class Issue(Post):
    repo: "Repo"
    number: int
    title: str
    pull: Pull | None = None
    closed: int | None = None
    labels: list[Label] = field(default_factory=list)
    assignees: list[User] = field(default_factory=list)
    timeline: list[Post | Event | Commit] = field(default_factory=list)

    @property
    def comments(self) -> list[Post]:
        return [each for each in self.timeline if type(each) is Post]

    @property
    def state(self) -> str:
        return "closed" if self.closed else "open"

    def record(self, *entries: Post | Event | Commit) -> None:
        self.timeline += entries
        self.updated = now()

    def may_be_managed_by(self, user: User | None) -> bool:
        return user == self.user or self.repo.may_write(user)


@dataclass(eq=False)
class CheckRun:
    """One that belongs to a workflow run is also a job of Actions, with the same id."""

    id: int
    head: str
    name: str
    status: str = "queued"  # or in_progress, or completed
    conclusion: str | None = None
    workflow_run: int | None = None
    attempt: int = 1
    started: int = field(default_factory=now)
    completed: int | None = None
    log: list[tuple[int, str]] = field(default_factory=list)  # each line with its time
    annotations: list[Annotation] = field(default_factory=list)


@dataclass(frozen=True)
class Protection:
    approvals: int
    checks: list[str]


@dataclass(eq=False)
class Repo:
    id: int
    owner: User
    name: str
    private: bool
    admin: User
    writers: list[User]
    git: BareRepository
    labels: list[Label] = field(default_factory=list)
    issues: list[Issue] = field(default_factory=list)
    statuses: list[tuple[str, dict[str, Any]]] = field(default_factory=list)  # with their commit
    check_runs: list[CheckRun] = field(default_factory=list)
    protections: dict[str, Protection] = field(default_factory=dict)  # by branch
    merge_methods: set[str] = field(default_factory=lambda: set(MERGE_METHODS))
    delete_branch_on_merge: bool = False

    @property
    def full_name(self) -> str:
        return f"{self.owner.login}/{self.name}"

    @property
    def pulls(self) -> list[tuple[Issue, Pull]]:
        return [(issue, issue.pull) for issue in self.issues if issue.pull]

    def latest_check_runs(self, commit: str) -> dict[str, CheckRun]:
        return {run.name: run for run in self.check_runs if run.head == commit}

    def latest_statuses(self, commit: str) -> dict[str, dict[str, Any]]:
        return {status["context"]: status for sha, status in self.statuses if sha == commit}

    def collaborator(self, login: str) -> User | None:
        return next((user for user in (self.admin, *self.writers)
                     if user.login.lower() == login.lower()), None)

    def may_write(self, user: User | None) -> bool:
        return user is not None and (user in (self.admin, *self.writers) or user.type == "Bot")

    def may_read(self, user: User | None) -> bool:
        return not self.private or self.may_write(user)
