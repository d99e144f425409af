"""Searching issues and pull requests, by words and the commonest qualifiers."""

import re

from ..call import Call, Routes
from ..model import Issue, Post
from ..refusals import Invalid
from ..shapes import Json

routes = Routes()

_TERM = re.compile(r'(-?)(?:([a-z-]+):)?(?:"([^"]*)"|(\S+))')


@routes.add("search/issues-and-pull-requests")
def search(call: Call) -> Json:
    terms = [(bool(minus), qualifier, (quoted or plain).lower())
             for minus, qualifier, quoted, plain in _TERM.findall(call.parameters["q"])]
    issues = [issue for repo in call.hub.repos.values() if repo.may_read(call.caller.member)
              for issue in repo.issues
              if all(_matches(call, issue, *term) != negated for negated, *term in terms)]
    call.parameters["direction"] = call.parameters.get("order", "desc")
    items = [call.shapes.issue(issue, "issue-search-result-item") | {"body": issue.body}
             for issue in call.listing(issues)]
    return {"total_count": len(issues), "incomplete_results": False, "search_type": "lexical",
            "items": items}


def _matches(call: Call, issue: Issue, qualifier: str, value: str) -> bool:
    pull = issue.pull
    posts: list[Post] = [issue, *issue.comments]
    text = "\n".join([issue.title, *(post.body for post in posts)]).lower()
    if not qualifier:
        return value in text
    kinds = [issue.state, *(["pr", "pull-request"] if pull else ["issue"]),
             "merged" if pull and pull.merged else "unmerged"]
    mentioned = re.findall(r"@([\w-]+)", text)
    commenters = [post.user.login for post in issue.comments]
    values = {
        "is": kinds, "type": kinds, "state": kinds, "archived": ["false"],
        "draft": ["true" if pull and pull.is_draft else "false"],
        "repo": [issue.repo.full_name], "user": [issue.repo.owner.login],
        "org": [issue.repo.owner.login], "label": [label.name for label in issue.labels],
        "author": [issue.user.login], "mentions": mentioned, "commenter": commenters,
        "involves": [issue.user.login, *mentioned, *commenters],
        "review-requested": [user.login for user in pull.requested] if pull else [],
        "reviewed-by": [each.user.login for each in pull.reviews] if pull else [],
    }
    if qualifier == "in":
        return True
    if qualifier not in values:
        raise Invalid(f"the stand-in does not know the qualifier {qualifier}")
    wanted = call.user.login.lower() if value == "@me" else value
    return wanted in (each.lower() for each in values[qualifier])
