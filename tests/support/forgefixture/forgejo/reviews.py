"""The routes for reviews and line comments that Forgejo answers differently."""

from typing import Any

from ..failure import FixtureError
from ..forge import Forge
from ..loopback import Answer, Stop
from .anchors import Anchor, Anchors, trace
from .call import Call, refusal
from .tables import Pull, StoredComment, Tables

_MAX_LINES = 50


class Reviews:
    def __init__(self, gitea: Forge, version: int) -> None:
        self._gitea = gitea
        self.tables = Tables(gitea.server)
        self.anchors = Anchors(self.tables, has_ranges=version >= 16)

    def pull(self, repo: str, number: int) -> Pull:
        pull = self.tables.pull(repo, number)
        if not pull:
            raise refusal(404, "The target couldn't be found.")
        self.anchors.catch_up(pull)
        return pull

    def create(self, call: Call) -> Answer:
        pull = self._pull(call)
        anchors = self._trace_all(call, pull)
        known = {comment.id for comment in self.tables.line_comments(pull)}
        with self.tables.as_if_open(pull):
            answer = call.forward()
        added = [each.id for each in self.tables.line_comments(pull) if each.id not in known]
        self.anchors.by_comment.update(zip(added, anchors))
        return answer

    def comments(self, call: Call) -> Answer:
        self._pull(call)
        comments = call.get(self._review_path(call) + "/comments") or []
        return Answer.of(200, [*map(self.anchors.translated, comments)])

    def comment(self, call: Call) -> Answer:
        return Answer.of(200, self._find(call, call.parameters["comment"]))

    def reply(self, call: Call) -> Answer:
        pull = self._pull(call)
        review = call.get(self._review_path(call))
        path, line = call.body.get("path", ""), _signed_line(call.body)
        try:
            anchor = self.anchors.of_reply(pull, review, path, line, _extra_lines(call.body))
        except FixtureError as error:
            raise refusal(500, str(error)) from error
        patch = f"diff --git a/{path} b/{path}\n{anchor.hunk}" if anchor.hunk else ""
        added = self.tables.add_line_comment(
            pull, call.user()["id"], call.body.get("body", ""),
            StoredComment(0, review["id"], review["commit_id"], path, line, anchor.commit, patch))
        self.anchors.by_comment[added] = anchor
        return Answer.of(200, self._find(call, added))

    def delete(self, call: Call) -> Answer:
        comment = self._find(call, call.parameters["comment"])
        return call.ask("DELETE", f"/repos/{call.repo}/issues/comments/{comment['id']}")

    def delete_as_issue_comment(self, call: Call) -> Answer:
        if self.tables.is_line_comment(call.parameters["id"]):
            return call.ask("GET", f"/repos/{call.repo}/issues/comments/{call.parameters['id']}")
        return call.forward()

    def resolve(self, call: Call) -> Answer:
        login, comment = call.user()["login"], call.parameters["id"]
        call.get(f"/issues/comments/{comment}")
        if not self.tables.is_line_comment(comment):
            raise refusal(400, "comment is not a review comment")
        try:
            self._gitea.browser(login).resolve(
                call.repo, comment, resolved=call.request.path.endswith("/resolve"))
        except FixtureError as error:
            raise refusal(403, str(error)) from error
        return Answer(204)

    def _pull(self, call: Call) -> Pull:
        return self.pull(call.repo, call.parameters["index"])

    def _review_path(self, call: Call) -> str:
        return f"/pulls/{call.parameters['index']}/reviews/{call.parameters['id']}"

    def _find(self, call: Call, wanted: int) -> Any:
        for comment in self.comments(call).json:
            if comment["id"] == wanted:
                return comment
        raise refusal(404, "The target couldn't be found.")

    def _trace_all(self, call: Call, pull: Pull) -> list[Anchor]:
        """When a comment is refused, those before it stay behind in a pending review."""
        number = call.parameters["index"]
        current = call.get(f"/pulls/{number}")["head"]["sha"]
        head = call.body.get("commit_id") or current
        comments = call.body.get("comments") or []
        anchors: list[Anchor] = []
        try:
            for comment in comments:
                extra = _extra_lines(comment)
                try:
                    anchors.append(
                        trace(pull, head, comment.get("path", ""), _signed_line(comment), extra))
                except FixtureError as error:
                    raise refusal(500, str(error)) from error
        except Stop:
            for comment, anchor in zip(comments, anchors):
                line = _signed_line(comment)
                stored = self._gitea.browser(call.user()["login"]).comment(
                    call.repo, number, comment["path"], "old" if line < 0 else "new", abs(line),
                    comment["body"], pending=True)
                self.anchors.by_comment[stored] = anchor
            raise
        return anchors


def _signed_line(comment: Any) -> int:
    return int(-comment.get("old_position", 0) or comment.get("new_position", 0))


def _extra_lines(comment: Any) -> int:
    extra = int(comment.get("extra_lines_count", 0))
    if not 0 <= extra < _MAX_LINES:
        raise refusal(422, f"a comment spans from 1 to {_MAX_LINES} lines")
    return extra
