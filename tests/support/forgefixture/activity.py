"""The requests that stand for what people do on a forge. They work alike on all three."""

from dataclasses import asdict
from urllib.parse import quote

from .backend import NewLineComment
from .failure import FixtureError
from .session import Result, Session


class ActivityOperations(Session):
    def issue(self, repo: str, user: str, title: str, body: str = "") -> Result:
        issue = self._forge.call(user, "POST", repo, "/issues", {"title": title, "body": body})
        return {"number": issue["number"]}

    def label(self, repo: str, name: str, description: str = "") -> Result:
        label = {"name": name, "color": "336699", "description": description}
        return {"id": self._forge.call(None, "POST", repo, "/labels", label)["id"]}

    def set_label(self, repo: str, number: int, user: str, name: str, applied: bool) -> Result:
        key = self._forge.label_key(repo, name)
        path = f"/issues/{number}/labels"
        if applied:
            self._forge.call(user, "POST", repo, path, {"labels": [key]})
        else:
            self._forge.call(user, "DELETE", repo, f"{path}/{quote(str(key), safe='')}")
        return {}

    def comment(self, repo: str, number: int, user: str, body: str) -> Result:
        path = f"/issues/{number}/comments"
        return {"id": self._forge.call(user, "POST", repo, path, {"body": body})["id"]}

    def line_comment(self, repo: str, number: int, user: str, body: str, path: str = "",
                     side: str = "new", line: int = 0, reply_to: int | None = None,
                     pending: bool = False) -> Result:
        """As in a browser. A reply goes where the comment `reply_to` is, and needs no place."""
        if side not in ("old", "new"):
            raise FixtureError(f'side is "old" or "new", not "{side}"')
        comment = NewLineComment(path, side, line, body, reply_to, pending)
        return {"id": self._forge.line_comment(repo, number, user, comment)}

    def edit(self, repo: str, user: str, comment: int, body: str,
             inline: bool | None = None) -> Result:
        """`inline` says which is meant where a comment and a line comment share the id."""
        path = self._forge.comment_path(repo, comment, inline)
        self._forge.call(user, "PATCH", repo, path, {"body": body})
        return {}

    def resolve(self, repo: str, number: int, user: str, comment: int) -> Result:
        """Resolves the thread that holds the line comment."""
        threads = {each.id: each.thread for each in self._forge.state(repo, number).line_comments}
        if comment not in threads:
            raise FixtureError(f"no line comment {comment} in {repo}#{number}")
        self._forge.resolve(repo, user, threads[comment])
        return {}

    def request_review(self, repo: str, number: int, user: str, reviewer: str) -> Result:
        self._forge.call(user, "POST", repo, f"/pulls/{number}/requested_reviewers",
                         {"reviewers": [reviewer]})
        return {}

    def status(self, repo: str, sha: str, name: str, state: str) -> Result:
        self._forge.call(None, "POST", repo, f"/statuses/{sha}", {"context": name, "state": state})
        return {}

    def state(self, repo: str, number: int) -> Result:
        """See `state.State`."""
        return asdict(self._forge.state(repo, number))
