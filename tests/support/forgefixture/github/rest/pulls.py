"""Pull requests, their files and commits."""

from ...loopback import Answer
from ..call import Call, Routes
from ..model import Pull, User
from ..refusals import Invalid
from ..shapes import Json
from .issues import edit, in_state
from .repos import diff

routes = Routes()


@routes.add("pulls/create", status=201)
def create(call: Call) -> Json:
    repo, branches = call.repo, call.repo.git.branches()
    branch, base = call.body["head"].rpartition(":")[2], call.body["base"]
    if branch not in branches or base not in branches or not call.body.get("title"):
        raise Invalid("A pull request needs a title and two branches")
    if any(pull.branch == branch and not issue.closed for issue, pull in repo.pulls):
        raise Invalid(f"A pull request already exists for {repo.owner.login}:{branch}.")
    pull = Pull(repo.git, branch, base, branches[branch], branches[base],
                is_draft=call.body.get("draft", False))
    if not pull.commits:
        raise Invalid(f"No commits between {base} and {branch}")
    issue = call.hub.add_issue(repo, call.user, call.body["title"], call.body.get("body", ""))
    issue.pull = pull
    call.hub.publish_head(issue, pull)
    return call.shapes.pull(issue, pull)


@routes.add("pulls/list")
def listing(call: Call) -> list[Json]:
    owner, wanted = call.repo.owner.login, call.parameters
    issues = [issue for issue, pull in call.repo.pulls if in_state(call, issue)
              and wanted.get("head") in (None, f"{owner}:{pull.branch}")
              and wanted.get("base") in (None, pull.base_branch)]
    direction = "desc" if wanted.get("sort", "created") == "created" else "asc"
    return [call.shapes.listed_pull(issue, issue.pull)
            for issue in call.listing(issues, direction) if issue.pull]


@routes.add("pulls/get")
def get(call: Call) -> Answer | Json:
    if call.accepts("diff"):
        return diff(call, call.pull.merge_base, call.pull.head)
    return call.shapes.pull(call.issue, call.pull)


@routes.add("pulls/update")
def update(call: Call) -> Json:
    issue, pull = call.issue, call.pull
    call.require_write(issue.user)
    base = call.body.get("base", pull.base_branch)
    if not call.body.get("title", issue.title).strip():
        raise Invalid("Title can't be blank")
    if base != pull.base_branch:
        _check_base(call, base)
        call.hub.retarget(issue, pull, base, call.user)
    edit(call, issue)
    return call.shapes.pull(issue, pull)


@routes.add("pulls/list-files")
def files(call: Call) -> list[Json]:
    listed = call.pull.files[:call.hub.limits.listed_files]
    return [call.shapes.file(file) for file in call.page(listed)]


@routes.add("pulls/list-commits")
def commits(call: Call) -> list[Json]:
    return [call.shapes.commit(call.repo, commit) for commit in call.page(call.pull.commits[:250])]


@routes.add("pulls/request-reviewers", status=201)
def request_reviewers(call: Call) -> Json:
    issue, pull = call.issue, call.pull
    call.require_write(issue.user)
    reviewers = _reviewers(call)
    if issue.user in reviewers:
        raise Invalid("Review cannot be requested from pull request author.")
    for reviewer in reviewers:
        if reviewer not in pull.requested:
            pull.requested.append(reviewer)
        call.hub.add_event(issue, "review_requested", call.user, reviewer)
    return call.shapes.listed_pull(issue, pull)


@routes.add("pulls/remove-requested-reviewers")
def remove_reviewers(call: Call) -> Json:
    issue, pull = call.issue, call.pull
    call.require_write(issue.user)
    for reviewer in _reviewers(call):
        if reviewer in pull.requested:
            pull.requested.remove(reviewer)
            call.hub.add_event(issue, "review_request_removed", call.user, reviewer)
    return call.shapes.listed_pull(issue, pull)


def _reviewers(call: Call) -> list[User]:
    named = [call.repo.collaborator(login) for login in call.body.get("reviewers", [])]
    if None in named:
        raise Invalid("Reviews may only be requested from collaborators.")
    return [user for user in named if user]


def _check_base(call: Call, base: str) -> None:
    tip = call.repo.git.branches().get(base)
    if call.issue.closed:
        raise Invalid("Cannot change the base branch of a closed pull request.")
    if not tip:
        raise Invalid(f"Proposed base branch '{base}' was not found")
    if not call.repo.git.commits(f"{tip}..{call.pull.head}"):
        raise Invalid(f"There are no new commits between base branch '{base}' and head branch "
                      f"'{call.pull.branch}'")
