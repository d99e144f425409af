"""GraphQL: hands what the caller may see to contract/graphql.cjs, and applies its changes."""

import json

from ..contract import Contract
from ..loopback import Answer, Request
from .access import Caller
from .hub import Hub
from .model import Issue, LineComment, Pull, Thread, User
from .refusals import refusal
from .shapes import Json, stamp, start_line
from .spans import SIDE_NAMES, new_file_thread


def answer_graphql(hub: Hub, contract: Contract, request: Request, caller: Caller) -> Answer:
    if not caller.user:
        raise refusal(401, "This endpoint requires you to be authenticated.")
    try:
        body = json.loads(request.body)
        valid = isinstance(body["query"], str) and isinstance(body.get("variables") or {}, dict)
    except (KeyError, TypeError, ValueError):
        valid = False
    if not valid or request.method != "POST" or set(body) - {"query", "variables", "operationName"}:
        contract.report(request, "not a POST of query, variables and operationName")
        raise refusal(400, "Problems parsing JSON")

    view = _View(caller)
    repositories = [{"id": f"R_{repo.id}", "name": repo.name, "nameWithOwner": repo.full_name,
                     "pulls": [view.pull(*each) for each in repo.pulls]}
                    for repo in hub.repos.values() if repo.may_read(caller.member)]
    viewer = _actor(caller.user) | {"login": caller.user.login}
    outcome = contract.ask("graphql", request=body, viewer=viewer, repositories=repositories)
    contract.report(request, *outcome["problems"])
    for node, resolved in outcome["resolved"].items():
        view.threads[node].resolver = caller.user if resolved else None
    for node, is_draft in outcome["drafts"].items():
        issue, pull = view.pulls[node]
        if pull.is_draft != is_draft:
            pull.is_draft = is_draft
            hub.add_event(issue, "convert_to_draft" if is_draft else "ready_for_review",
                          caller.user)
    for comment in outcome["fileComments"]:
        if not _add_file_comment(hub, caller.user, comment):
            return Answer.of(200, {"data": {"addPullRequestReviewThread": {"thread": None}}})
    return Answer.of(200, outcome["reply"])


def _add_file_comment(hub: Hub, user: User, comment: Json) -> bool:
    """To a pending review of that user, on a file of its diff."""
    for pull in (pull for repo in hub.repos.values() for _, pull in repo.pulls):
        for review in pull.reviews:
            is_named = f"PRR_{review.id}" == comment["pullRequestReviewId"]
            if is_named and review.event == "PENDING" and review.user == user:
                thread = new_file_thread(pull, review.commit, comment["path"])
                if thread:
                    hub.add_line_comment(pull, review, thread, comment["body"])
                return thread is not None
    return False


class _View:
    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        self.threads: dict[str, Thread] = {}  # by node id
        self.pulls: dict[str, tuple[Issue, Pull]] = {}  # by node id

    def pull(self, issue: Issue, pull: Pull) -> Json:
        threads = [[each for each in comments if each.visible_to(self._caller.user)]
                   for comments in pull.threads.values()]
        node = f"PR_{issue.id}"
        self.pulls[node] = issue, pull
        return {"id": node, "number": issue.number, "headRefOid": pull.head,
                "isDraft": pull.is_draft, "closed": bool(issue.closed),
                "viewerCanUpdate": issue.may_be_managed_by(self._caller.member),
                "reviewThreads": [self._thread(issue, each) for each in threads if each]}

    def _thread(self, issue: Issue, comments: list[LineComment]) -> Json:
        thread = comments[0].thread
        node = f"PRRT_{id(thread):x}"
        self.threads[node] = thread
        original, current, resolver = thread.original, thread.current, thread.resolver
        allowed = issue.may_be_managed_by(self._caller.member)
        return {
            "__typename": "PullRequestReviewThread", "id": node, "path": thread.path,
            "isResolved": bool(resolver), "isOutdated": not current,
            "subjectType": "FILE" if original.is_file else "LINE",
            # The field's type is User, which a bot is not.
            "resolvedBy": _actor(resolver) if resolver and resolver.type == "User" else None,
            "viewerCanResolve": allowed and not resolver,
            "viewerCanUnresolve": allowed and bool(resolver), "viewerCanReply": True,
            "diffSide": SIDE_NAMES[original.side], "line": current.line if current else None,
            "startDiffSide": SIDE_NAMES[original.start_side] if original.is_range else None,
            "startLine": start_line(current), "originalLine": original.line,
            "originalStartLine": start_line(original),
            "comments": [{"id": f"PRRC_{each.id}", "databaseId": each.id,
                          "fullDatabaseId": str(each.id), "body": each.body,
                          "author": _actor(each.user), "createdAt": stamp(each.created),
                          "updatedAt": stamp(each.updated)} for each in comments]}


def _actor(user: User) -> Json:
    return {"__typename": user.type, "id": f"U_{user.id}", "databaseId": user.id,
            "login": user.login.removesuffix("[bot]")}
