"""The stack "Trim the spaces around fields", whose check fails, and its scripted author."""

import threading
from typing import Any

from ..failure import FixtureError
from ..forge import Forge
from ..jobs import JobReport
from .project import COLLEAGUE, ORGANISATION, OWNER, REVIEWER

_REPO = f"{ORGANISATION}/parser"
_BRANCH = "trim-fields"
_UPPER_BRANCH = "trim-docs"
_SOURCE = "core/trim.cpp"

_HEADER = """#pragma once

#include <string_view>

namespace acme {

/// Without the spaces at either end.
std::string_view trim(std::string_view field);

} // namespace acme
"""
_BROKEN = """#include "trim.h"

namespace acme {

std::string_view trim(std::string_view field)
{
    const int length = field.size();
    const auto first = field.find_first_not_of(' ');
    const auto last = field.find_last_not_of(' ');
    return field.substring(first, last - first + 1);
}

} // namespace acme
"""
_FIXED = _BROKEN.replace("    const int length = field.size();\n", "").replace(
    "    const auto last", "    if (first == field.npos)\n        return {};\n    const auto last"
).replace("substring", "substr")

_WORK = f"/workspace/{_REPO}"
_START = ["::group::Set up the job", "Runner: demo", f"Working in {_WORK}", "::endgroup::",
          "::group::Check out", f"Cloning {_REPO}", "::endgroup::", "cmake --build build",
          "[1/4] Building CXX object core/config.cpp.o",
          "[2/4] Building CXX object core/parser.cpp.o",
          "[3/4] Building CXX object core/trim.cpp.o"]
_FAILURE = [
    f"\x1b[1m{_WORK}/{_SOURCE}:10:18: \x1b[31merror: \x1b[0m"
    "no member named 'substring' in 'std::string_view'",
    "   10 |     return field.substring(first, last - first + 1);",
    "      |            \x1b[32m~~~~~ ^\x1b[0m",
    f"\x1b[1m{_WORK}/{_SOURCE}:7:15: \x1b[35mwarning: \x1b[0m"
    "unused variable 'length' [-Wunused-variable]",
    "    7 |     const int length = field.size();",
    "      |               \x1b[32m^~~~~~\x1b[0m",
    "1 warning and 1 error generated.", "ninja: build stopped: subcommand failed."]
_SUCCESS = ["[4/4] Linking CXX executable parser", "ctest --test-dir build",
            "\x1b[32m100% tests passed\x1b[0m, 0 tests failed out of 148"]


class RedCheck:
    """Opens the stack. Until `stop`, the author answers a request for changes with a fix."""

    def __init__(self, forge: Forge) -> None:
        self._forge = forge
        self._repository = forge.repository(_REPO)
        self._repository.act_as(forge.account(OWNER))
        forge.add_workflow(_REPO, ["build"])
        self._repository.act_as(forge.account(COLLEAGUE))
        self._number = self._open(
            _BRANCH, "main", "Trim the spaces around fields",
            "Ask for changes, and a script that plays me pushes a rebased fix in a few seconds.",
            {"core/trim.h": _HEADER, _SOURCE: _BROKEN})
        forge.report_job(_REPO, self._number, JobReport("build", "failure", _START + _FAILURE))
        self._upper = self._open(
            _UPPER_BRANCH, _BRANCH, "Describe trimming", "",
            {"docs/trimming.md": "# Trimming\n\nSpaces around a field are dropped.\n"})
        forge.report_job(_REPO, self._upper, JobReport("build", "failure", _START + _FAILURE))
        self._stopping = threading.Event()
        self._author = threading.Thread(target=self._play_author, daemon=True)
        self._author.start()

    def stop(self) -> None:
        self._stopping.set()
        self._author.join()

    def _open(self, branch: str, base: str, title: str, body: str, files: dict[str, str]) -> int:
        self._repository.switch(branch, base)
        self._repository.write(files)
        self._repository.commit(title)
        self._repository.publish(branch)
        number = int(self._repository.open_pull(branch, title, body, base)["number"])
        self._call("POST", f"/pulls/{number}/requested_reviewers", {"reviewers": [REVIEWER]})
        return number

    def _call(self, method: str, path: str, body: Any = None) -> Any:
        return self._forge.call(COLLEAGUE, method, _REPO, path, body)

    def _play_author(self) -> None:
        try:
            while not self._stopping.wait(1):
                reviews = self._call("GET", f"/pulls/{self._number}/reviews")
                if any(review["state"] == "REQUEST_CHANGES" for review in reviews):
                    self._push_fix()
                    return
        except FixtureError as error:
            print(f"demo: the scripted author has stopped: {error}", flush=True)

    def _push_fix(self) -> None:
        repository = self._repository
        repository.take_in("main", _BRANCH, _UPPER_BRANCH)
        before = repository.git("rev-parse", _BRANCH)
        repository.switch("main")
        repository.write({"docs/releases.md": "# Releases\n\nWe release on Thursdays.\n"})
        repository.commit("Say when we release")
        repository.publish("main")
        repository.switch(_BRANCH)
        repository.git("rebase", "--quiet", "main")
        repository.write({_SOURCE: _FIXED})
        repository.commit(None, amend=True)
        repository.publish(_BRANCH, force=True)
        self._call("POST", f"/issues/{self._number}/comments",
                   {"body": "Fixed, and rebased onto main."})
        self._call("POST", f"/pulls/{self._number}/requested_reviewers", {"reviewers": [REVIEWER]})
        for line in _START:
            self._forge.report_job(_REPO, self._number, JobReport("build", "running", [line]))
            if self._stopping.wait(1):
                return
        self._forge.report_job(_REPO, self._number, JobReport("build", "success", _SUCCESS))
        repository.git("rebase", "--quiet", "--onto", _BRANCH, before, _UPPER_BRANCH)
        repository.publish(_UPPER_BRANCH, force=True)
        self._forge.report_job(_REPO, self._upper, JobReport("build", "success", _START + _SUCCESS))
