"""Check runs, and the jobs of Actions behind them."""

import time

from ...loopback import Answer
from ..actions import queue_job
from ..call import Call, Routes
from ..model import CheckRun
from ..refusals import first, not_found, refusal
from ..shapes import Json

routes = Routes()


@routes.add("checks/get")
def check_run(call: Call) -> Json:
    return call.shapes.check_run(call.repo, _check_run(call))


@routes.add("checks/list-annotations")
def annotations(call: Call) -> list[Json]:
    run = _check_run(call)
    return [call.shapes.annotation(call.repo, run, each) for each in call.page(run.annotations)]


@routes.add("actions/get-job-for-workflow-run")
def job(call: Call) -> Json:
    return call.shapes.job(call.repo, _job(call))


@routes.add("actions/download-job-logs-for-workflow-run")
def log(call: Call) -> Answer:
    job = _job(call)
    if not call.caller.user:
        raise refusal(403, "Must have admin rights to Repository.")
    if not job.completed:
        raise not_found()
    text = "".join(f"{time.strftime('%Y-%m-%dT%H:%M:%S', time.gmtime(seconds))}.0000000Z {line}\n"
                   for seconds, line in job.log)
    return Answer(302, [("Location", call.logs.offer(text))])


@routes.add("actions/re-run-job-for-workflow-run", status=201)
def rerun(call: Call) -> Json:
    job = _job(call)
    call.require_write()
    latest = call.repo.latest_check_runs(job.head).values()
    if job not in latest:
        raise refusal(403, "Only jobs from the current attempt can be re-run")
    if any(each.workflow_run and not each.completed for each in latest):
        raise refusal(403, "The workflow run containing this job is already running")
    queue_job(call.hub.ids, call.repo, job.head, job.name)
    return {}


def _check_run(call: Call) -> CheckRun:
    return first(run for run in call.repo.check_runs if run.id == call.parameters["check_run_id"])


def _job(call: Call) -> CheckRun:
    return first(run for run in call.repo.check_runs
                 if run.workflow_run and run.id == call.parameters["job_id"])
