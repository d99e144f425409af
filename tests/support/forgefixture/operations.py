"""The requests of the JSON-lines protocol: `op` names a method, the other keys its arguments.

`user` is a login and `repo` is "owner/name". `files` maps a path to its text, to
{"base64": ...} for bytes, or to null to delete it. The base classes of `Operations` hold more
requests.
"""

import base64
import json
import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from .activity import ActivityOperations
from .appini import Settings, with_actions
from .demo.project import REVIEWER
from .demo.story import build_demo
from .failure import FixtureError
from .faults import Action, Fault
from .forge import Forge
from .forgejo.backend import Forgejo
from .github.backend import GitHub
from .github.operations import GitHubOperations
from .merging import MergingOperations
from .repository import Changes
from .server import Server
from .session import Result
from .webhooks import WebhookOperations, with_webhooks

Files = Mapping[str, str | Mapping[str, str] | None]


class Operations(ActivityOperations, GitHubOperations, MergingOperations, WebhookOperations):
    def start(self, sub_path: str = "", settings: Settings | None = None, forge: str = "gitea",
              version: str = "16", resolve: bool = False, webhooks: bool = False,
              paging: bool = False, personal_tokens: bool = False,
              actions: bool = False) -> Result:
        """`settings` overrides app.ini, as in {"api": {"MAX_RESPONSE_ITEMS": 2}}.

        `forge` is "gitea" for the real server, or "forgejo" or "github" for a stand-in. `version`
        ("15" or "16") and `resolve`, which adds the routes for resolving, are Forgejo's. With
        `paging`, a list that is asked for through the proxy without a page gives its first. With
        `personal_tokens`, `user` gives such a token, as `token` always does; see `oauth.py`.
        `actions` is for `job`, which on GitHub works without it.
        """
        if self._started:
            raise FixtureError("the server is already running")
        if webhooks:
            settings = with_webhooks(settings or {})
        if actions and forge != "github":
            settings = with_actions(settings or {})
        match forge, str(version):
            case "gitea", _:
                self._started = Forge(Server(sub_path, settings), personal_tokens)
            case "forgejo", "15" | "16":
                self._started = Forgejo(sub_path, settings, int(version), resolve, personal_tokens)
            case "github", _:
                if sub_path or settings:
                    raise FixtureError("the GitHub stand-in has no sub-path, settings or webhooks")
                self._started = GitHub()
            case _:
                raise FixtureError(f"there is no stand-in for {forge} {version}")
        if paging:
            self._front.pages_by_default = True
        return {"url": self._started.client.url}

    def stop(self) -> Result:
        """Ends the server, as closing standard input does."""
        if self._started:
            self._started.stop()
        self._started = self._proxy = self._listener = None
        return {}

    def user(self, name: str) -> Result:
        return {"token": self._forge.add_account(name).token}

    def token(self, user: str, scopes: Sequence[str]) -> Result:
        return {"token": self._forge.new_token(self._forge.account(user), scopes)}

    def repo(self, user: str, name: str, files: Files, org: str | None = None,
             private: bool = False, writers: Sequence[str] = ()) -> Result:
        forge = self._forge
        repository = forge.add_repository(
            forge.account(user), name, org, private, [forge.account(login) for login in writers])
        self.push(repository.full_name, "main", files, "Initial commit")
        return {"full_name": repository.full_name, "clone": str(repository.clone)}

    def clone(self, repo: str) -> Result:
        """The working clone. What is changed there goes into the next `push`."""
        return {"path": str(self._forge.repository(repo).clone)}

    def push(self, repo: str, branch: str, files: Files, message: str | None = None,
             amend: bool = False, rebase: bool = False, commits: int | None = None) -> Result:
        """Commits `files`, and whatever else was changed in the clone, and pushes.

        `rebase` first moves the branch onto main, and by itself adds no commit. Of several
        `commits`, the first holds the change and the rest are empty. What the server has added to
        the branch is taken in first, unless the push rewrites it.
        """
        repository = self._forge.repository(repo)
        if not (amend or rebase):
            repository.take_in("main", branch)
        elif rebase:
            repository.take_in("main")
        repository.switch(branch)
        if rebase:
            repository.git("rebase", "--quiet", "main")
        repository.write(_decoded(files))
        if commits is None:
            commits = 0 if rebase and not (files or amend) else 1
        if commits > 0:
            repository.commit(message if amend else message or "Change files", amend)
        for index in range(2, commits + 1):
            repository.commit(f"{message or 'Change files'} ({index})")
        return {"sha": repository.publish(branch, force=amend or rebase)}

    def catch_up(self, repo: str, branch: str, how: str, resolved: Files | None = None) -> Result:
        """Takes main in by "rebase" or "merge", and pushes. `resolved` ends its one conflict."""
        repository = self._forge.repository(repo)
        repository.take_in("main", *([branch] if how == "merge" else []))
        repository.switch(branch)
        try:
            repository.git(how, "--quiet", "main", GIT_EDITOR="true")
        except FixtureError:
            if not resolved:
                raise
            repository.write(_decoded(resolved))
            repository.git("add", "--all")
            repository.git(how, "--continue", GIT_EDITOR="true")
        else:
            if resolved:
                raise FixtureError(f"{branch} does not conflict with main")
        return {"sha": repository.publish(branch, force=True)}

    def collect_garbage(self, repo: str) -> Result:
        """Drops the commits that no ref keeps, as the server does in time."""
        self._only(Forge).server.collect_garbage(repo)
        return {}

    def pull(self, repo: str, files: Files, branch: str | None = None,
             title: str = "Test change", body: str = "", base: str = "main",
             draft: bool = False) -> Result:
        """A new branch starts at `base`. Except on GitHub, a draft's title gets a prefix."""
        repository = self._forge.repository(repo)
        branch = branch or f"topic-{secrets.token_hex(3)}"
        if base != "main":
            repository.take_in(base, branch)
            repository.switch(branch, base)
        head = self.push(repo, branch, files, title)["sha"]
        pull = repository.open_pull(branch, title, body, base, draft)
        return {"number": pull["number"], "url": pull["html_url"], "head": head, "branch": branch}

    def agit_pull(self, repo: str, files: Files) -> Result:
        """A pull request without a branch, made by a push to `refs/for/main`."""
        repository = self._only(Forge).repository(repo)
        topic = f"topic-{secrets.token_hex(3)}"
        repository.switch(topic)
        repository.write(_decoded(files))
        repository.commit("Test change")
        repository.git("push", "--quiet", "origin", f"HEAD:refs/for/main/{topic}")
        return {"number": self._forge.call(None, "GET", repo, "/pulls?sort=newest")[0]["number"]}

    def api(self, method: str, path: str, user: str | None = None, body: Any = None) -> Result:
        """Calls `path` below the API's root, past the proxy. An error status is a result."""
        account = self._forge.account(user) if user else None
        reply = self._forge.client.api(account, method, path, body)
        return {"status": reply.status, "json": reply.json, "text": reply.text}

    def web_comment(self, user: str, repo: str, number: int, path: str, side: str, line: int,
                    body: str, pending: bool = False, reply_to_review: int | None = None) -> Result:
        return {"id": self._only(Forge).browser(user).comment(
            repo, number, path, side, line, body, pending, reply_to_review)}

    def web_review(self, user: str, repo: str, number: int, verdict: str, body: str) -> Result:
        """`verdict` is "approve", "reject" or "comment"."""
        self._only(Forge).browser(user).review(repo, number, verdict, body)
        return {}

    def web_resolve(self, user: str, repo: str, comment: int) -> Result:
        self._only(Forge).browser(user).resolve(repo, comment)
        return {}

    def web_page(self, user: str, path: str) -> Result:
        """`path` is below the server's address, as in "/acme/parser/pulls/1/files"."""
        return {"html": self._only(Forge).browser(user).page(path)}

    def proxy(self) -> Result:
        return {"url": self._front.url}

    def fault(self, method: str, path: str, action: str, status: int = 500, body: Any = "",
              headers: Mapping[str, object] | None = None, count: int = 1) -> Result:
        """Applies `action` to the next `count` matching requests; see `faults.Action`."""
        content = body if isinstance(body, str) else json.dumps(body)
        self._front.plan.add(Fault(
            method.upper(), re.compile(path), Action(action), count, status,
            {name: str(value) for name, value in (headers or {}).items()}, content.encode()))
        return {}

    def release(self) -> Result:
        self._front.plan.release()
        return {}

    def latency(self, milliseconds: int) -> Result:
        """Delays every request, until `heal`."""
        self._front.latency = milliseconds / 1000
        return {}

    def heal(self) -> Result:
        """Forgets the latency, and the faults that are not spent yet."""
        self._front.latency = 0
        self._front.plan.clear()
        return {}

    def requests(self) -> list[Result]:
        """What reached the proxy since the last call."""
        return [asdict(request) for request in self._front.plan.take_seen()]

    def violations(self) -> list[str]:
        """What broke a stand-in's API description since the last call."""
        return self._forge.violations()

    def demo(self) -> Result:
        """Adds the sample pull request, starting the server if need be."""
        if not self._started:
            self.start()
        forge = self._only(Forge)
        return {"url": build_demo(forge), "server": forge.server.url,
                "token": forge.account(REVIEWER).token, "login": REVIEWER}


def _decoded(files: Files) -> Changes:
    return {path: base64.b64decode(content["base64"]) if isinstance(content, Mapping) else content
            for path, content in files.items()}
