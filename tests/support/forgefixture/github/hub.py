"""Everything on the server, and the changes that several routes share."""

import threading
from dataclasses import replace

from ..bare import Commit
from ..contract import Contract
from .access import Access
from .limits import Limits
from .model import Event, Ids, Issue, Label, LineComment, Pull, Repo, Review, Thread, User, now
from .refusals import Invalid, not_found
from .spans import follow


class Hub:
    """Hold `lock` while using it."""

    def __init__(self, contract: Contract) -> None:
        self.lock = threading.RLock()
        self.ids = Ids()
        self.access = Access(self.ids, contract)
        self.limits = Limits()
        self.repos: dict[str, Repo] = {}  # by lower-case full name

    def repo(self, full_name: str, reader: User | None) -> Repo:
        repo = self.repos.get(full_name.lower())
        if not repo or not repo.may_read(reader):
            raise not_found()
        return repo

    def add_issue(self, repo: Repo, user: User, title: str, body: str) -> Issue:
        self.ids.align()
        repo.issues.append(Issue(id=self.ids.next("issue"), repo=repo, user=user, title=title,
                                 body=body, number=len(repo.issues) + 1))
        return repo.issues[-1]

    def add_event(self, issue: Issue, name: str, actor: User,
                  subject: Label | User | str | None = None) -> Event:
        event = Event(self.ids.next("event"), name, actor, subject)
        issue.record(event)
        return event

    def begin_review(self, pull: Pull, user: User, commit: str, body: str = "") -> Review:
        if pull.draft(user):
            raise Invalid("User can only have one pending review per pull request")
        pull.reviews.append(Review(id=self.ids.next("review"), user=user, body=body, commit=commit))
        return pull.reviews[-1]

    def add_line_comment(self, pull: Pull, review: Review, thread: Thread,
                         body: str) -> LineComment:
        pull.comments.append(LineComment(id=self.ids.next("line comment"), user=review.user,
                                         body=body, review=review, thread=thread))
        return pull.comments[-1]

    def submit(self, issue: Issue, pull: Pull, review: Review, event: str) -> None:
        review.event, review.created = event, now()
        for comment in pull.comments:
            if comment.review is review:
                comment.updated = now()
        pull.requested = [user for user in pull.requested if user != review.user]
        issue.record(review)

    def add_single_comment(self, issue: Issue, pull: Pull, user: User, thread: Thread,
                           body: str) -> LineComment:
        """A comment or reply outside a review gets a review of its own, without a body."""
        if not body.strip():
            raise Invalid("Body can't be blank")
        review = self.begin_review(pull, user, pull.head)
        comment = self.add_line_comment(pull, review, thread, body)
        self.submit(issue, pull, review, "COMMENT")
        return comment

    def follow_branches(self, repo: Repo, pusher: User) -> None:
        """Brings the open pull requests up to date. One that has lost a branch is closed."""
        branches = repo.git.branches()
        for issue, pull in repo.pulls:
            if issue.closed:
                continue
            if pull.branch not in branches or pull.base_branch not in branches:
                issue.closed = now()
                self.add_event(issue, "closed", pusher)
                continue
            before = replace(pull)
            pull.head, pull.base = branches[pull.branch], branches[pull.base_branch]
            pull.listed_base = before.listed_base or before.base if pull.head == before.head else ""
            if pull.head != before.head:
                self.publish_head(issue, pull)
                if repo.git.merge_base(before.head, pull.head) != before.head:
                    self.add_event(issue, "head_ref_force_pushed", pusher, pull.head)
            if (pull.head, pull.base) != (before.head, before.base):
                for thread in pull.threads:
                    follow(pull, thread)

    def retarget(self, issue: Issue, pull: Pull, base: str, actor: User) -> None:
        pull.base_branch = base
        self.add_event(issue, "base_ref_changed", actor)
        self.follow_branches(issue.repo, actor)
        self.publish_head(issue, pull)

    def publish_head(self, issue: Issue, pull: Pull) -> None:
        """The timeline lists only the commits that the pull request has now."""
        pull.git.git("update-ref", f"refs/pull/{issue.number}/head", pull.head)
        pull.known_commits |= {commit.sha for commit in pull.commits}
        issue.timeline = [entry for entry in issue.timeline
                          if not isinstance(entry, Commit) or entry in pull.commits]
        issue.record(*[commit for commit in pull.commits if commit not in issue.timeline])
