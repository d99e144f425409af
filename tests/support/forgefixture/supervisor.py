"""Usage: supervisor.py SCRATCH USER_ID GROUP_ID COMMAND...

Runs COMMAND until standard input closes, then ends it and removes SCRATCH. This is a process of
its own so that nothing is left behind even when the fixture is killed outright. It closes its
standard output when COMMAND has ended; what COMMAND prints goes to standard error.
"""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import threading
import time


def supervise(command: list[str], user: int, group: int) -> None:
    server = subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=sys.stderr, start_new_session=True,
        user=user, group=group, extra_groups=[] if user != os.geteuid() else None)

    def announce_exit() -> None:
        # Not reaped yet: the process id must stay ours until the group has been killed.
        with contextlib.suppress(ChildProcessError):
            os.waitid(os.P_PID, server.pid, os.WEXITED | os.WNOWAIT)
        os.close(sys.stdout.fileno())

    threading.Thread(target=announce_exit, daemon=True).start()
    try:
        sys.stdin.buffer.read()
    finally:
        # Its data is about to be deleted, so a graceful shutdown would only cost time.
        with contextlib.suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def remove(scratch: str) -> None:
    # The server's git children have process groups of their own and may write a moment longer.
    for _ in range(50):
        shutil.rmtree(scratch, ignore_errors=True)
        if not os.path.exists(scratch):
            return
        time.sleep(0.1)


def main() -> None:
    scratch, user, group, *command = sys.argv[1:]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    try:
        supervise(command, int(user), int(group))
    finally:
        remove(scratch)


if __name__ == "__main__":
    main()
