"""The Files tab of Gitea's web UI in headless Chromium, driven over its DevTools pipe."""

import json
import os
import select
import subprocess
import tempfile
import time
from contextlib import suppress
from typing import Any

from forgefixture.client import Account
from forgefixture.failure import FixtureError

from .processes import pss_mib
from .window import HEIGHT, WIDTH

PATIENCE = 120  # seconds

# After the frame that first has a line of code in view.
_WATCH_FIRST_LINE = """window.firstLine = new Promise(done => { const look = () => {
    const box = document.querySelector('.diff-file-box .lines-code')?.getBoundingClientRect();
    if (box?.height && box.top < innerHeight) setTimeout(() => done(performance.now()));
    else requestAnimationFrame(look); }; requestAnimationFrame(look); })"""
# Presses whatever loads more. Gives the files shown, the time, and whether that was all.
_LOAD_MORE = """new Promise(done => requestAnimationFrame(() => setTimeout(() => {
    const more = document.querySelector('#diff-show-more-files, .diff-load-button');
    if (more && !more.classList.contains('disabled')) more.click();
    done([document.querySelectorAll('.diff-file-header').length, performance.now(),
          !more && document.readyState == 'complete']); })))"""


class _Chromium:
    def __init__(self, profile: str) -> None:
        commands, self._commands = os.pipe()
        self._replies, replies = os.pipe()
        flags = ["--headless", "--remote-debugging-pipe", f"--user-data-dir={profile}",
                 "--disable-gpu", "--disable-quic", "--no-first-run", "--no-proxy-server",
                 "--disable-background-networking", "--disable-component-update", "--disable-sync",
                 "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                 *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        # It reads commands from descriptor 3, and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *flags],
            stdin=commands, stdout=replies)
        os.close(commands)
        os.close(replies)
        self._unread = b""
        self._count = 0
        self._session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", **tab, flatten=True)

    def stop(self) -> None:
        os.close(self._commands)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(10)
        self.process.kill()
        self.process.wait()
        os.close(self._replies)

    def call(self, method: str, patience: float = PATIENCE, **parameters: Any) -> Any:
        self._count += 1
        request = {"id": self._count, "method": method, "params": parameters, **self._session}
        os.write(self._commands, json.dumps(request).encode() + b"\0")
        deadline = time.monotonic() + patience
        while True:
            *messages, self._unread = self._unread.split(b"\0")
            for message in map(json.loads, messages):
                if message.get("id") == self._count:
                    if "error" in message:
                        raise FixtureError(f"Chromium: {message['error']}")
                    return message["result"]
            if not select.select([self._replies], [], [], max(0, deadline - time.monotonic()))[0]:
                raise TimeoutError(method)
            if not (more := os.read(self._replies, 65536)):
                raise FixtureError("Chromium ended")
            self._unread += more

    def evaluate(self, script: str, patience: float = PATIENCE) -> Any:
        return self.call("Runtime.evaluate", patience, expression=script, awaitPromise=True,
                         returnByValue=True)["result"].get("value")


def measure_web(server: str, path: str, account: Account, loads_all: bool) -> dict[str, float]:
    """Times count from the navigation, in a running browser that is signed in and has the site's
    scripts cached. `ready` is absent if it did not get there."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = _Chromium(profile)
        try:
            browser.call("Emulation.setDeviceMetricsOverride", width=WIDTH, height=HEIGHT,
                         deviceScaleFactor=1, mobile=False)
            browser.call("Page.enable")
            browser.call("Page.navigate", url=f"{server}/user/login")
            time.sleep(2)
            browser.evaluate(f"user_name.value = {json.dumps(account.login)}; password.value = "
                             f"{json.dumps(account.password)}; password.form.submit()")
            time.sleep(2)
            if browser.evaluate("location.pathname").endswith("/login"):
                raise FixtureError("the browser could not sign in")
            browser.call("Page.addScriptToEvaluateOnNewDocument", source=_WATCH_FIRST_LINE)
            deadline = time.monotonic() + PATIENCE
            browser.call("Page.navigate", url=f"{server}{path}/files")
            figures = {"first": browser.evaluate("window.firstLine")}
            with suppress(TimeoutError):
                while loads_all and "ready" not in figures:
                    figures["files"], now, is_all = browser.evaluate(
                        _LOAD_MORE, deadline - time.monotonic())
                    figures |= {"ready": now} if is_all else {}
                    time.sleep(0.1)
            return figures | ({"pss": pss_mib(browser.process.pid)} if loads_all else {})
        finally:
            browser.stop()
