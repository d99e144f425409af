"""A failed job with a very long log, on a server of its own."""

from forgefixture.appini import with_actions
from forgefixture.forge import Forge
from forgefixture.jobs import JobReport
from forgefixture.server import Server

from .bench import Figures, medians
from .window import Screen

LINES, LINES_AT_ONCE = 1_000_000, 20_000


def _line(number: int) -> str:
    """100 bytes with the time stamp that the server adds."""
    return f"\x1b[32m[{number:07}/{LINES}]\x1b[0m Building CXX object src/part{number:07}/a.cpp.o"


def measure_log(screen: Screen, runs: int) -> Figures:
    server = Server(settings=with_actions({}))
    try:
        forge = Forge(server)
        account = forge.add_account("alice")
        repository = forge.add_repository(account, "code")
        repository.write({"README.md": "Code\n"})
        repository.commit("Begin")
        repository.publish("main")
        forge.add_workflow(repository.full_name, ["build"])
        repository.switch("work")
        repository.write({"a.c": "int x = y;\n"})
        repository.commit("Add x")
        repository.publish("work")
        pull = repository.open_pull("work", "Add x", "")
        for first in range(0, LINES, LINES_AT_ONCE):
            lines = [_line(number) for number in range(first, first + LINES_AT_ONCE)]
            forge.report_job(repository.full_name, 1, JobReport("build", "running", lines))
        forge.report_job(repository.full_name, 1,
                         JobReport("build", "failure", ["needle", "a.c:1:9: error: no y"]))
        return medians(
            screen.probe(screen.new_home(server.url, account.token), pull["html_url"], "log")
            for _ in range(runs))
    finally:
        server.stop()
