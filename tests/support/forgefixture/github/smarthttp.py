"""git over HTTP, served by `git http-backend`."""

import re
import subprocess

from ..loopback import Answer, Request, Stop
from .hub import Hub

GIT_PATH = re.compile(r"/([^/]+/[^/]+?)(?:\.git)?/(info/refs|git-upload-pack|git-receive-pack)")
_CHALLENGE = Answer(401, [("WWW-Authenticate", 'Basic realm="GitHub"')])


def answer_git(hub: Hub, request: Request, full_name: str, service: str) -> Answer:
    pushing = "git-receive-pack" in request.target
    authorization = request.headers.get("Authorization", "")
    # Unlike the API, git takes a token only as a password.
    if authorization and not authorization.lower().startswith("basic "):
        return _CHALLENGE
    try:
        caller = hub.access.caller(request)
    except Stop:
        return _CHALLENGE
    known = hub.repos.get(full_name.lower())
    if not caller.user and (pushing or not known or known.private):
        return _CHALLENGE
    repo = hub.repo(full_name, caller.member)
    if pushing and not repo.may_write(caller.member):
        return Answer(403)

    variables = {
        "GIT_PROJECT_ROOT": str(repo.git.folder), "GIT_HTTP_EXPORT_ALL": "1",
        "PATH_INFO": f"/{service}", "QUERY_STRING": request.target.partition("?")[2],
        "REQUEST_METHOD": request.method, "REMOTE_USER": caller.user.login if caller.user else "",
        "CONTENT_TYPE": request.headers.get("Content-Type", ""),
        "CONTENT_LENGTH": str(len(request.body)),
        "HTTP_CONTENT_ENCODING": request.headers.get("Content-Encoding", ""),
        "GIT_PROTOCOL": request.headers.get("Git-Protocol", "")}
    output = subprocess.run(["git", "http-backend"], input=request.body, stdout=subprocess.PIPE,
                            env=repo.git.environment | variables).stdout
    if service == "git-receive-pack" and caller.user:
        hub.follow_branches(repo, caller.user)

    head, _, body = output.partition(b"\r\n\r\n")
    headers = dict(re.findall(r"([\w-]+): ([^\r]*)", head.decode()))
    status = int(headers.pop("Status", "200").split()[0])
    return Answer(status, list(headers.items()), body)
