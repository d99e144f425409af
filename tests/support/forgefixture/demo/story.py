"""The pull request "Add a config loader", from the issue behind it to its latest comment."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..failure import FixtureError
from ..forge import Forge
from ..repository import Repository
from . import pictures
from .checkout import create_checkout
from .clock import Clock
from .project import AGENT, COLLEAGUE, DIAGRAM, OWNER, REVIEWER, commit_patch, create_project

_BRANCH = "config-loader"

_LOADER_MESSAGE = """Load settings from parser.yaml

A variable that is left over from another job silently changes how a file is
read. A file next to the data cannot be left over."""

# A line to comment on: path, side, and text that occurs on that line only.
Line = tuple[str, str, str]

_YAML_SOURCE = ("core/config.cpp", "new", "Source::fromYaml")
_LEGACY_TABS = ("core/config.cpp", "old", "LEGACY_TABS")
_ENDLESS_LOOP = ("core/config.cpp", "new", 'while (folder != "/")')  # rewritten by the last commit
_COMMENT_CHECK = ("core/parser.cpp", "new", "starts_with(prefix)")  # moved by the last commit
_CONFIG_FLAG = ("server/main.go", "new", 'flag.String("config"')


def build_demo(forge: Forge, checkout: Path | None = None) -> str:
    """Returns the pull request's address. Also makes a `checkout`, if one is named."""
    clock = Clock(forge.server.database)
    with clock.hours_ago(21 * 24) as moment:
        repository = create_project(forge, moment)
    if checkout:
        create_checkout(repository, checkout)
    with clock.hours_ago(6 * 24):
        _report_issue(forge, repository)
    pull = _open_pull(forge, repository, clock)
    _first_review(pull, clock)
    _second_review(pull, clock)
    return pull.url


class _Pull:
    """What people do on the pull request, with lines named by their text."""

    def __init__(self, forge: Forge, repository: Repository, created: Any) -> None:
        self.repository = repository
        self.url = str(created["html_url"])
        self.number = int(created["number"])
        self._forge = forge

    def post(self, login: str, path: str, body: Any) -> Any:
        return self._forge.client.call(
            self._forge.account(login), "POST", self.repository.api_path + path, body)

    def say(self, login: str, body: str) -> None:
        self.post(login, f"/issues/{self.number}/comments", {"body": body})

    def review(self, login: str, event: str, body: str,
               comments: Sequence[tuple[Line, str]] = ()) -> int:
        return int(self.post(login, f"/pulls/{self.number}/reviews", {
            "event": event, "body": body, "commit_id": self.repository.git("rev-parse", _BRANCH),
            "comments": [{"path": line[0], f"{line[1]}_position": self._number(line), "body": text}
                         for line, text in comments]})["id"])

    def reply(self, login: str, review: int, line: Line, body: str) -> None:
        self._forge.browser(login).comment(
            self.repository.full_name, self.number, line[0], line[1], self._number(line), body,
            pending=False, reply_to_review=review)

    def resolve(self, login: str, review: int, line: Line) -> None:
        comments = self._forge.client.call(
            self._forge.account(login), "GET",
            f"{self.repository.api_path}/pulls/{self.number}/reviews/{review}/comments")
        root = min(comment["id"] for comment in comments if comment["path"] == line[0])
        self._forge.browser(login).resolve(self.repository.full_name, root)

    def _number(self, line: Line) -> int:
        path, side, text = line
        content = self.repository.git("show", f"{_BRANCH if side == 'new' else 'main'}:{path}")
        if content.count(text) != 1:
            raise FixtureError(f"{text!r} does not name one line of {path}")
        return content.count("\n", 0, content.index(text)) + 1


def _report_issue(forge: Forge, repository: Repository) -> None:
    issues = f"{repository.api_path}/issues"
    issue = forge.client.call(forge.account(COLLEAGUE), "POST", issues, {
        "title": "Read settings from a file instead of the environment",
        "body": "Last night's import put every bank export into a single column, because "
                "`PARSER_DELIMITER` was still set from another job.\n\n"
                "Each folder of exports should be able to describe its own format."})["number"]
    owner = forge.account(OWNER)
    forge.client.call(owner, "POST", f"{issues}/{issue}/comments",
                      {"body": "Agreed. YAML, please, and the nearest file wins."})
    forge.client.call(owner, "POST", f"{issues}/{issue}/labels",
                      {"labels": ["kind/feature", "agent/ready"]})


def _open_pull(forge: Forge, repository: Repository, clock: Clock) -> _Pull:
    with clock.hours_ago(76) as moment:
        repository.act_as(forge.account(AGENT))
        repository.switch(_BRANCH)
        commit_patch(repository, "1-loader", _LOADER_MESSAGE, moment - 1500)
        repository.write({DIAGRAM: pictures.pipeline(with_config=True)})
        commit_patch(repository, "2-callers", "Use the config in the server and the playground",
                     moment - 300)
        repository.publish(_BRANCH)
        description = Path(__file__).with_name("description.md").read_text()
        pull = _Pull(forge, repository,
                     repository.open_pull(_BRANCH, "Add a config loader", description))
    with clock.hours_ago(74):
        pull.post(OWNER, f"/issues/{pull.number}/labels",
                  {"labels": ["kind/feature", "area/core", "Status/In Review"]})
        pull.post(OWNER, f"/pulls/{pull.number}/requested_reviewers", {"reviewers": [REVIEWER]})
    return pull


def _first_review(pull: _Pull, clock: Clock) -> None:
    with clock.hours_ago(52):
        review = pull.review(
            OWNER, "REQUEST_CHANGES",
            "The shape is right. The search can hang, though, and none of this has a test yet.", [
                (_LEGACY_TABS, "The billing export still sets this one. It needs "
                               '`delimiter: "\\t"` in its own file before we release.'),
                (_ENDLESS_LOOP, 'This never ends for a relative path: the parent of `data` is `""`,'
                                " and so is the parent of that."),
                (_COMMENT_CHECK, "A record that really starts with the prefix is now dropped "
                                 "silently. Quoting it works, so let's say that in the docs."),
                (_CONFIG_FLAG, "Is this relative to the working directory or to the binary?")])
    with clock.hours_ago(51.5):
        pull.reply(AGENT, review, _CONFIG_FLAG,
                   "To the working directory, as with `parser --config` itself.")
    with clock.hours_ago(51):
        pull.review(REVIEWER, "COMMENT", "I'll look again once the loop is fixed.")
    with clock.hours_ago(50):
        pull.resolve(OWNER, review, _CONFIG_FLAG)


def _second_review(pull: _Pull, clock: Clock) -> None:
    with clock.hours_ago(27) as moment:
        commit_patch(pull.repository, "3-review-fixes", "Stop the search at the root, and test it",
                     moment - 120)
        head = pull.repository.publish(_BRANCH)
    with clock.hours_ago(26.8):
        pull.say(AGENT, f"{head[:10]} makes the path absolute first and stops at the root. "
                        "`tests/test_config.py` runs the program on a relative path, "
                        "with and without a file.")
        for context, description in (("ci/build", "Built in 1m 42s"),
                                     ("ci/test", "148 tests passed"), ("ci/lint", "No findings")):
            pull.post(OWNER, f"/statuses/{head}",
                      {"context": context, "state": "success", "description": description})
    with clock.hours_ago(5):
        review = pull.review(
            COLLEAGUE, "APPROVED", "Ran it over last month's exports and got the same records.",
            [(_YAML_SOURCE, f"@{AGENT} what happens here if the file is missing?")])
    with clock.hours_ago(4.9):
        pull.reply(AGENT, review, _YAML_SOURCE,
                   "`fromYaml` throws a `ConfigError` naming the path. That takes an explicit "
                   "`--config`, since `findConfig` only returns files that exist.")
    with clock.hours_ago(2):
        pull.reply(OWNER, review, _YAML_SOURCE, "Good. A typo in `--config` should be loud.")
    with clock.hours_ago(0.6):
        pull.say(OWNER, f"@{REVIEWER} you know the billing export best. Could you take the last "
                        "look? I'd like this in Thursday's release.")
