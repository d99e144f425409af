"""The requests about CI jobs, the rules for merging and its outcome. They work on all three."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from .backend import MERGE_METHODS
from .failure import FixtureError
from .jobs import Annotation, JobReport
from .session import Result, Session


class MergingOperations(Session):
    def workflow(self, repo: str, jobs: Sequence[str] = ("build",)) -> Result:
        """Gives the branches that are made from main from now on these jobs."""
        self._forge.add_workflow(repo, jobs)
        return {}

    def job(self, repo: str, number: int, name: str = "build", state: str = "failure",
            log: Sequence[str] = (), annotations: Sequence[Mapping[str, Any]] = ()) -> Result:
        """Appends to the job of the present head. One that has ended is run again, from nothing.

        See `jobs.py` for `state` and `annotations`, which only GitHub keeps. The result has the
        name under which the forge lists the check.
        """
        report = JobReport(name, state, log, [Annotation(**each) for each in annotations])
        return {"name": self._forge.report_job(repo, number, report)}

    def protect(self, repo: str, branch: str, approvals: int = 0,
                checks: Sequence[str] = ()) -> Result:
        """Replaces the branch's rule. `checks` are names as listed. Writers may still push."""
        self._forge.protect(repo, branch, approvals, checks)
        return {}

    def merge_methods(self, repo: str, methods: Sequence[str]) -> Result:
        """Allows only these."""
        if not methods or not set(methods) <= set(MERGE_METHODS):
            raise FixtureError(f"methods are one or more of {', '.join(MERGE_METHODS)}")
        self._forge.allow_merge_methods(repo, methods)
        return {}

    def pull_state(self, repo: str, number: int) -> Result:
        """See `state.PullState`."""
        return asdict(self._forge.pull_state(repo, number))

    def git_show(self, repo: str, branch: str, path: str | None = None) -> Result:
        """The branch's tip on the server. `base64` and `mode` are null without such a file."""
        git = self._forge.bare(repo)
        sha = git.find(f"refs/heads/{branch}")
        if not sha:
            raise FixtureError(f"{repo} has no branch {branch}")
        [commit] = git.commits("-1", sha)
        mode = content = None
        if path and (entry := git.git("ls-tree", sha, "--", path)):
            mode, _, blob, _ = entry.split(maxsplit=3)
            content = base64.b64encode(git.output("cat-file", "blob", blob)).decode()
        return {"sha": sha, "parents": commit.parents.split(), "author": commit.author,
                "message": commit.message.rstrip("\n"), "base64": content, "mode": mode}
