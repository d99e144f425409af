"""Plays an Actions runner for a real server. No step is run: the caller supplies the outcome."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timezone
from typing import Any

from .failure import FixtureError, wait_until
from .jobs import JobReport
from .server import Server

WORKFLOW_PATH = ".gitea/workflows/ci.yml"
_LABEL = "test"
_SERVICE = "/api/actions/runner.v1.RunnerService"


def workflow_text(jobs: Sequence[str]) -> str:
    return "name: ci\non: [pull_request]\njobs:\n" + "".join(
        f"  {job}:\n    runs-on: {_LABEL}\n    steps:\n      - run: make\n" for job in jobs)


def _now() -> str:
    return datetime.now(timezone.utc).isoformat()


@dataclass
class _Task:
    id: str
    started: str = field(default_factory=_now)
    lines: int = 0
    ended: bool = False


class Runner:
    """For the jobs of `workflow_text` in one repository. The server must have Actions enabled.

    A runner cannot choose its task, so this one takes all that wait and keeps them for later.
    `rerun` is given the page of a job that has ended, below the server's address.
    """

    def __init__(self, server: Server, repo: str, rerun: Callable[[str], None]) -> None:
        self._server = server
        self._repo = repo
        self._rerun = rerun
        self._tasks: dict[tuple[int, str, str], _Task] = {}  # by pull request, head and job
        self._headers = {"Content-Type": "application/json"}
        token = self._api("POST", "/actions/runners/registration-token")["token"]
        runner = self._call("Register", name="fixture", token=token, labels=[_LABEL])["runner"]
        self._headers |= {"x-runner-uuid": runner["uuid"], "x-runner-token": runner["token"]}

    def report(self, number: int, report: JobReport) -> str:
        """For the pull request's present head. Returns the status's name once it has the state."""
        head = self._api("GET", f"/pulls/{number}")["head"]["sha"]
        key, context = (number, head, report.name), f"ci / {report.name} (pull_request)"

        def status() -> Any:
            statuses = self._api("GET", f"/commits/{head}/status")["statuses"] or []
            return next((each for each in statuses if each["context"] == context), None)

        def delivered() -> bool:
            self._take_waiting()
            return key in self._tasks and self._send(self._tasks[key], report)

        # The first status is written after the job, and would replace that of a quick runner.
        wait_until(lambda: bool(status()), f"{context}: is it in the branch's workflow?", 60)
        self._take_waiting()
        if key in self._tasks and self._tasks[key].ended:
            page = status()["target_url"]
            self._rerun(page[page.index(f"/{self._repo}/actions/"):])
            del self._tasks[key]
        wait_until(delivered, f"a task for {context} at {head}", 60)
        wanted = report.state if report.ends else "pending"
        wait_until(lambda: bool(status()["status"] == wanted), f"{context} to be {wanted}", 60)
        return context

    def _take_waiting(self) -> None:
        while task := self._call("FetchTask").get("task"):
            pull, job = task["context"]["event"]["pull_request"], task["context"]["job"]
            self._tasks[int(pull["number"]), pull["head"]["sha"], job] = _Task(task["id"])

    def _send(self, task: _Task, report: JobReport) -> bool:
        """False if the server has cancelled the task, as it does when it starts another run."""
        if self._update(task).get("result") == "RESULT_CANCELLED":
            return False
        rows = [{"time": _now(), "content": line} for line in report.log]
        if rows:
            self._call("UpdateLog", taskId=task.id, index=task.lines, rows=rows, noMore=report.ends)
        task.lines += len(rows)
        task.ended = report.ends
        end = {"result": f"RESULT_{report.state.upper()}", "stoppedAt": _now()}
        self._update(task, **(end if report.ends else {}))
        return True

    def _update(self, task: _Task, **end: str) -> Any:
        progress = {"startedAt": task.started, **end}
        step: dict[str, object] = {"id": 0, "logIndex": 0, "logLength": task.lines, **progress}
        return self._call("UpdateTask", state={"id": task.id, "steps": [step], **progress})["state"]

    def _api(self, method: str, path: str) -> Any:
        return self._server.client.call(self._server.admin, method, f"/repos/{self._repo}{path}")

    def _call(self, method: str, **message: Any) -> Any:
        reply = self._server.client.send("POST", f"{_SERVICE}/{method}",
                                         json.dumps(message).encode(), self._headers)
        if reply.status == 404:
            raise FixtureError("the server has no Actions: `start` it with `actions`")
        return reply.checked().json
