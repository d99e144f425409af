"""Whether a pull request can be merged, and the commits that merging makes."""

import functools

from ..bare import BareRepository
from ..failure import FixtureError
from .model import Issue, Pull, Repo, User

_GITHUB = User(0, "GitHub")
_PASSING = ("success", "neutral", "skipped")


@functools.cache
def merged_tree(git: BareRepository, one: str, other: str) -> str | None:
    """None if they conflict."""
    try:
        return git.git("merge-tree", "--write-tree", one, other)
    except FixtureError:
        return None


@functools.cache
def trial_merge(git: BareRepository, base: str, head: str) -> str | None:
    """What `merge_commit_sha` names while a pull request is open."""
    return merge_commit(git, base, head, _GITHUB, f"Merge {head} into {base}")


def merge_commit(git: BareRepository, into: str, other: str, author: User,
                 message: str) -> str | None:
    tree = merged_tree(git, into, other)
    return tree and _commit(git, tree, [into, other], message, *_identity(author))


def mergeable_state(issue: Issue, pull: Pull) -> str:
    if issue.closed:
        return "unknown"
    if not merged_tree(pull.git, pull.base, pull.head):
        return "dirty"
    if pull.is_draft:
        return "draft"
    if unmet_rule(issue.repo, pull):
        return "blocked"
    return "clean" if all(_passed(issue.repo, pull.head).values()) else "unstable"


def unmet_rule(repo: Repo, pull: Pull) -> str | None:
    """Why the base branch's protection refuses. It binds administrators too."""
    protection = repo.protections.get(pull.base_branch)
    if not protection:
        return None
    verdicts = list({review.user: review.event for review in pull.reviews
                     if review.event in ("APPROVE", "REQUEST_CHANGES")
                     and repo.may_write(review.user)}.values())
    if protection.approvals and "REQUEST_CHANGES" in verdicts:
        return "Changes were requested by reviewers with write access."
    if verdicts.count("APPROVE") < protection.approvals:
        return (f"At least {protection.approvals} approving review is required by reviewers with "
                "write access.")
    passed = _passed(repo, pull.head)
    return next((f'Required status check "{name}" is expected.'
                 for name in protection.checks if not passed.get(name)), None)


def merged_tip(issue: Issue, pull: Pull, method: str, merger: User, title: str | None,
               text: str | None) -> str | None:
    """The base branch's next commit, or None on a conflict. No ref is moved."""
    def message(usual_title: str, usual_text: str) -> str:
        return f"{title or usual_title}\n\n{usual_text if text is None else text}".strip()

    if method == "rebase":
        return _rebased(pull)
    if method == "merge":
        source = f"{issue.repo.owner.login}/{pull.branch}"
        return merge_commit(pull.git, pull.base, pull.head, merger, message(
            f"Merge pull request #{issue.number} from {source}", issue.title))
    tree = merged_tree(pull.git, pull.base, pull.head)
    listed = "\n\n".join(f"* {commit.message.strip()}" for commit in pull.commits)
    return tree and _commit(pull.git, tree, [pull.base],
                            message(f"{issue.title} (#{issue.number})", listed),
                            *_identity(issue.user))


def _rebased(pull: Pull) -> str | None:
    git, tip = pull.git, pull.base
    for commit in git.commits("--no-merges", "--topo-order", f"{pull.base}..{pull.head}"):
        # A merge with a sibling that has the tip's files is a cherry-pick without a work tree.
        sibling = _commit(git, f"{tip}^{{tree}}", [commit.parents], "Tip", *_identity(_GITHUB))
        tree = merged_tree(git, sibling, commit.sha)
        if not tree:
            return None
        tip = _commit(git, tree, [tip], commit.message, commit.author, commit.email)
    return tip


def _passed(repo: Repo, commit: str) -> dict[str, bool]:
    return ({name: status["state"] == "success"
             for name, status in repo.latest_statuses(commit).items()}
            | {name: run.conclusion in _PASSING
               for name, run in repo.latest_check_runs(commit).items()})


def _identity(user: User) -> tuple[str, str]:
    return user.login, f"{user.login}@example.org"


def _commit(git: BareRepository, tree: str, parents: list[str], message: str, author: str,
            email: str) -> str:
    return git.git("-c", f"author.name={author}", "-c", f"author.email={email}",
                   "-c", "committer.name=GitHub", "-c", "committer.email=noreply@example.org",
                   "commit-tree", tree, *(part for each in parents for part in ("-p", each)),
                   "-m", message)
