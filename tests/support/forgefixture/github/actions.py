"""How the jobs of Actions begin, go on and are run again."""

from ..jobs import JobReport
from .model import CheckRun, Ids, Repo, now


def report_job(ids: Ids, repo: Repo, head: str, report: JobReport) -> None:
    job = repo.latest_check_runs(head).get(report.name)
    if not job or not job.workflow_run or job.completed:
        job = queue_job(ids, repo, head, report.name)
    job.log += [(now(), line) for line in report.log]
    job.annotations += report.annotations
    job.status = "completed" if report.ends else "in_progress"
    if report.ends:
        job.conclusion, job.completed = report.state, now()


def queue_job(ids: Ids, repo: Repo, head: str, name: str) -> CheckRun:
    """A commit's jobs share one workflow run, whose id is that of none of them."""
    jobs = [run for run in repo.check_runs if run.head == head and run.workflow_run]
    repo.check_runs.append(CheckRun(
        ids.next("check run"), head, name, attempt=1 + sum(job.name == name for job in jobs),
        workflow_run=jobs[0].workflow_run if jobs else ids.next("check run")))
    return repo.check_runs[-1]
