"""One REST request that suits the description, and the table of the routes that answer."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar
from urllib.parse import urlencode

from ..loopback import Answer, Request
from .access import Caller
from .hub import Hub
from .logstore import LogStore
from .model import Issue, Post, Pull, Repo, User
from .refusals import first, not_found, refusal
from .shapes import Shapes

_Item = TypeVar("_Item")
_Post = TypeVar("_Post", bound=Post)


@dataclass
class Call:
    """The properties raise the refusal that is due when the thing is missing or forbidden."""

    hub: Hub
    shapes: Shapes
    logs: LogStore
    request: Request
    caller: Caller
    parameters: dict[str, Any]
    body: dict[str, Any]
    headers: list[tuple[str, str]] = field(default_factory=list)  # for the reply

    @property
    def user(self) -> User:
        if not self.caller.user:
            raise refusal(401, "Requires authentication")
        return self.caller.user

    @property
    def repo(self) -> Repo:
        name = f"{self.parameters['owner']}/{self.parameters['repo']}"
        if self.request.method != "GET" and self.user != self.caller.member:
            raise not_found()
        return self.hub.repo(name, self.caller.app.bot if self.caller.app else self.caller.member)

    @property
    def issue(self) -> Issue:
        number = self.parameters.get("issue_number", self.parameters.get("pull_number"))
        return first(issue for issue in self.repo.issues if issue.number == number)

    @property
    def pull(self) -> Pull:
        pull = self.issue.pull
        if not pull:
            raise not_found()
        return pull

    def require_write(self, author: User | None = None) -> None:
        """What `author` wrote is theirs to change in any case."""
        if self.user != author and not self.repo.may_write(self.caller.member):
            raise refusal(403, "Must have push access to the repository")

    def accepts(self, media: str) -> bool:
        accepted = self.request.headers.get("Accept", "").replace(".v3", "")
        return f"application/vnd.github.{media}" in accepted

    def page(self, items: Sequence[_Item]) -> Sequence[_Item]:
        size = min(max(self.parameters.get("per_page", 30), 1), 100)
        page = max(self.parameters.get("page", 1), 1)
        last = math.ceil(len(items) / size)
        pages = {"prev": page - 1} if page > 1 else {}
        pages |= {"next": page + 1, "last": last} if page < last else {}
        pages |= {"first": 1} if page > 1 else {}
        address = self.shapes.origin + self.request.path
        query = [pair for pair in self.request.query if pair[0] != "page"]
        if pages:
            self.headers.append(("Link", ", ".join(
                f'<{address}?{urlencode([*query, ("page", number)])}>; rel="{relation}"'
                for relation, number in pages.items())))
        return items[(page - 1) * size:page * size]

    def listing(self, posts: Iterable[_Post], direction: str = "asc") -> Sequence[_Post]:
        """Applies `since`, `sort`, `direction` and the paging."""
        since = datetime.fromisoformat(self.parameters.get("since", "1970-01-01T00:00:00Z"))
        by_update = self.parameters.get("sort") == "updated"
        return self.page(sorted(
            (post for post in posts if post.updated >= since.timestamp()),
            key=lambda post: (post.updated if by_update else post.created, post.id),
            reverse=self.parameters.get("direction", direction) == "desc"))


# Returns an `Answer`, or else the JSON of a reply with the route's usual status.
Handler = Callable[[Call], Any]


class Routes(dict[str, Callable[[Call], Answer]]):
    """By the description's operationId."""

    def add(self, *operations: str, status: int = 200) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            def answer(call: Call) -> Answer:
                result = handler(call)
                return result if isinstance(result, Answer) else Answer.of(status, result)

            self.update(dict.fromkeys(operations, answer))
            return handler

        return register
