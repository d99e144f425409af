"""Reviews. A refused one leaves nothing behind."""

from ..call import Call, Routes
from ..model import LineComment, Review
from ..refusals import Invalid, first
from ..shapes import Json
from ..spans import new_thread

routes = Routes()


@routes.add("pulls/list-reviews")
def listing(call: Call) -> list[Json]:
    return [call.shapes.review(call.issue, review) for review in call.page(_visible(call))]


@routes.add("pulls/get-review")
def get(call: Call) -> Json:
    return call.shapes.review(call.issue, _review(call))


@routes.add("pulls/list-comments-for-review")
def comments(call: Call) -> list[Json]:
    return [call.shapes.comment_of_review(call.issue, comment)
            for comment in call.page(_comments(call, _review(call)))]


@routes.add("pulls/create-review")
def create(call: Call) -> Json:
    pull, drafts = call.pull, call.body.get("comments", [])
    commit = call.body.get("commit_id", pull.head)
    if "event" in call.body:
        _check_verdict(call, call.body.get("body"), bool(drafts))
    if commit not in pull.known_commits:
        raise Invalid("The commitOID is not part of the pull request")
    if not all(draft["body"].strip() for draft in drafts):
        raise Invalid("Body can't be blank")
    threads = [new_thread(pull, commit, draft) for draft in drafts]

    review = call.hub.begin_review(pull, call.user, commit, call.body.get("body", ""))
    for draft, thread in zip(drafts, threads):
        call.hub.add_line_comment(pull, review, thread, draft["body"])
    if "event" in call.body:
        call.hub.submit(call.issue, pull, review, call.body["event"])
    return call.shapes.review(call.issue, review)


@routes.add("pulls/submit-review")
def submit(call: Call) -> Json:
    review = _draft(call)
    body = call.body.get("body", review.body)
    _check_verdict(call, body, bool(_comments(call, review)))
    review.body = body
    call.hub.submit(call.issue, call.pull, review, call.body["event"])
    return call.shapes.review(call.issue, review)


@routes.add("pulls/update-review")
def update(call: Call) -> Json:
    review = _review(call)
    call.require_write(review.user)
    if not call.body["body"].strip():
        raise Invalid("Body can't be blank")
    review.body = call.body["body"]
    return call.shapes.review(call.issue, review)


@routes.add("pulls/delete-pending-review")
def delete(call: Call) -> Json:
    pull, review = call.pull, _draft(call)
    pull.reviews.remove(review)
    pull.comments = [comment for comment in pull.comments if comment.review is not review]
    return call.shapes.review(call.issue, review)


def _check_verdict(call: Call, body: str | None, has_comments: bool) -> None:
    """The description requires `body`; it may be empty when there are line comments."""
    event = call.body["event"]
    if event != "COMMENT" and call.user == call.issue.user:
        verb = "approve" if event == "APPROVE" else "request changes on"
        raise Invalid(f"Can not {verb} your own pull request")
    if event != "APPROVE" and (body is None or not (body.strip() or has_comments)):
        raise Invalid(f"A body is required for {event}")


def _visible(call: Call) -> list[Review]:
    return [review for review in call.pull.reviews
            if review.event != "PENDING" or review.user == call.caller.user]


def _review(call: Call) -> Review:
    return first(review for review in _visible(call) if review.id == call.parameters["review_id"])


def _draft(call: Call) -> Review:
    review = _review(call)
    if review.event != "PENDING":
        raise Invalid("The review is not pending")
    return review


def _comments(call: Call, review: Review) -> list[LineComment]:
    return [comment for comment in call.pull.comments if comment.review is review]
