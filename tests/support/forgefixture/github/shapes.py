"""The JSON for what the stand-in stores.

A required key that means nothing here gets the emptiest value that the description allows.
"""

import functools
import time
from typing import Any
from urllib.parse import quote

from ..bare import Commit
from ..contract import Contract
from ..hunks import FileDiff
from ..jobs import Annotation
from .merges import mergeable_state, trial_merge
from .model import (CheckRun, Event, Issue, Label, LineComment, Post, Pull, Reaction, Repo, Review,
                    Span, User)
from .spans import SIDE_NAMES

Json = dict[str, Any]

REVIEW_STATES = {"APPROVE": "APPROVED", "REQUEST_CHANGES": "CHANGES_REQUESTED",
                 "COMMENT": "COMMENTED", "PENDING": "PENDING"}
_FILE_STATUSES = {"A": "added", "D": "removed", "M": "modified", "R": "renamed", "T": "changed"}
# GitHub does not document from which size on it leaves a patch out.
_PATCH_LINES, _PATCH_CHARACTERS = 3000, 500_000


def stamp(seconds: int | None) -> str | None:
    return None if seconds is None else time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


class Shapes:
    def __init__(self, origin: str, contract: Contract) -> None:
        self.origin = origin
        self._contract = contract

    def filled(self, schema: str, /, **values: Any) -> Json:
        return {**self._blank(schema), **values}

    def api(self, repo: Repo, path: str = "") -> str:
        return f"{self.origin}/api/v3/repos/{repo.full_name}{path}"

    def page(self, issue: Issue, fragment: str = "") -> str:
        kind = "pull" if issue.pull else "issues"
        return f"{self.origin}/{issue.repo.full_name}/{kind}/{issue.number}{fragment}"

    def user(self, user: User, schema: str = "simple-user") -> Json:
        return self.filled(schema, id=user.id, node_id=f"U_{user.id}", login=user.login,
                           type=user.type, html_url=f"{self.origin}/{quote(user.login)}",
                           avatar_url=f"{self.origin}/avatars/u/{user.id}")

    def repo(self, repo: Repo, schema: str) -> Json:
        page = f"{self.origin}/{repo.full_name}"
        return self.filled(
            schema, id=repo.id, name=repo.name, full_name=repo.full_name, private=repo.private,
            owner=self.user(repo.owner), url=self.api(repo), html_url=page,
            clone_url=f"{page}.git", default_branch="main")

    def label(self, repo: Repo, label: Label) -> Json:
        return self.filled("label", id=label.id, name=label.name, color=label.color,
                           description=label.description,
                           url=self.api(repo, f"/labels/{quote(label.name)}"))

    def labels(self, issue: Issue) -> list[Json]:
        return [self.label(issue.repo, label) for label in issue.labels]

    def reaction(self, reaction: Reaction) -> Json:
        return self.filled("reaction", id=reaction.id, user=self.user(reaction.user),
                           content=reaction.content, created_at=stamp(reaction.created))

    def issue(self, issue: Issue, schema: str = "issue") -> Json:
        repo = issue.repo
        shape = self.filled(
            schema, **self._opening(issue), url=self.api(repo, f"/issues/{issue.number}"),
            repository_url=self.api(repo), comments=len(issue.comments))
        # The description requires this key of some labels, and does not know it for an issue's.
        for label in shape["labels"]:
            del label["archived_at"]
        if issue.pull:
            merged = issue.pull.merged
            shape["pull_request"] = {
                "url": self._pull_url(issue), "html_url": self.page(issue),
                "diff_url": self.page(issue, ".diff"), "patch_url": self.page(issue, ".patch"),
                "merged_at": stamp(merged.created if merged else None)}
        return shape

    def listed_pull(self, issue: Issue, pull: Pull, schema: str = "pull-request-simple") -> Json:
        repo = issue.repo

        def end(branch: str, sha: str) -> Json:
            return {"label": f"{repo.owner.login}:{branch}", "ref": branch, "sha": sha,
                    "user": self.user(repo.owner), "repo": self.repo(repo, "repository")}

        return self.filled(
            schema, **self._opening(issue), url=self._pull_url(issue), draft=pull.is_draft,
            issue_url=self.api(repo, f"/issues/{issue.number}"),
            diff_url=self.page(issue, ".diff"), head=end(pull.branch, pull.head),
            base=end(pull.base_branch, pull.listed_base or pull.base),
            merge_commit_sha=pull.merge_commit,
            merged_at=stamp(pull.merged.created if pull.merged else None),
            requested_reviewers=[self.user(user) for user in pull.requested])

    def pull(self, issue: Issue, pull: Pull) -> Json:
        trial = None if issue.closed else trial_merge(pull.git, pull.base, pull.head)
        return self.listed_pull(issue, pull, "pull-request") | {
            "merged": bool(pull.merged), "merge_commit_sha": pull.merge_commit or trial,
            "merged_by": self.user(pull.merged.actor) if pull.merged else None,
            "mergeable": None if issue.closed else bool(trial),
            "mergeable_state": mergeable_state(issue, pull),
            "comments": len(issue.comments), "commits": len(pull.commits),
            "review_comments": sum(comment.visible_to(None) for comment in pull.comments),
            "additions": sum(file.count("+") for file in pull.files),
            "deletions": sum(file.count("-") for file in pull.files),
            "changed_files": len(pull.files)}

    def file(self, file: FileDiff) -> Json:
        added, removed = file.count("+"), file.count("-")
        shape = self.filled("diff-entry", sha=file.blob, filename=file.path, additions=added,
                            deletions=removed, changes=added + removed,
                            status=_FILE_STATUSES[file.status])
        if file.status == "R":
            shape["previous_filename"] = file.old_path
        if file.patch and added + removed <= _PATCH_LINES and len(file.patch) <= _PATCH_CHARACTERS:
            shape["patch"] = file.patch
        return shape

    def commit(self, repo: Repo, commit: Commit) -> Json:
        shape = self._git_commit(repo, commit)
        author = next((user for user in (repo.admin, *repo.writers)
                       if user.login == commit.author), None)
        account = self.user(author) if author else None
        return self.filled(
            "commit", **{key: shape[key] for key in ("sha", "url", "html_url", "parents")},
            author=account, committer=account, commit={"comment_count": 0, **{
                key: shape[key] for key in ("url", "author", "committer", "message", "tree")}})

    def comment(self, issue: Issue, comment: Post) -> Json:
        return self.filled(
            "issue-comment", **self._post(issue, comment, "IC"),
            url=self.api(issue.repo, f"/issues/comments/{comment.id}"),
            html_url=self.page(issue, f"#issuecomment-{comment.id}"),
            issue_url=self.api(issue.repo, f"/issues/{issue.number}"))

    def review(self, issue: Issue, review: Review) -> Json:
        shape = self.filled(
            "pull-request-review", **self._post(issue, review, "PRR"), commit_id=review.commit,
            state=REVIEW_STATES[review.event], pull_request_url=self._pull_url(issue),
            html_url=self.page(issue, f"#pullrequestreview-{review.id}"))
        del shape["created_at"], shape["updated_at"]
        if review.event != "PENDING":
            shape["submitted_at"] = stamp(review.created)
        return shape

    def comment_of_review(self, issue: Issue, comment: LineComment) -> Json:
        """Lines and sides are optional in a review's own list, so it has none."""
        assert issue.pull
        thread, root = comment.thread, issue.pull.root(comment)
        shape = self.filled(
            "review-comment", **self._post(issue, comment, "PRRC"), path=thread.path,
            url=self.api(issue.repo, f"/pulls/comments/{comment.id}"), diff_hunk=thread.hunk,
            html_url=self.page(issue, f"#discussion_r{comment.id}"),
            pull_request_url=self._pull_url(issue), pull_request_review_id=comment.review.id,
            commit_id=(thread.current or thread.original).commit,
            position=thread.current.position if thread.current else None,
            original_commit_id=thread.original.commit, original_position=thread.original.position)
        shape["_links"] = {"self": {"href": shape["url"]}, "html": {"href": shape["html_url"]},
                           "pull_request": {"href": shape["pull_request_url"]}}
        return shape if root is comment else shape | {"in_reply_to_id": root.id}

    def line_comment(self, issue: Issue, comment: LineComment) -> Json:
        original, current = comment.thread.original, comment.thread.current
        return self.comment_of_review(issue, comment) | {
            "subject_type": "file" if original.is_file else "line",
            "side": SIDE_NAMES[original.side],
            "start_side": SIDE_NAMES[original.start_side] if original.is_range else None,
            "line": current.line if current else None, "start_line": start_line(current),
            "original_line": original.line, "original_start_line": start_line(original)}

    def timeline_entry(self, issue: Issue, entry: Post | Event | Commit) -> Json:
        if isinstance(entry, Commit):
            return self.filled("timeline-committed-event", event="committed",
                               **self._git_commit(issue.repo, entry))
        if isinstance(entry, Review):
            shape = self.review(issue, entry)
            return shape | {"event": "reviewed", "state": shape["state"].lower(),
                            "body": entry.body or None}
        if isinstance(entry, Post):
            return self.comment(issue, entry) | {"event": "commented",
                                                 "actor": self.user(entry.user)}
        shape = self.filled("state-change-issue-event", id=entry.id, event=entry.name,
                            actor=self.user(entry.actor), created_at=stamp(entry.created))
        if isinstance(entry.subject, Label):
            return shape | {"label": {"name": entry.subject.name, "color": entry.subject.color}}
        if isinstance(entry.subject, User) and entry.name in ("assigned", "unassigned"):
            return shape | {"assignee": self.user(entry.subject)}
        if isinstance(entry.subject, User):
            return shape | {"review_requester": shape["actor"],
                            "requested_reviewer": self.user(entry.subject)}
        return shape | {"commit_id": entry.subject}

    def check_run(self, repo: Repo, run: CheckRun) -> Json:
        slug = "github-actions" if run.workflow_run else "other-ci"
        shape = self.filled(
            "check-run", **self._progress(repo, run), url=self.api(repo, f"/check-runs/{run.id}"),
            app=self._app(repo, slug))
        return shape | {"details_url": shape["html_url"] if run.workflow_run else None, "output": {
            **shape["output"], "annotations_count": len(run.annotations),
            "annotations_url": f"{shape['url']}/annotations"}}

    def annotation(self, repo: Repo, run: CheckRun, annotation: Annotation) -> Json:
        return self.filled(
            "check-annotation", path=annotation.path, start_line=annotation.line,
            end_line=annotation.line, annotation_level=annotation.level, message=annotation.message,
            blob_href=f"{self.origin}/{repo.full_name}/blob/{run.head}/{quote(annotation.path)}")

    def job(self, repo: Repo, run: CheckRun) -> Json:
        return self.filled(
            "job", **self._progress(repo, run), run_id=run.workflow_run, run_attempt=run.attempt,
            url=self.api(repo, f"/actions/jobs/{run.id}"), created_at=stamp(run.started),
            run_url=self.api(repo, f"/actions/runs/{run.workflow_run}"), workflow_name="ci",
            check_run_url=self.api(repo, f"/check-runs/{run.id}"), steps=[])

    def _app(self, repo: Repo, slug: str) -> Json:
        return {"id": 1, "node_id": "A_1", "slug": slug, "name": slug, "description": None,
                "owner": self.user(repo.owner), "external_url": self.origin,
                "html_url": f"{self.origin}/apps/{slug}", "created_at": stamp(0),
                "updated_at": stamp(0), "permissions": {}, "events": []}

    def _progress(self, repo: Repo, run: CheckRun) -> Json:
        page = f"actions/runs/{run.workflow_run}/job" if run.workflow_run else "runs"
        return {"id": run.id, "node_id": f"CR_{run.id}", "head_sha": run.head, "name": run.name,
                "status": run.status, "conclusion": run.conclusion,
                "started_at": stamp(run.started), "completed_at": stamp(run.completed),
                "html_url": f"{self.origin}/{repo.full_name}/{page}/{run.id}"}

    @functools.cache
    def _blank(self, schema: str) -> Json:
        return dict(self._contract.ask("blank", schema=schema))

    def _pull_url(self, issue: Issue) -> str:
        return self.api(issue.repo, f"/pulls/{issue.number}")

    def _post(self, issue: Issue, post: Post, kind: str) -> Json:
        repo = issue.repo
        association = ("OWNER" if post.user == repo.owner else "MEMBER" if post.user == repo.admin
                       else "COLLABORATOR" if post.user in repo.writers else "NONE")
        return {"id": post.id, "node_id": f"{kind}_{post.id}", "user": self.user(post.user),
                "body": post.body, "author_association": association,
                "created_at": stamp(post.created), "updated_at": stamp(post.updated)}

    def _opening(self, issue: Issue) -> Json:
        return self._post(issue, issue, "PR" if issue.pull else "I") | {
            "number": issue.number, "title": issue.title, "body": issue.body or None,
            "state": issue.state, "closed_at": stamp(issue.closed), "html_url": self.page(issue),
            "labels": self.labels(issue),
            "assignees": [self.user(user) for user in issue.assignees]}

    def _git_commit(self, repo: Repo, commit: Commit) -> Json:
        def link(sha: str) -> Json:
            return {"sha": sha, "url": self.api(repo, f"/commits/{sha}"),
                    "html_url": f"{self.origin}/{repo.full_name}/commit/{sha}"}

        person = {"name": commit.author, "email": commit.email, "date": stamp(int(commit.time))}
        return link(commit.sha) | {
            "author": person, "committer": person, "message": commit.message.rstrip("\n"),
            "tree": {"sha": commit.tree, "url": self.api(repo, f"/git/trees/{commit.tree}")},
            "parents": [link(sha) for sha in commit.parents.split()]}


def start_line(span: Span | None) -> int | None:
    return span.start if span and span.is_range else None
