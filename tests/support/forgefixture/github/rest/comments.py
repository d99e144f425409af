"""Conversation comments, line comments, and reactions."""

from ...loopback import Answer
from ..call import Call, Routes
from ..model import Issue, LineComment, Post, Reaction, now
from ..refusals import Invalid, first
from ..shapes import Json
from ..spans import new_thread

routes = Routes()


@routes.add("issues/list-comments", "issues/list-comments-for-repo",
            "pulls/list-review-comments", "pulls/list-review-comments-for-repo")
def listing(call: Call) -> list[Json]:
    if "sort" not in call.parameters:
        call.parameters.pop("direction", None)
    # Drafts are left out for their author too.
    issues = {comment: issue for comment, issue in _in_reach(call).items()
              if not isinstance(comment, LineComment) or comment.visible_to(None)}
    return [_shape(call, issues[comment], comment) for comment in call.listing(issues)]


@routes.add("issues/get-comment", "pulls/get-review-comment")
def get(call: Call) -> Json:
    return _shape(call, *_addressed(call))


@routes.add("issues/create-comment", status=201)
def create(call: Call) -> Json:
    issue = call.issue
    comment = Post(user=call.user, body=_text(call), id=call.hub.ids.next("comment"))
    issue.record(comment)
    return _shape(call, issue, comment)


@routes.add("pulls/create-review-comment", "pulls/create-reply-for-review-comment", status=201)
def create_on_line(call: Call) -> Json:
    issue, pull = call.issue, call.pull
    parent_id = call.parameters.get("comment_id", call.body.get("in_reply_to"))
    if parent_id is None:
        thread = new_thread(pull, call.body["commit_id"], call.body)
    else:
        parent = first(each for each in pull.comments
                       if each.id == parent_id and each.visible_to(call.user))
        if pull.root(parent) is not parent:
            raise Invalid("Replies to replies are not supported")
        thread = parent.thread
    comment = call.hub.add_single_comment(issue, pull, call.user, thread, call.body["body"])
    return _shape(call, issue, comment)


@routes.add("issues/update-comment", "pulls/update-review-comment")
def update(call: Call) -> Json:
    """The issue's own `updated_at` stays: nothing promises that it moves."""
    issue, comment = _addressed(call)
    call.require_write(comment.user)
    comment.body, comment.updated = _text(call), now()
    return _shape(call, issue, comment)


@routes.add("issues/delete-comment", "pulls/delete-review-comment")
def delete(call: Call) -> Answer:
    issue, comment = _addressed(call)
    call.require_write(comment.user)
    if issue.pull and isinstance(comment, LineComment):
        issue.pull.comments.remove(comment)
    else:
        issue.timeline.remove(comment)
    return Answer(204)


@routes.add("reactions/list-for-issue", "reactions/list-for-issue-comment",
            "reactions/list-for-pull-request-review-comment")
def reactions(call: Call) -> list[Json]:
    chosen = [each for each in _reactions(call)
              if call.parameters.get("content") in (None, each.content)]
    return [call.shapes.reaction(each) for each in call.page(chosen)]


@routes.add("reactions/create-for-issue", "reactions/create-for-issue-comment",
            "reactions/create-for-pull-request-review-comment")
def react(call: Call) -> Answer:
    reactions, content = _reactions(call), call.body["content"]
    for reaction in reactions:
        if (reaction.user, reaction.content) == (call.user, content):
            return Answer.of(200, call.shapes.reaction(reaction))
    reactions.append(Reaction(call.hub.ids.next("reaction"), call.user, content))
    return Answer.of(201, call.shapes.reaction(reactions[-1]))


@routes.add("reactions/delete-for-issue", "reactions/delete-for-issue-comment",
            "reactions/delete-for-pull-request-comment")
def remove_reaction(call: Call) -> Answer:
    reactions = _reactions(call)
    reactions.remove(first(each for each in reactions
                           if (each.id, each.user) == (call.parameters["reaction_id"], call.user)))
    return Answer(204)


def _in_reach(call: Call) -> dict[Post, Issue]:
    """The comments of the kind that the route is about, in its issue or else its repository."""
    if "issue_number" in call.parameters:
        return dict.fromkeys(call.issue.comments, call.issue)
    if "pull_number" in call.parameters:
        return dict.fromkeys(call.pull.comments, call.issue)
    if "/issues/comments" in call.request.path:
        return {comment: issue for issue in call.repo.issues for comment in issue.comments}
    return {comment: issue for issue, pull in call.repo.pulls for comment in pull.comments
            if comment.visible_to(call.caller.user)}


def _addressed(call: Call) -> tuple[Issue, Post]:
    return first((issue, comment) for comment, issue in _in_reach(call).items()
                 if comment.id == call.parameters["comment_id"])


def _reactions(call: Call) -> list[Reaction]:
    return (_addressed(call)[1] if "comment_id" in call.parameters else call.issue).reactions


def _shape(call: Call, issue: Issue, comment: Post) -> Json:
    if isinstance(comment, LineComment):
        return call.shapes.line_comment(issue, comment)
    return call.shapes.comment(issue, comment)


def _text(call: Call) -> str:
    text = str(call.body["body"])
    if not text.strip() or len(text) > 65536:
        raise Invalid("Body must have from 1 to 65536 characters")
    return text
