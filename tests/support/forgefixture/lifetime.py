"""Ties this process to the one that started it."""

import os
import signal
import sys
import threading
import time


def exit_with_parent() -> None:
    """From now on SIGTERM, SIGHUP and the parent's death raise SystemExit in the main thread."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    parent = os.getppid()
    main_thread = threading.get_ident()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        signal.pthread_kill(main_thread, signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()
