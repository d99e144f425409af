"""The issue "Skip a byte-order mark", the agent's scripted work on it, and its CI."""

import threading

from ..failure import FixtureError
from ..forge import Forge
from ..jobs import JobReport
from .project import COLLEAGUE, ORGANISATION

_REPO = f"{ORGANISATION}/parser"
_SOURCE = "core/bom.h"
_CODE = """#pragma once

#include <string_view>

namespace acme {

inline std::string_view skip(std::string_view text)
{
    constexpr std::string_view mark = "\\xEF\\xBB\\xBF";
    return text.startswith(mark) ? text.substr(mark.size()) : text;
}

} // namespace acme
"""
_PLAN = f"""## Plan

**Context.** Spreadsheets start a UTF-8 file with three bytes, which end up in the first field.

1. Add a function to `{_SOURCE}` that skips them.
2. Leave all other input as it is.

**To verify,** build and run the tests. I assume that only UTF-8 matters."""

# By words of the task that they answer.
ANSWERS: dict[str, list[dict[str, object]]] = {
    "Plan how to implement this issue": [{"say": f"REPLY_START\n{_PLAN}\nREPLY_END"}],
    "Implement this issue.": [
        {"write": _SOURCE, "content": _CODE},
        {"say": "COMMIT_SUBJECT: Skip a byte-order mark\nREPLY_START\n"
                "Adds a function that skips the mark, as planned.\nREPLY_END"}],
    "Find out why the checks failed, and fix": [
        {"tool": "get_run_logs", "arguments": {"check": "build", "pattern": "error"}},
        {"bash": f"sed -i s/startswith/starts_with/ {_SOURCE}; "
                 "sed -i s/substring/substr/ core/trim.cpp"},
        {"say": "COMMIT_SUBJECT: Correct a misspelt call\nREPLY_START\n"
                "The build failed on a misspelt member of `std::string_view`.\nREPLY_END"}],
    "Address the review.": [
        {"bash": f"sed -i s/skip\\(/withoutByteOrderMark\\(/ {_SOURCE}"},
        {"say": "COMMIT_SUBJECT: Give the function a clearer name\n"},
        {"fix_threads": "I am a script, so whatever you asked for, I renamed the function."}],
}


class IssueStory:
    """Opens the issue. Until `stop`, it fails the first commit for it, and passes the others."""

    def __init__(self, forge: Forge) -> None:
        self._forge = forge
        issue = forge.call(COLLEAGUE, "POST", _REPO, "/issues", {
            "title": "Skip a byte-order mark",
            "body": "The first field of a file from a spreadsheet starts with three odd bytes."})
        self.url = str(issue["html_url"])
        self._branch = f"agent/issue-{issue['number']}"
        self._stopping = threading.Event()
        self._runner = threading.Thread(target=self._play_ci, daemon=True)
        self._runner.start()

    def stop(self) -> None:
        self._stopping.set()
        self._runner.join()

    def _play_ci(self) -> None:
        reported: set[str] = set()
        try:
            while not self._stopping.wait(2):
                for pull in self._forge.call(COLLEAGUE, "GET", _REPO, "/pulls?state=open"):
                    if pull["head"]["ref"] == self._branch and pull["head"]["sha"] not in reported:
                        self._forge.report_job(_REPO, pull["number"], _report(not reported))
                        reported.add(pull["head"]["sha"])
        except FixtureError as error:
            print(f"demo: the scripted CI has stopped: {error}", flush=True)


def _report(fails: bool) -> JobReport:
    if not fails:
        return JobReport("build", "success", ["cmake --build build", "100% tests passed"])
    return JobReport("build", "failure", [
        "cmake --build build",
        f"/workspace/{_REPO}/{_SOURCE}:10:17: error: no member named 'startswith' in "
        "'std::string_view'", "ninja: build stopped: subcommand failed."])
