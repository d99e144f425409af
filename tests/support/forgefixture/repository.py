"""A repository on the server, and the working clone through which it is changed."""

import itertools
import os
import re
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from .client import Account, Client, Reply
from .failure import FixtureError, run, wait_until
from .hooks import ANNOUNCED, Announcer

# Path -> content. None deletes the path; paths that are not named stay as they are.
Changes = Mapping[str, str | bytes | None]


class Repository:
    """The clone is signed in, at first as the creator, so plain `git push` works in it too."""

    def __init__(self, client: Client, creator: Account, full_name: str, clone: Path,
                 announcer: Announcer | None = None) -> None:
        self.full_name = full_name
        self.creator = creator
        self.clone = clone
        self.api_path = f"/repos/{full_name}"
        self._client = client
        self._announcer = announcer
        self._last_commit_time = 0

        clone.mkdir(parents=True)
        self.git("init", "--quiet", "--initial-branch=main", "--template=")
        with (clone / ".git/config").open("a") as config:
            config.write(
                f'[remote "origin"]\nurl = {client.url}/{full_name}.git\nproxy = ""\n'
                "fetch = +refs/heads/*:refs/remotes/origin/*\n"
                "[core]\nfsync = none\n[gc]\nauto = 0\n[maintenance]\nauto = false\n")
        self.act_as(creator)

    def act_as(self, account: Account) -> None:
        """Later commits, pushes and pull requests are this account's."""
        self._account = account
        self.git("config", "user.name", account.login)
        self.git("config", "user.email", account.email)
        self.git("config", "http.extraHeader", f"Authorization: {account.basic_authorization}")

    def git(self, *arguments: str, **variables: str) -> str:
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.clone.parent),
                       "GIT_CONFIG_NOSYSTEM": "1", "GIT_TERMINAL_PROMPT": "0", **variables}
        return run(["git", *arguments], cwd=self.clone, env=environment)

    def switch(self, branch: str, base: str = "main") -> None:
        """Checks `branch` out; a new one starts at `base`."""
        if self.git("branch", "--list", branch):
            self.git("switch", "--quiet", branch)
        elif branch != "main":
            self.git("switch", "--quiet", "--create", branch, base)

    def take_in(self, *branches: str) -> None:
        """Gets the commits that the server has added to these. May check any of them out."""
        self.git("fetch", "--quiet", "--prune", "origin")
        tips = dict(re.findall(r"(\S+) (\S+)",
                               self.git("for-each-ref", "--format=%(refname) %(objectname)")))
        for branch in dict.fromkeys(branches):
            ours = tips.get(f"refs/heads/{branch}")
            theirs = tips.get(f"refs/remotes/origin/{branch}")
            if theirs and not ours:
                self.git("update-ref", f"refs/heads/{branch}", theirs)
            elif theirs and theirs != ours:
                self.switch(branch)
                self.git("merge", "--quiet", "--no-edit", theirs)

    def write(self, changes: Changes) -> None:
        # Deletions first, so that a file and a folder can trade places.
        for name, content in sorted(changes.items(), key=lambda change: change[1] is not None):
            path = self.clone / name
            if not path.parent.resolve().is_relative_to(self.clone):
                raise FixtureError(f"{name} is outside the repository")
            if content is None:
                self.git("--literal-pathspecs", "rm", "--quiet", "--force", "--", name)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.encode() if isinstance(content, str) else content)

    def commit(self, message: str | None, amend: bool = False, **variables: str) -> None:
        """Commits the whole work tree. An amended commit keeps its message unless given one."""
        options = ["--message", message] if message else ["--no-edit"]
        if amend:
            # Within the same second, an amendment that changes nothing would keep the commit id.
            self._last_commit_time += 1
            options.append("--amend")
        self._last_commit_time = max(self._last_commit_time, int(time.time()))
        self.git("add", "--all", "--force")
        self.git("commit", "--quiet", "--allow-empty", *options,
                 **{"GIT_COMMITTER_DATE": f"{self._last_commit_time} +0000", **variables})

    def publish(self, branch: str, force: bool = False) -> str:
        """Pushes, and returns the commit id once the server has caught up with it."""
        head = self.git("rev-parse", f"refs/heads/{branch}")
        # Listing is slow with many pull requests, and a new branch has none.
        is_known = self._branch(branch).status == 200
        pulls = [pull for pull in self._open_pulls()
                 if pull["head"]["ref"] == branch] if is_known else []
        self._push(f"refs/heads/{branch}", head, force)
        wait_until(lambda: self._branch_head(branch) == head, f"{branch} to reach {head}")
        for pull in pulls:
            self._wait_for_pull(pull, head)
        return head

    def open_pull(self, branch: str, title: str, body: str, base: str = "main",
                  draft: bool = False) -> Any:
        """The API's description of the new pull request, once its ref can be fetched."""
        request = self._titled(title, draft) | {"base": base, "head": branch, "body": body}
        pull = self._client.call(self._account, "POST", f"{self.api_path}/pulls", request)
        self._wait_for_opening(pull)
        return pull

    def _titled(self, title: str, draft: bool) -> dict[str, object]:
        return {"title": f"WIP: {title}" if draft else title}

    def _wait_for_opening(self, pull: Any) -> None:
        ref = f"{self.api_path}/git/refs/pull/{pull['number']}/head"
        wait_until(lambda: self._client.api(self._account, "GET", ref).status == 200,
                   f"the ref of pull request {pull['number']}")

    def _push(self, ref: str, head: str, force: bool) -> None:
        refspec = f"+{ref}" if force else ref
        if not self._announcer:
            self.git("push", "--quiet", "origin", refspec)
            return
        report = self.git("-c", "core.abbrev=no", "push", "--porcelain",
                          f"--push-option={ANNOUNCED}", "origin", refspec)
        if "\t[up to date]" not in report:
            moved = re.search(r"\t([0-9a-f]+)\.\.", report)
            old = moved[1] if moved else "0" * len(head)
            self._announcer.announce(self.full_name, self._account, ref, old, head)

    def _get(self, path: str) -> Any:
        return self._client.call(self._account, "GET", self.api_path + path)

    def _branch(self, branch: str) -> Reply:
        return self._client.api(self._account, "GET", f"{self.api_path}/branches/{quote(branch)}")

    def _branch_head(self, branch: str) -> str | None:
        reply = self._branch(branch)
        if reply.status != 200 or self._get("")["empty"]:
            return None
        return str(reply.json["commit"]["id"])

    def _open_pulls(self) -> Iterator[Any]:
        for page in itertools.count(1):
            pulls = self._client.api(
                self._account, "GET", f"{self.api_path}/pulls?state=open&page={page}")
            # A repository without commits answers 404.
            if pulls.status == 404 or not pulls.checked().json:
                return
            yield from pulls.json

    def _wait_for_pull(self, pull: Any, head: str) -> None:
        # `head.sha` follows the branch at once, but the diff only when a background task has
        # moved the pull request's own ref and merge base. That task also writes the timeline.
        number = pull["number"]
        self.git("fetch", "--quiet", "origin", pull["base"]["ref"])
        merge_base = self.git("merge-base", "FETCH_HEAD", head)

        def caught_up() -> bool:
            timeline = self._get(f"/issues/{number}/timeline") or []
            pushes = [entry["body"] for entry in timeline if entry["type"] == "pull_push"]
            return (any(head in push for push in pushes[-1:])
                    and self._get(f"/pulls/{number}")["merge_base"] == merge_base)

        wait_until(caught_up, f"pull request {number} to reach {head}")
