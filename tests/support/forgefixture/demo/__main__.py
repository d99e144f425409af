"""Usage: python3 -m forgefixture.demo PROGRAM [ARGS]

Runs PROGRAM signed in to a private server that holds the sample pull request, and ends the server
when PROGRAM ends. Without ARGS, PROGRAM is given the pull request's address.
"""

import os
import shlex
import shutil
import subprocess
import sys

from ..appini import with_actions
from ..failure import FixtureError
from ..forge import Forge
from ..lifetime import exit_on_signals
from ..server import Server
from .agent import scripted_agent
from .issuestory import IssueStory
from .project import AGENT, REVIEWER
from .redcheck import RedCheck
from .story import build_demo


def run_signed_in(server: Server, program: str, arguments: list[str]) -> int:
    forge = Forge(server)
    checkout = server.scratch / "parser"
    url = build_demo(forge, checkout)
    red_check = RedCheck(forge)
    issue_story = IssueStory(forge)
    reviewer = forge.account(REVIEWER)
    home = server.scratch / "proofdeck"
    home.mkdir(mode=0o700)
    (home / "config").mkdir()
    (home / "config" / "config.yaml").write_text(
        f"agent_login: {AGENT}\n" + scripted_agent(server.scratch))
    variables = {"PROOFDECK_SERVER": server.url, "PROOFDECK_TOKEN": reviewer.token,
                 "PROOFDECK_HOME": str(home), "PROOFDECK_AGENT_TOKEN": forge.account(AGENT).token}
    exports = home / "environment.sh"
    exports.write_text("".join(f"export {name}={shlex.quote(value)}\n"
                               for name, value in variables.items()))
    print(f"The sample pull request is at {url}\n"
          "The inbox, at Ctrl+L, has one with a failed check to take through to its merge\n"
          f"An issue for the agent to plan and implement is at {issue_story.url}\n"
          f"A checkout to open with File \u203a Open Folder is at {checkout}\n"
          f"In a browser, sign in as {reviewer.login} with the password {reviewer.password}\n"
          f"For proofdeck-cli in another terminal, first run: . {shlex.quote(str(exports))}",
          file=sys.stderr, flush=True)
    environment = {**os.environ, **variables}
    try:
        status = subprocess.run([program, *(arguments or [url])], env=environment).returncode
    finally:
        red_check.stop()
        issue_story.stop()
    return status if status >= 0 else 128 - status


def main() -> int:
    if len(sys.argv) < 2:
        print(__doc__, file=sys.stderr)
        return 2
    program, *arguments = sys.argv[1:]
    if not shutil.which(program):
        raise FixtureError(f"{program} is not an executable file")
    exit_on_signals()
    print("Starting a private server with the sample pull request...", file=sys.stderr, flush=True)
    server = Server(settings=with_actions({}))
    try:
        return run_signed_in(server, program, arguments)
    finally:
        server.stop()


if __name__ == "__main__":
    try:
        sys.exit(main())
    except FixtureError as error:
        sys.exit(f"demo: {error}")
