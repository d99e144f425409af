"""Reads the state of an issue or pull request from a real server, as its administrator."""

import itertools
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from .bare import BareRepository
from .server import Server
from .state import Comment, Commit, LineComment, PullState, Reaction, Review, State

_VERDICTS = {"APPROVED": "APPROVE", "REQUEST_CHANGES": "REQUEST_CHANGES", "COMMENT": "COMMENT",
             "PENDING": "PENDING"}


@dataclass(frozen=True)
class Place:
    side: str
    first: int
    last: int
    thread: Hashable  # equal for the comments that the web UI shows together in one file


def plain_place(comment: Any) -> Place:
    side = "old" if comment["original_position"] else "new"
    first = comment["original_position"] or comment["position"]
    last = first + comment.get("extra_lines_count", 0)
    return Place(side, first, last, (side, last))


class Oracle:
    def __init__(self, server: Server, repo: str, number: int) -> None:
        self._server = server
        self._repo = repo
        self._issue = f"/issues/{number}"
        self._pull = f"/pulls/{number}"

    def state(self, place: Callable[[Any], Place]) -> State:
        issue = self._get(self._issue)
        timeline = self._get(f"{self._issue}/timeline")
        # The issue lists its labels by name.
        applied = {entry["label"]["name"]: entry["id"] for entry in timeline if entry["label"]}
        state = State(
            labels=sorted((label["name"] for label in issue["labels"]),
                          key=lambda name: applied.get(name, 0)),
            comments=[Comment(entry["id"], entry["user"]["login"], entry["body"])
                      for entry in timeline if entry["type"] == "comment"])
        if issue["pull_request"]:
            # Only the timeline has the edited text of a summary.
            summaries = {entry["review_id"]: entry["body"]
                         for entry in timeline if entry["type"] == "review"}
            state.head = self._get(self._pull)["head"]["sha"]
            state.reviews = [Review(review["user"]["login"], _VERDICTS[review["state"]],
                                    summaries.get(review["id"], review["body"]))
                             for review in self._reviews()]
            state.line_comments = self._threaded(place)
            state.commits = self._commits()
        state.reactions = self._reactions(state)
        return state

    def pull_state(self, git: BareRepository) -> PullState:
        pull = self._get(self._pull)
        # `head.ref` is the pull request's own ref once the branch is gone.
        branch = pull["head"]["label"]
        # `requested_reviewers` also has those who have answered.
        reviews = sorted(self._get(f"{self._pull}/reviews"),
                         key=lambda review: (review["updated_at"], review["id"]))
        latest = {review["user"]["login"]: review["state"] for review in reviews
                  if review["user"] and review["state"] != "PENDING"}
        return PullState(
            state="merged" if pull["merged"] else pull["state"], title=pull["title"],
            body=pull["body"], base=pull["base"]["ref"], branch=branch, head=pull["head"]["sha"],
            draft=pull["draft"], assignees=[user["login"] for user in pull["assignees"] or []],
            reviewers=[login for login, state in latest.items() if state == "REQUEST_REVIEW"],
            merge_commit=pull["merge_commit_sha"], branch_exists=branch in git.branches())

    def line_comments(self) -> list[Any]:
        """As the API gives them, oldest first."""
        comments = [comment for review in self._reviews() if review["comments_count"]
                    for comment in self._get(f"{self._pull}/reviews/{review['id']}/comments")]
        return sorted(comments, key=lambda comment: int(comment["id"]))

    def _get(self, path: str) -> Any:
        server = self._server
        return server.client.call(server.admin, "GET", f"/repos/{self._repo}{path}") or []

    def _reviews(self) -> list[Any]:
        return sorted((review for review in self._get(f"{self._pull}/reviews")
                       if review["state"] in _VERDICTS), key=lambda review: int(review["id"]))

    def _threaded(self, place: Callable[[Any], Place]) -> list[LineComment]:
        roots: dict[Hashable, Any] = {}
        threaded = []
        for comment in self.line_comments():
            root = roots.setdefault((comment["path"], place(comment).thread), comment)
            at = place(root)
            threaded.append(LineComment(
                comment["id"], comment["user"]["login"], comment["path"], at.side, at.first,
                at.last, comment["body"], root["id"], bool(root["resolver"])))
        return threaded

    def _commits(self) -> list[Commit]:
        pages = (self._get(f"{self._pull}/commits?files=false&verification=false&page={page}")
                 for page in itertools.count(1))
        newest_first = [each for page in itertools.takewhile(bool, pages) for each in page]
        return [Commit(each["sha"], each["commit"]["author"]["name"],
                       each["commit"]["message"].rstrip("\n")) for each in reversed(newest_first)]

    def _reactions(self, state: State) -> list[Reaction]:
        targets = [(0, False), *((comment.id, False) for comment in state.comments),
                   *((comment.id, True) for comment in state.line_comments)]
        timed = []
        for comment, inline in targets:
            path = f"/issues/comments/{comment}" if comment else self._issue
            timed += [(each["created_at"],
                       Reaction(comment, inline, each["user"]["login"], each["content"]))
                      for each in self._get(f"{path}/reactions")]
        return [reaction for _, reaction in sorted(timed, key=lambda pair: str(pair[0]))]
