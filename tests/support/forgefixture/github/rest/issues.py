"""Issues, which include pull requests, with their timelines and labels."""

from typing import Any

from ..call import Call, Routes
from ..model import Issue, Label, User, now
from ..refusals import Invalid, refusal
from ..shapes import Json

routes = Routes()


def in_state(call: Call, issue: Issue) -> bool:
    return call.parameters.get("state", "open") in ("all", issue.state)


@routes.add("issues/list-for-repo")
def listing(call: Call) -> list[Json]:
    labels = set(call.parameters.get("labels", "").lower().split(",")) - {""}
    issues = [issue for issue in call.repo.issues if in_state(call, issue)
              and labels <= {label.name.lower() for label in issue.labels}
              and call.parameters.get("creator") in (None, issue.user.login)]
    return [call.shapes.issue(issue) for issue in call.listing(issues, "desc")]


@routes.add("issues/create", status=201)
def create(call: Call) -> Json:
    title = str(call.body["title"])
    if not title.strip():
        raise Invalid("Title can't be blank")
    issue = call.hub.add_issue(call.repo, call.user, title, call.body.get("body", ""))
    if call.repo.may_write(call.user):
        _apply(call, issue, _labels(call))
    return call.shapes.issue(issue)


@routes.add("issues/get")
def get(call: Call) -> Json:
    return call.shapes.issue(call.issue)


@routes.add("issues/update")
def update(call: Call) -> Json:
    issue = call.issue
    call.require_write(issue.user)
    edit(call, issue)
    if "labels" in call.body and call.repo.may_write(call.user):
        _replace(call, issue, _labels(call))
    return call.shapes.issue(issue)


def edit(call: Call, issue: Issue) -> None:
    """Applies the request's state, title and body."""
    pull = issue.pull
    if call.body.get("state", issue.state) != issue.state:
        if pull and pull.merged:
            raise Invalid("A merged pull request cannot be reopened")
        if pull and not {pull.branch, pull.base_branch} <= set(pull.git.branches()):
            raise Invalid("state cannot be changed. The branch has been deleted.")
        issue.closed = None if issue.closed else now()
        call.hub.add_event(issue, "closed" if issue.closed else "reopened", call.user)
        call.hub.follow_branches(call.repo, call.user)
    issue.title = str(call.body.get("title") or issue.title)
    issue.body = call.body.get("body", issue.body) or ""
    issue.updated = now()


@routes.add("issues/add-assignees", status=201)
def add_assignees(call: Call) -> Json:
    issue = call.issue
    for user in _assignees(call):
        if user not in issue.assignees:
            issue.assignees.append(user)
            call.hub.add_event(issue, "assigned", call.user, user)
    return call.shapes.issue(issue)


@routes.add("issues/remove-assignees")
def remove_assignees(call: Call) -> Json:
    issue = call.issue
    for user in _assignees(call):
        if user in issue.assignees:
            issue.assignees.remove(user)
            call.hub.add_event(issue, "unassigned", call.user, user)
    return call.shapes.issue(issue)


@routes.add("issues/list-events-for-timeline")
def timeline(call: Call) -> list[Json]:
    issue = call.issue
    return [call.shapes.timeline_entry(issue, entry) for entry in call.page(issue.timeline)]


@routes.add("issues/list-labels-for-repo")
def repository_labels(call: Call) -> list[Json]:
    labels = sorted(call.repo.labels, key=lambda label: label.name.lower())
    return [call.shapes.label(call.repo, label) for label in call.page(labels)]


@routes.add("issues/create-label", status=201)
def create_label(call: Call) -> Json:
    call.require_write()
    if _named(call.repo.labels, call.body["name"]):
        raise Invalid("The label exists already")
    label = Label(call.hub.ids.next("label"), **call.body)
    call.repo.labels.append(label)
    return call.shapes.label(call.repo, label)


@routes.add("issues/list-labels-on-issue")
def labels(call: Call) -> list[Json]:
    return list(call.page(call.shapes.labels(call.issue)))


@routes.add("issues/add-labels")
def add_labels(call: Call) -> list[Json]:
    call.require_write()
    _apply(call, call.issue, _labels(call))
    return call.shapes.labels(call.issue)


@routes.add("issues/remove-label")
def remove_label(call: Call) -> list[Json]:
    call.require_write()
    issue = call.issue
    label = _named(issue.labels, call.parameters["name"])
    if not label:
        raise refusal(404, "Label does not exist")
    _replace(call, issue, [each for each in issue.labels if each != label])
    return call.shapes.labels(issue)


def _assignees(call: Call) -> list[User]:
    """Those who cannot be assigned are left out silently, as are all whom a mere reader names."""
    entries = call.body.get("assignees", []) if call.repo.may_write(call.user) else []
    logins = [entry if isinstance(entry, str) else entry["login"] for entry in entries]
    return [user for user in map(call.repo.collaborator, logins) if user]


def _named(labels: list[Label], name: str) -> Label | None:
    return next((label for label in labels if label.name.lower() == name.lower()), None)


def _labels(call: Call) -> list[Label]:
    """Those that the request names. One that is unknown is created."""
    def found(entry: Any) -> Label:
        name = entry if isinstance(entry, str) else entry["name"]
        label = _named(call.repo.labels, name)
        if not label:
            label = Label(call.hub.ids.next("label"), name)
            call.repo.labels.append(label)
        return label

    return [found(entry) for entry in call.body.get("labels", [])]


def _apply(call: Call, issue: Issue, labels: list[Label]) -> None:
    for label in labels:
        if label not in issue.labels:
            issue.labels.append(label)
            call.hub.add_event(issue, "labeled", call.user, label)


def _replace(call: Call, issue: Issue, labels: list[Label]) -> None:
    for label in [each for each in issue.labels if each not in labels]:
        issue.labels.remove(label)
        call.hub.add_event(issue, "unlabeled", call.user, label)
    _apply(call, issue, labels)
