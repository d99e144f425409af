"""A proxy before the server that a test can make answer in its place."""

from dataclasses import replace

from forgefixture.loopback import Answer, LoopbackServer, forward

from .world import gitea

WEB_PAGE = Answer(200, [("Content-Type", "text/html")], b"<html>Log in to go on</html>")


class Front(LoopbackServer):
    """Stands before the server as `url`, in TLS if it has a `context`. `meddle` may answer."""

    def __init__(self, context=None, url=None):
        self._context = context
        self.heard = []
        self.meddle = lambda request: None
        super().__init__(self._relay)
        self.url = url or (self.origin.replace("http:", "https:") if context else self.origin)

    def get_request(self):
        connection, address = super().get_request()
        if self._context:
            connection = self._context.wrap_socket(connection, server_side=True)
        return connection, address

    def pass_on(self, request):
        return forward(request, gitea().url, self.url)

    def answer_once(self, part_of_path, answer):
        left = [answer]
        self.meddle = lambda request: left.pop() if left and part_of_path in request.path else None

    def _relay(self, request):
        # A client that takes us for a proxy sends the whole address.
        request = replace(request, target=request.target.removeprefix(self.url))
        self.heard.append(request)
        return self.meddle(request) or self.pass_on(request)
