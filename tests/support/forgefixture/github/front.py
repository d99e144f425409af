"""Takes each request to git, GraphQL or a REST route, and adds what all replies share."""

import hashlib
import traceback
from dataclasses import replace

from ..client import USER_AGENT
from ..contract import Contract
from ..loopback import Answer, LoopbackServer, Request, Stop
from .access import Caller
from .attachments import ATTACHMENT_PATHS, answer_attachment
from .call import Call
from .graph import answer_graphql
from .hub import Hub
from .logstore import LogStore
from .refusals import Invalid, not_found, refusal
from .rest import ROUTES
from .rest.accounts import FOR_APPS
from .rest.reviews import routes as review_routes
from .shapes import Shapes
from .smarthttp import GIT_PATH, answer_git

API_ROOT = "/api/v3"
_API_VERSION = "2022-11-28"
# How a client finds out that this is neither Gitea nor Forgejo.
_PROBES = ("/api/v1/", "/api/forgejo/")


class Front(LoopbackServer):
    def __init__(self, hub: Hub, contract: Contract) -> None:
        super().__init__(self._respond)
        self._hub = hub
        self._contract = contract
        self.shapes = Shapes(self.origin, contract)
        self._logs = LogStore(contract)

    def stop(self) -> None:
        super().stop()
        self._logs.stop()

    def _respond(self, request: Request) -> Answer:
        try:
            with self._hub.lock:
                if request.path.startswith(f"{API_ROOT}/") or request.path == "/api/graphql":
                    return self._api(request)
                if git := GIT_PATH.fullmatch(request.path):
                    return answer_git(self._hub, request, git[1], git[2])
            if request.path.startswith(ATTACHMENT_PATHS):
                return answer_attachment(request)
            if not request.path.startswith((*_PROBES, "/avatars/")):
                self._contract.report(request, "no such route")
            return not_found().answer
        except Stop as stop:
            return stop.answer
        except Exception:  # The client is waiting, and the test should say why it failed.
            self._contract.report(request, f"the stand-in failed: {traceback.format_exc()}")
            return Answer(500)

    def _api(self, request: Request) -> Answer:
        self._check_headers(request)
        limits, caller = self._hub.limits, self._hub.access.caller(request)
        resource = ("graphql" if request.path == "/api/graphql"
                    else "search" if request.path.startswith(f"{API_ROOT}/search/") else "core")
        # Setting a test up does not count against its limits.
        counted = request.headers["User-Agent"] != USER_AGENT
        try:
            if counted:
                limits.admit(resource)
            answer = (answer_graphql(self._hub, self._contract, request, caller)
                      if resource == "graphql" else self._rest(request, caller))
            if counted and answer.status != 304:
                limits.spend()
        except Stop as stop:
            answer = stop.answer
        headers = [*answer.headers, *limits.headers(resource),
                   ("X-GitHub-Enterprise-Version", "3.19.0")]
        if caller.scopes is not None:
            headers.append(("X-OAuth-Scopes", ", ".join(caller.scopes)))
        return replace(answer, headers=headers)

    def _check_headers(self, request: Request) -> None:
        if not request.headers["User-Agent"]:
            self._contract.report(request, "no User-Agent")
            raise refusal(403, "Request forbidden by administrative rules.")
        if request.headers.get("X-GitHub-Api-Version", _API_VERSION) != _API_VERSION:
            self._contract.report(request, f"X-GitHub-Api-Version is not {_API_VERSION}")
            raise refusal(400, "Bad Request")

    def _rest(self, request: Request, caller: Caller) -> Answer:
        routed = self._contract.check_request(request, API_ROOT)
        if not routed.operation:
            raise not_found()
        if routed.problems:
            raise refusal(422, f"Invalid request: {'; '.join(routed.problems)}")
        if routed.operation not in ROUTES:
            self._contract.report(request, f"the stand-in does not serve {routed.operation}")
            raise refusal(501, "Not Implemented")
        if caller.app and routed.operation not in FOR_APPS:
            raise refusal(401, "Bad credentials")

        call = Call(self._hub, self.shapes, self._logs, request, caller, routed.parameters,
                    routed.body or {})
        try:
            answer = ROUTES[routed.operation](call)
        except Stop as stop:
            answer = stop.answer
        except Invalid as invalid:
            answer = _unprocessable(routed.operation, str(invalid))
        self._contract.check_reply(request, routed.operation, answer.status, answer.json)
        answer = replace(answer, headers=[*answer.headers, *call.headers])
        return _conditional(request, answer)


def _unprocessable(operation: str, reason: str) -> Answer:
    if operation in review_routes:
        return refusal(422, "Unprocessable Entity", errors=[reason]).answer
    return refusal(422, "Validation Failed", errors=[{"code": "custom", "message": reason}]).answer


def _conditional(request: Request, answer: Answer) -> Answer:
    """The tag covers one page's body, so a full page is unchanged when another is added."""
    if (request.method, answer.status) != ("GET", 200):
        return answer
    tag = f'"{hashlib.sha256(answer.body).hexdigest()}"'
    if request.headers.get("If-None-Match", "").removeprefix("W/") == tag:
        return Answer(304, [("ETag", tag)])
    return replace(answer, headers=[*answer.headers, ("ETag", f"W/{tag}")])
