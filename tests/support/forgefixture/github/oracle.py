"""The state of an issue or pull request, read from the stand-in's own records."""

from .. import state
from .model import Issue, LineComment, Post, Pull


def state_of(issue: Issue) -> state.State:
    found = state.State(
        labels=[label.name for label in issue.labels],
        comments=[state.Comment(each.id, each.user.login, each.body) for each in issue.comments])
    posts: list[Post] = [issue, *issue.comments]
    if pull := issue.pull:
        posts += pull.comments
        found.head = pull.head
        found.reviews = [state.Review(each.user.login, each.event, each.body)
                         for each in pull.reviews]
        found.line_comments = [_line_comment(pull, each) for each in pull.comments]
        found.commits = [state.Commit(each.sha, each.author, each.message.rstrip("\n"))
                         for each in pull.commits]
    reactions = {each.id: state.Reaction(0 if post is issue else post.id,
                                         isinstance(post, LineComment), each.user.login,
                                         each.content)
                 for post in posts for each in post.reactions}
    found.reactions = [reactions[key] for key in sorted(reactions)]
    return found


def pull_state_of(issue: Issue, pull: Pull) -> state.PullState:
    return state.PullState(
        state="merged" if pull.merged else issue.state, title=issue.title, body=issue.body,
        base=pull.base_branch, branch=pull.branch, head=pull.head, draft=pull.is_draft,
        assignees=[user.login for user in issue.assignees],
        reviewers=[user.login for user in pull.requested],
        merge_commit=pull.merge_commit, branch_exists=pull.branch in pull.git.branches())


def _line_comment(pull: Pull, comment: LineComment) -> state.LineComment:
    thread, span = comment.thread, comment.thread.original
    return state.LineComment(comment.id, comment.user.login, thread.path, span.side, span.start,
                             span.line, comment.body, pull.root(comment).id, bool(thread.resolver))
