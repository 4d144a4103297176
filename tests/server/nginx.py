"""A real nginx on loopback, in front of a server, with a login that can expire."""

import contextlib
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest

from tests.serving import free_port, wait_until

CONFIGURATION = """
daemon off;
master_process off;
pid pid;
events {}
http {
    log_format brief "$request_method $status $body_bytes_sent";
    access_log requests brief;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    server {
        listen 127.0.0.1:%(port)d;
        root .;
        default_type text/html;
        location / {
            if (-f $document_root/401) { return 401 '<a href="$uri">Log in</a>'; }
            if (-f $document_root/302) {
                return 302 http://127.0.0.1:%(login)d/?next=http://$http_host$uri;
            }
            if (-f $document_root/502) { return 502; }
            proxy_pass http://%(server)s;
            proxy_http_version 1.1;
            proxy_set_header Host $http_host;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $http_connection;
        }
    }
    server {
        listen 127.0.0.1:%(login)d;
        default_type text/html;
        return 200 '<a href="$arg_next">Log in</a>';
    }
}
"""


@dataclass
class Nginx:
    url: str
    folder: Path

    @contextlib.contextmanager
    def answering(self, status):
        """Answer every new request with 401, 502, or a 302 to a login at another origin."""
        (self.folder / str(status)).touch()
        yield
        (self.folder / str(status)).unlink()

    def requests(self):
        """The method, status and size of each finished request."""
        lines = (self.folder / "requests").read_text(encoding="utf-8").splitlines()
        return [(method, int(status), int(size)) for method, status, size in map(str.split, lines)]


@contextlib.contextmanager
def nginx(url, folder):
    program = shutil.which("nginx", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
    if program is None:
        pytest.skip("No nginx. Put it on PATH.")
    server = urlsplit(url)
    values = {"port": free_port(), "login": free_port(), "server": server.netloc}
    (folder / "nginx.conf").write_text(CONFIGURATION % values, encoding="utf-8")
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "errors"]) as process:
        try:
            wait_until(lambda: len(psutil.Process(process.pid).net_connections()) == 2, "nginx")
            yield Nginx(f"http://127.0.0.1:{values['port']}{server.path}", folder)
        finally:
            process.terminate()
