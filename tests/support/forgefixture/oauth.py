"""Tokens that the server checks quickly.

Gitea 1.25 hashes a personal token 10,000 times for every request, which costs more than most
answers. An OAuth token goes in the same header and has the same rights, but is only signed.
"""

from urllib.parse import parse_qs, urlencode, urlsplit

from .browser import Browser
from .client import Account, Client
from .failure import FixtureError

# Never visited: the code is read from the redirect itself.
_CALLBACK = "http://127.0.0.1/granted"
# A public client must present one. Nothing here is secret.
_VERIFIER = "forgefixture" * 4


class Application:
    def __init__(self, client: Client, owner: Account) -> None:
        self._client = client
        registered = client.call(owner, "POST", "/user/applications/oauth2", {
            "name": "forgefixture", "redirect_uris": [_CALLBACK], "confidential_client": False})
        self._identity = {"client_id": registered["client_id"], "redirect_uri": _CALLBACK}

    def token_for(self, browser: Browser) -> str:
        """With every right of the user who is signed in there."""
        callback = browser.authorize(**self._identity, code_challenge=_VERIFIER,
                                     code_challenge_method="plain")
        codes = parse_qs(urlsplit(callback).query).get("code")
        if not codes:
            raise FixtureError(f"the server granted nothing: {callback}")
        request = {**self._identity, "grant_type": "authorization_code", "code": codes[0],
                   "code_verifier": _VERIFIER}
        reply = self._client.send("POST", "/login/oauth/access_token", urlencode(request).encode())
        return str(reply.checked().json["access_token"])
