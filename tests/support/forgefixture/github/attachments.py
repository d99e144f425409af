"""Pictures in a private repository's posts, as a fine-grained token gets them."""

import re

from ..loopback import Answer, Request
from .call import Call, Routes
from .refusals import not_found

routes = Routes()

ATTACHMENT_PATHS = ("/user-attachments/assets/", "/private-user-images/")
_SIGNATURE = [("jwt", "signed"), ("v", "4")]


@routes.add("markdown/render")
def render(call: Call) -> Answer:
    """Renders only pictures, and signs them only in the context of a repository."""
    addresses = re.findall(r"!\[[^]]*\]\(<?([^>)]+)", call.body["text"])
    if call.body.get("mode") == "gfm" and "context" in call.body:
        call.hub.repo(call.body["context"], call.caller.member)
        query = "&amp;".join(map("=".join, _SIGNATURE))
        addresses = [f"{address.replace(*ATTACHMENT_PATHS)}?{query}" for address in addresses]
    html = "".join(f'<p><a href="{each}"><img src="{each}" alt=""></a></p>' for each in addresses)
    return Answer(200, [("Content-Type", "text/html;charset=utf-8")], html.encode())


def answer_attachment(request: Request) -> Answer:
    """A picture's bytes are its id."""
    if request.query != _SIGNATURE:
        return not_found().answer
    return Answer(200, [("Content-Type", "image/png")], request.path.rpartition("/")[2].encode())
