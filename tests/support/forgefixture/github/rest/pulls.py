"""Pull requests, their files and commits."""

from ...failure import FixtureError
from ...loopback import Answer
from ..call import Call, Routes
from ..model import Pull, now
from ..refusals import Invalid, refusal
from ..shapes import Json
from .issues import in_state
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
    pull = Pull(repo.git, branch, base, branches[branch], branches[base])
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
    for login in call.body.get("reviewers", []):
        reviewer = call.hub.access.users.get(login.lower())
        if reviewer == issue.user:
            raise Invalid("Review cannot be requested from pull request author.")
        if not reviewer or reviewer not in (call.repo.admin, *call.repo.writers):
            raise Invalid("Reviews may only be requested from collaborators.")
        if reviewer not in pull.requested:
            pull.requested.append(reviewer)
        call.hub.add_event(issue, "review_requested", call.user, reviewer)
    return call.shapes.listed_pull(issue, pull)


@routes.add("pulls/merge")
def merge(call: Call) -> Json:
    """Always with a merge commit."""
    issue, pull, git = call.issue, call.pull, call.repo.git.git
    call.require_write()
    if call.body.get("sha", pull.head) != pull.head:
        raise refusal(409, "Head branch was modified.")
    try:
        tree = None if issue.closed else git("merge-tree", "--write-tree", pull.base, pull.head)
    except FixtureError:
        tree = None
    if not tree:
        raise refusal(405, "Pull Request is not mergeable")
    commit = git("-c", f"user.name={call.user.login}", "-c", "user.email=noreply@example.org",
                 "commit-tree", tree, "-p", pull.base, "-p", pull.head,
                 "-m", f"Merge pull request #{issue.number}")
    git("update-ref", f"refs/heads/{pull.base_branch}", commit)
    pull.merged = call.hub.add_event(issue, "merged", call.user, commit)
    issue.closed = now()
    call.hub.add_event(issue, "closed", call.user)
    call.hub.follow_branches(call.repo, call.user)
    return {"sha": commit, "merged": True, "message": "Pull Request successfully merged"}
