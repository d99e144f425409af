"""The requests that only the GitHub stand-in takes."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..session import Result, Session
from .backend import GitHub
from .hub import Hub
from .limits import Limits
from .model import CheckRun, now


class GitHubOperations(Session):
    def app(self, name: str) -> Result:
        """An app that is installed everywhere, with write access. Its login can be a `user`."""
        with self._hub() as hub:
            app, key = hub.access.add_app(name)
        self._forge.add_account(app.bot.login)
        return {"id": app.id, "key": key, "login": app.bot.login}

    def token_lifetime(self, seconds: int) -> Result:
        """For the installation tokens issued from now on."""
        with self._hub() as hub:
            hub.access.token_lifetime = seconds
        return {}

    def expire_tokens(self) -> Result:
        """Ends the installation tokens issued so far."""
        with self._hub() as hub:
            hub.access.expire_installation_tokens()
        return {}

    def rate_limit(self, remaining: int | None = None, reset_in: int | None = None,
                   secondary: int = 0, retry_after: int | None = None) -> Result:
        """The next `secondary` requests hit the secondary limit. Times are in seconds."""
        with self._hub() as hub:
            limits = hub.limits
            limits.renew()
            limits.remaining = limits.remaining if remaining is None else remaining
            limits.reset = limits.reset if reset_in is None else now() + reset_in
            limits.secondary, limits.retry_after = secondary, retry_after
        return {}

    def limits(self, diff_files: int = Limits.diff_files,
               listed_files: int = Limits.listed_files) -> Result:
        """A cap that is not named returns to GitHub's."""
        with self._hub() as hub:
            hub.limits.diff_files, hub.limits.listed_files = diff_files, listed_files
        return {}

    def check_run(self, repo: str, sha: str, name: str, status: str = "completed",
                  conclusion: str | None = None) -> Result:
        """Of an app other than Actions, so without a log."""
        github = self._only(GitHub)
        with self._hub() as hub:
            github.stored(repo).check_runs.append(CheckRun(
                hub.ids.next("check run"), sha, name, status, conclusion or None,
                completed=now() if status == "completed" else None))
        return {}

    @contextmanager
    def _hub(self) -> Iterator[Hub]:
        hub = self._only(GitHub).hub
        with hub.lock:
            yield hub
