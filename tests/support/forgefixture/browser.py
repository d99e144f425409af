"""A signed-in web session, for what a person can do in the browser and the API cannot."""

import re
import urllib.request
from http.cookiejar import CookieJar
from urllib.parse import urlencode

from .client import Account, Client, Reply
from .failure import FixtureError

_SIDES = {"old": "previous", "new": "proposed"}


class _StayPut(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: object) -> None:
        return None


class Browser:
    def __init__(self, url: str, account: Account) -> None:
        cookies = CookieJar()
        self._client = Client(url, urllib.request.HTTPCookieProcessor(cookies))
        self._unredirected = Client(url, urllib.request.HTTPCookieProcessor(cookies), _StayPut())
        self._account = account
        self._csrf = ""
        self.page("/user/login")
        landing = self._post("/user/login", user_name=account.login, password=account.password)
        if landing.url.endswith("/user/login"):
            raise FixtureError(f"{account.login} could not sign in on the web")

    def page(self, path: str) -> str:
        return self._read(self._client.send("GET", path)).text

    def comment(self, repo: str, number: int, path: str, side: str, line: int, body: str,
                pending: bool, reply_to_review: int | None = None) -> int:
        """Comments on a line of the current head, and returns the comment's id."""
        if side not in _SIDES:
            raise FixtureError(f'side is "old" or "new", not "{side}"')
        pull = self._client.call(self._account, "GET", f"/repos/{repo}/pulls/{number}")
        thread = self._post(
            f"/{repo}/pulls/{number}/files/reviews/comments", origin="diff",
            latest_commit_id=pull["head"]["sha"], path=path, side=_SIDES[side], line=line,
            content=body, single_review="false" if pending else "true", reply=reply_to_review or 0,
            before_commit_id=pull["merge_base"])
        # A refusal is a redirect to the page, with status 200 in the end.
        ids = re.findall(r'id="issuecomment-(\d+)"', thread.text)
        if not thread.url.endswith("/comments") or not ids:
            raise FixtureError(f"the web UI refused the comment on {path}:{line}")
        return max(map(int, ids))

    def review(self, repo: str, number: int, verdict: str, body: str) -> None:
        form = re.search(r'name="commit_id" value="(\w+)"',
                         self.page(f"/{repo}/pulls/{number}/files"))
        if not form:
            raise FixtureError(f"{repo}#{number} shows no form for a review")
        self._post(f"/{repo}/pulls/{number}/files/reviews/submit", commit_id=form[1],
                   type=verdict, content=body)

    def resolve(self, repo: str, comment: int, resolved: bool = True) -> None:
        self._post(f"/{repo}/issues/resolve_conversation", origin="diff",
                   action="Resolve" if resolved else "UnResolve", comment_id=comment)

    def rerun(self, job_page: str) -> None:
        self._post(f"{job_page}/rerun")

    def authorize(self, **request: str) -> str:
        """Grants an application's OAuth request, and returns the address that it is sent to."""
        request |= {"response_type": "code", "state": "granting"}
        self.page(f"/login/oauth/authorize?{urlencode(request)}")
        form = urlencode({"_csrf": self._csrf, "granted": "true", **request}).encode()
        return self._unredirected.send("POST", "/login/oauth/grant", form).location

    def _post(self, path: str, /, **fields: object) -> Reply:
        form = urlencode({"_csrf": self._csrf, **fields}).encode()
        return self._read(self._client.send("POST", path, form))

    def _read(self, reply: Reply) -> Reply:
        if token := re.search(r"csrfToken: '([^']+)'", reply.checked().text):
            self._csrf = token[1]
        return reply
