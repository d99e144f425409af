"""Reading and deleting branches."""

from ...loopback import Answer
from ..call import Call, Routes
from ..refusals import not_found, refusal
from ..shapes import Json

routes = Routes()


@routes.add("repos/get-branch")
def get(call: Call) -> Json:
    repo, name = call.repo, call.parameters["branch"]
    tip = repo.git.branches().get(name)
    if not tip:
        raise refusal(404, "Branch not found")
    protected = name in repo.protections
    checks = repo.protections[name].checks if protected else []
    return call.shapes.filled(
        "branch-with-protection", name=name, protected=protected,
        commit=call.shapes.commit(repo, repo.git.commits("-1", tip)[0]),
        protection={"enabled": protected, "required_status_checks": {
            "enforcement_level": "everyone" if checks else "off", "contexts": checks,
            "checks": [{"context": check, "app_id": None} for check in checks]}})


@routes.add("git/delete-ref")
def delete(call: Call) -> Answer:
    repo = call.repo
    if not repo.may_write(call.user):
        raise not_found()
    kind, _, name = call.parameters["ref"].partition("/")
    if kind != "heads" or name not in repo.git.branches():
        raise refusal(422, "Reference does not exist")
    if name == "main":
        raise refusal(422, "Cannot delete the default branch")
    if name in repo.protections:
        raise refusal(422, "Cannot delete this protected branch")
    repo.git.git("update-ref", "-d", f"refs/heads/{name}")
    call.hub.follow_branches(repo, call.user)
    return Answer(204)
