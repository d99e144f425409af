"""Checks each request against Forgejo's API and passes it on to Gitea, translated if need be."""

import json
import threading
import traceback
from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urlsplit

from ..contract import Contract
from ..forge import Forge
from ..loopback import Answer, LoopbackServer, Request, Stop, forward
from .call import Call, refusal
from .reviews import Reviews

# 15 is as a distribution builds it.
_VERSIONS = {15: "15.0.9", 16: "16.0.7+gitea-1.22.0"}


class Layer(LoopbackServer):
    def __init__(self, gitea: Forge, contract: Contract, version: int) -> None:
        super().__init__(self._respond)
        self._upstream = gitea.server.url
        self._prefix = urlsplit(self._upstream).path
        self._contract = contract
        self._version = _VERSIONS[version]
        self.url = self.origin + self._prefix
        self.lock = threading.RLock()  # held while `reviews` is used
        self.reviews = reviews = Reviews(gitea, version)
        self._translations: dict[str, Callable[[Call], Answer]] = {
            "getVersion": self._tell_version,
            "issueDeleteComment": reviews.delete_as_issue_comment,
            "issueRemoveLabel": _remove_label,
            "repoCompareDiff": _compare,
            "repoCreatePullReview": reviews.create,
            "repoCreatePullReviewComment": reviews.reply,
            "repoDeletePullReviewComment": reviews.delete,
            "repoGetPullReviewComment": reviews.comment,
            "repoGetPullReviewComments": reviews.comments,
            "repoGetRepoPermissions": _permission,
            "repoResolvePullReviewComment": reviews.resolve,
            "repoUnresolvePullReviewComment": reviews.resolve,
        }

    def _respond(self, request: Request) -> Answer:
        try:
            return self._route(request)
        except Exception:  # The client is waiting, and the test should say why it failed.
            self._contract.report(request, f"the stand-in failed: {traceback.format_exc()}")
            return Answer(500)

    def _route(self, request: Request) -> Answer:
        path = request.path.removeprefix(self._prefix)
        if path == "/swagger.v1.json":
            return Answer.of(200, {
                "swagger": "2.0", "info": {"title": "Forgejo API", "version": self._version},
                "basePath": f"{self._prefix}/api/v1", "paths": self._contract.ask("routes")})
        if path == "/api/forgejo/v1/version":
            return self._api(replace(request, target=f"{self._prefix}/api/v1/version"))
        if path.startswith("/api/v1/"):
            return self._api(request)
        return forward(request, self._upstream, self.origin)

    def _api(self, request: Request) -> Answer:
        api_root = f"{self._prefix}/api/v1"
        routed = self._contract.check_request(request, api_root)
        if not routed.operation:
            return Answer(404 if request.method == "GET" else 405)
        call = Call(request, routed.parameters, routed.body or {}, self._upstream, self.origin,
                    api_root)
        try:
            if translation := self._translations.get(routed.operation):
                with self.lock:
                    answer = translation(call)
            else:
                answer = call.forward()
        except Stop as stop:
            answer = stop.answer
        body = self._contract.check_reply(request, routed.operation, answer.status, answer.json)
        if body is None:
            return answer
        return replace(answer, body=json.dumps(body, ensure_ascii=False).encode())

    def _tell_version(self, call: Call) -> Answer:
        call.ask("GET", "/version")
        return Answer.of(200, {"version": self._version})


def _remove_label(call: Call) -> Answer:
    """Takes a name too, but only that of one of the repository's own labels."""
    key = call.parameters["identifier"]
    if not key.isdigit():
        key = next((label["id"] for label in call.get("/labels") if label["name"] == key), None)
    if key is None:
        raise refusal(422, "label does not exist")
    return call.ask("DELETE", f"/repos/{call.repo}/issues/{call.parameters['index']}/labels/{key}")


def _compare(call: Call) -> Answer:
    answer = call.forward()
    if answer.status != 200:
        return answer
    files = [file for commit in answer.json["commits"] for file in commit["files"] or []]
    return Answer.of(200, {**answer.json, "files": files})


def _permission(call: Call) -> Answer:
    """Forgejo may fail to see that users ask about themselves, so this never does."""
    if not call.get("")["permissions"]["admin"]:
        raise refusal(403, "only administrators can query permissions")
    return call.forward()
