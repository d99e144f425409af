"""The server, the user and apps."""

from ..access import App
from ..call import Call, Routes
from ..refusals import not_found, refusal
from ..shapes import Json, stamp

routes = Routes()

# These take an app's JWT and nothing else, and no other route takes one.
FOR_APPS = ("apps/get-authenticated", "apps/get-repo-installation",
            "apps/create-installation-access-token")
_PERMISSIONS = {"contents": "write", "issues": "write", "pull_requests": "write",
                "checks": "read", "statuses": "read", "metadata": "read"}


@routes.add("meta/get")
def meta(call: Call) -> Json:
    return {"verifiable_password_authentication": False, "installed_version": "3.19.0"}


@routes.add("users/get-authenticated")
def user(call: Call) -> Json:
    if call.user.type == "Bot":
        raise refusal(403, "Resource not accessible by integration")
    return call.shapes.user(call.user, "public-user")


@routes.add("apps/get-authenticated")
def app(call: Call) -> Json:
    app = _app(call)
    return call.shapes.filled("integration", id=app.id, slug=app.name, name=app.name,
                              permissions=_PERMISSIONS)


@routes.add("apps/get-repo-installation")
def installation(call: Call) -> Json:
    app, owner = _app(call), call.repo.owner
    tokens = f"{call.shapes.origin}/api/v3/app/installations/{app.installation}/access_tokens"
    return call.shapes.filled(
        "installation", id=app.installation, app_id=app.id, app_slug=app.name, target_id=owner.id,
        target_type=owner.type, access_tokens_url=tokens, permissions=_PERMISSIONS)


@routes.add("apps/create-installation-access-token", status=201)
def installation_token(call: Call) -> Json:
    app = _app(call)
    if call.parameters["installation_id"] != app.installation:
        raise not_found()
    token, expires = call.hub.access.installation_token(app)
    return {"token": token, "expires_at": stamp(expires), "permissions": _PERMISSIONS}


def _app(call: Call) -> App:
    if not call.caller.app:
        raise refusal(401, "A JSON web token could not be decoded")
    return call.caller.app
