"""What a forge holds about an issue or pull request, in terms that all of them share."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Comment:
    id: int
    author: str
    body: str


@dataclass(frozen=True)
class Review:
    author: str
    verdict: str  # APPROVE, REQUEST_CHANGES, COMMENT or PENDING
    body: str


@dataclass(frozen=True)
class LineComment:
    """The place is the one at which the thread was begun, whatever was pushed since."""

    id: int
    author: str
    path: str
    side: str  # old or new
    first: int
    last: int
    body: str
    thread: int  # the id of the thread's first comment
    resolved: bool  # of the thread


@dataclass(frozen=True)
class Reaction:
    comment: int  # 0 for the opening post
    inline: bool  # GitHub can give a comment and a line comment the same id
    author: str
    content: str


@dataclass(frozen=True)
class Commit:
    sha: str
    author: str  # git's author name
    message: str


@dataclass
class State:
    """Every list is oldest first. Drafts are included."""

    head: str = ""
    labels: list[str] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    reviews: list[Review] = field(default_factory=list)
    line_comments: list[LineComment] = field(default_factory=list)
    reactions: list[Reaction] = field(default_factory=list)
    commits: list[Commit] = field(default_factory=list)


@dataclass(frozen=True)
class PullState:
    state: str  # open, closed or merged
    title: str
    body: str
    base: str  # a branch
    branch: str
    head: str  # a commit id
    draft: bool
    assignees: list[str]
    reviewers: list[str]  # those whose review is still asked for
    merge_commit: str | None
    branch_exists: bool
