"""A real nginx on loopback, with its configuration and all its files in one folder."""

import contextlib
import os
import shutil
import socket
import subprocess

from forgefixture.binary import dev_cache
from forgefixture.failure import wait_until

_CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path temporary;
    proxy_temp_path temporary;
    fastcgi_temp_path temporary;
    scgi_temp_path temporary;
    uwsgi_temp_path temporary;
    server {{
        listen 127.0.0.1:{port} ssl http2;
        ssl_certificate server.pem;
        ssl_certificate_key server.key;
        keepalive_requests {requests};
        location / {{ proxy_pass {upstream}; proxy_buffering off; }}
    }}
}}
"""


@contextlib.contextmanager
def nginx(folder, upstream, requests):
    """Offers HTTP/2 with `server.pem`, and retires each connection after so many `requests`."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "nginx.conf").write_text(
        _CONFIGURATION.format(port=port, upstream=upstream, requests=requests))
    folders = os.pathsep.join([f"{dev_cache()}/nginx/usr/sbin", os.environ["PATH"], "/usr/sbin"])
    program = shutil.which("nginx", path=folders)
    assert program, "nginx is not installed"
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "nginx.log"]) as server:
        try:
            wait_until((folder / "nginx.pid").exists, "nginx to listen")
            yield f"https://127.0.0.1:{port}"
        finally:
            server.terminate()
