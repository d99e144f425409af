"""Lets this process end through its `finally` blocks."""

import os
import signal
import sys
import threading
import time


def exit_on_signals() -> None:
    """From now on a request to end raises SystemExit in the main thread."""
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _: sys.exit(128 + received))


def exit_with_parent() -> None:
    """As `exit_on_signals`, and the parent's death counts as such a request."""
    exit_on_signals()
    parent = os.getppid()
    main_thread = threading.get_ident()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        signal.pthread_kill(main_thread, signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()
