"""Merging a pull request into its base, and its base into it."""

from ..call import Call, Routes
from ..merges import merge_commit, mergeable_state, merged_tip, unmet_rule
from ..model import now
from ..refusals import not_found, refusal
from ..shapes import Json

routes = Routes()

_METHOD_NAMES = {"merge": "Merge commits", "squash": "Squash merges", "rebase": "Rebase merges"}


@routes.add("pulls/merge")
def merge(call: Call) -> Json:
    repo, issue, pull = call.repo, call.issue, call.pull
    method = call.body.get("merge_method", "merge")
    _check_merge(call, method)
    tip = merged_tip(issue, pull, method, call.user, call.body.get("commit_title"),
                     call.body.get("commit_message"))
    if not tip:
        raise refusal(405, "This branch can't be rebased")
    repo.git.git("update-ref", f"refs/heads/{pull.base_branch}", tip)
    pull.merged = call.hub.add_event(issue, "merged", call.user, tip)
    issue.closed = now()
    call.hub.add_event(issue, "closed", call.user)
    if repo.delete_branch_on_merge and pull.branch not in ("main", *repo.protections):
        _retire_branch(call)
    call.hub.follow_branches(repo, call.user)
    return {"sha": tip, "merged": True, "message": "Pull Request successfully merged"}


@routes.add("pulls/update-branch", status=202)
def update_branch(call: Call) -> Json:
    issue, pull = call.issue, call.pull
    call.require_write()
    if call.body.get("expected_head_sha", pull.head) != pull.head:
        raise refusal(422, "expected head sha didn't match current head ref.")
    if issue.closed or pull.merge_base == pull.base:
        raise refusal(422, "There are no new commits on the base branch.")
    tip = merge_commit(pull.git, pull.head, pull.base, call.user,
                       f"Merge branch '{pull.base_branch}' into {pull.branch}")
    if not tip:
        raise refusal(422, "merge conflict between base and head")
    pull.git.git("update-ref", f"refs/heads/{pull.branch}", tip)
    call.hub.follow_branches(call.repo, call.user)
    return {"message": "Updating pull request branch.", "url": call.shapes.page(issue)}


def _check_merge(call: Call, method: str) -> None:
    if not call.repo.may_write(call.user):
        raise not_found()
    state = mergeable_state(call.issue, call.pull)
    if state in ("unknown", "dirty"):
        raise refusal(405, "Pull Request is not mergeable")
    if state == "draft":
        raise refusal(405, "Pull Request is still a draft")
    if call.body.get("sha", call.pull.head) != call.pull.head:
        raise refusal(409, "Head branch was modified. Review and try the merge again.")
    if method not in call.repo.merge_methods:
        raise refusal(405, f"{_METHOD_NAMES[method]} are not allowed on this repository.")
    if reason := unmet_rule(call.repo, call.pull):
        raise refusal(405, reason)


def _retire_branch(call: Call) -> None:
    """Unlike deleting the ref, this hands the pull requests that aim at the branch on."""
    merged = call.pull
    for issue, pull in call.repo.pulls:
        if not issue.closed and pull.base_branch == merged.branch:
            call.hub.retarget(issue, pull, merged.base_branch, call.user)
    merged.git.git("update-ref", "-d", f"refs/heads/{merged.branch}")
