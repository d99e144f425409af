"""A repository, its files, commits and checks."""

import base64
from urllib.parse import unquote

from ...failure import FixtureError
from ...loopback import Answer
from ..call import Call, Routes
from ..model import Repo, User, now
from ..refusals import Invalid, not_found, refusal
from ..shapes import Json, stamp

routes = Routes()

_METHOD_KEYS = {"allow_merge_commit": "merge", "allow_squash_merge": "squash",
                "allow_rebase_merge": "rebase"}


@routes.add("repos/get")
def repository(call: Call) -> Json:
    return _described(call)


def _described(call: Call) -> Json:
    shape = call.shapes.repo(call.repo, "full-repository")
    if user := call.caller.user:
        # An installation has its permissions by other means, and is told of none here.
        rights = _permissions(call.repo, user)
        shape["permissions"] = dict.fromkeys(rights, False) if user.type == "Bot" else rights
    # Only those who may merge are told how.
    if call.repo.may_write(call.caller.member):
        shape |= {key: method in call.repo.merge_methods for key, method in _METHOD_KEYS.items()}
        shape["delete_branch_on_merge"] = call.repo.delete_branch_on_merge
    return shape


@routes.add("repos/update")
def update(call: Call) -> Json:
    repo = call.repo
    if call.user != repo.admin:
        raise not_found()
    if set(call.body) - {"delete_branch_on_merge"}:
        raise Invalid("the stand-in changes only delete_branch_on_merge")
    repo.delete_branch_on_merge = call.body.get("delete_branch_on_merge",
                                                repo.delete_branch_on_merge)
    return _described(call)


@routes.add("repos/list-for-authenticated-user")
def own_repositories(call: Call) -> list[Json]:
    own = [repo for repo in call.hub.repos.values() if repo.may_write(call.user)]
    return [call.shapes.repo(repo, "repository") for repo in call.page(own)]


@routes.add("issues/list-assignees")
def assignees(call: Call) -> list[Json]:
    return [call.shapes.user(user) for user in call.page([call.repo.admin, *call.repo.writers])]


@routes.add("repos/get-collaborator-permission-level")
def permission(call: Call) -> Json:
    call.require_write()
    user = call.hub.access.users.get(call.parameters["username"].lower())
    if not user:
        raise not_found()
    rights = _permissions(call.repo, user)
    level = ("none" if user.type == "Bot" or not rights["pull"] else "admin" if rights["admin"]
             else "write" if rights["push"] else "read")
    return {"permission": level, "role_name": level, "user": call.shapes.user(user)}


@routes.add("repos/get-content")
def content(call: Call) -> Answer | Json:
    commit, path = _commit(call, call.parameters.get("ref", "main")), call.parameters["path"]
    try:
        data = call.repo.git.output("cat-file", "blob", f"{commit}:{path}")
    except FixtureError:
        raise not_found() from None
    if call.accepts("raw"):
        return Answer(200, [("Content-Type", "application/vnd.github.raw")], data)
    small = len(data) <= 2**20
    return call.shapes.filled(
        "content-file", name=path.rpartition("/")[2], path=path, size=len(data),
        sha=call.repo.git.git("rev-parse", f"{commit}:{path}"),
        encoding="base64" if small else "none",
        content=base64.encodebytes(data).decode() if small else "")


@routes.add("git/get-tree")
def tree(call: Call) -> Json:
    commit = _commit(call, call.parameters["tree_sha"])
    depth = ["-r", "-t"] if "recursive" in call.parameters else []
    rows = call.repo.git.git("ls-tree", "-z", *depth, commit).split("\0")[:-1]
    entries = [dict(zip(("mode", "type", "sha", "path"), row.split(maxsplit=3))) for row in rows]
    return {"sha": commit, "url": call.shapes.origin + call.request.path, "truncated": False,
            "tree": entries}


@routes.add("repos/compare-commits", "repos/compare-commits-with-basehead")
def compare(call: Call) -> Answer | Json:
    repo, shapes = call.repo, call.shapes
    base, _, head = unquote(call.request.path).partition("/compare/")[2].partition("...")
    base, head = _commit(call, base), _commit(call, head)
    merge_base = repo.git.merge_base(base, head)
    if call.accepts("diff"):
        return diff(call, merge_base, head)
    ahead, behind = repo.git.commits(f"{base}..{head}"), repo.git.commits(f"{head}..{base}")
    listed = call.page(ahead) if {"page", "per_page"} & set(call.parameters) else ahead[:250]
    status = ("diverged" if behind else "ahead") if ahead else "behind" if behind else "identical"
    files = repo.git.files(merge_base, head)[:300] if call.parameters.get("page", 1) == 1 else []
    return shapes.filled(
        "commit-comparison", base_commit=shapes.commit(repo, repo.git.commits("-1", base)[0]),
        merge_base_commit=shapes.commit(repo, repo.git.commits("-1", merge_base)[0]),
        status=status, ahead_by=len(ahead), behind_by=len(behind), total_commits=len(ahead),
        commits=[shapes.commit(repo, each) for each in listed],
        files=[shapes.file(file) for file in files])


def diff(call: Call, old: str, new: str) -> Answer:
    git, limits = call.repo.git, call.hub.limits
    for unit, size, limit in (("files", len(git.files(old, new)), limits.diff_files),
                              ("lines", git.diff(old, new).count(b"\n"), limits.diff_lines)):
        if size > limit:
            raise refusal(406, f"Sorry, the diff exceeded the maximum number of {unit} ({limit}).",
                          errors=[{"resource": "PullRequest", "field": "diff",
                                   "code": "too_large"}])
    return Answer(200, [("Content-Type", "application/vnd.github.diff; charset=utf-8")],
                  git.diff(old, new))


@routes.add("repos/create-commit-status", status=201)
def add_status(call: Call) -> Json:
    call.require_write()
    status = call.shapes.filled(
        "simple-commit-status", **{"context": "default", **call.body},
        id=call.hub.ids.next("status"), created_at=stamp(now()), updated_at=stamp(now()))
    call.repo.statuses.append((_commit(call, call.parameters["sha"]), status))
    return status | {"url": "", "creator": call.shapes.user(call.user)}


@routes.add("repos/get-combined-status-for-ref")
def combined_status(call: Call) -> Json:
    commit = _commit(call, call.parameters["ref"])
    latest = call.repo.latest_statuses(commit)
    states = {status["state"] for status in latest.values()}
    state = ("failure" if states & {"error", "failure"}
             else "success" if states == {"success"} else "pending")
    return call.shapes.filled(
        "combined-commit-status", state=state, sha=commit, total_count=len(latest),
        statuses=call.page(list(latest.values())),
        repository=call.shapes.repo(call.repo, "minimal-repository"))


@routes.add("checks/list-for-ref")
def check_runs(call: Call) -> Json:
    repo, wanted, commit = call.repo, call.parameters, _commit(call, call.parameters["ref"])
    runs = ([run for run in repo.check_runs if run.head == commit] if wanted.get("filter") == "all"
            else list(repo.latest_check_runs(commit).values()))
    runs = [run for run in runs if wanted.get("check_name") in (None, run.name)
            and wanted.get("status") in (None, run.status)]
    return {"total_count": len(runs),
            "check_runs": [call.shapes.check_run(repo, run) for run in call.page(runs[::-1])]}


def _commit(call: Call, name: str) -> str:
    commit = call.repo.git.find(name)
    if not commit:
        raise refusal(404, f"No commit found for the ref {name}")
    return commit


def _permissions(repo: Repo, user: User) -> dict[str, bool]:
    return {"admin": user == repo.admin, "push": repo.may_write(user), "pull": repo.may_read(user)}
