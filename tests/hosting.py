"""Stateroom behind a real nginx, both set up as the manual says, but on loopback and in a folder."""

import re
import shlex
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.server import Server, free_port
from tests.server_side.clients import until

MANUAL = Path(__file__).parents[1] / "docs/server.md"
NGINX = shutil.which("nginx") or "/usr/sbin/nginx"
BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def from_the_manual(language, replacements):
    (text,) = re.findall(rf"```{language}\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


@contextmanager
def hosted(folder, name, refuses_upgrades):
    """Yields the server, whose `public_url` is nginx's."""
    server, port = Server(folder, env={"STATEROOM_HOST_KEY": "the-hosts-own-key"}), free_port()
    server.public_url = f"https://{name}:{port}/games"
    unit = from_the_manual("ini", {"8000": server.port, "https://example.org/games": server.public_url})
    server.command += shlex.split(re.search(r"ExecStart=\S+ serve (.*)", unit)[1])
    refusal = "if ($http_upgrade) { return 403; }" if refuses_upgrades else ""
    site = from_the_manual(
        "nginx",
        {
            "127.0.0.1:8000": f"127.0.0.1:{server.port}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/letsencrypt/live/example.org": folder,
            "/var/log/nginx": folder,
            "example.org": name,
            "proxy_pass": f"{refusal} proxy_pass",
        },
    )
    assert re.findall(r"listen ([^:\s]+)", site) == ["127.0.0.1"]
    _sign_a_certificate(folder, name)
    with server, _nginx(folder, site, port):
        yield server


def _sign_a_certificate(folder, name):
    request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    subprocess.run([*request.split(), "-subj", f"/CN={name}"], cwd=folder, check=True, capture_output=True)


@contextmanager
def _nginx(folder, site, port):
    def is_listening():
        assert nginx.poll() is None, "nginx has refused the manual's configuration."
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    buffers = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in BUFFERS)
    main = f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {buffers}\n{site}}}")
    with subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]) as nginx:
        try:
            until(is_listening)
            yield
        finally:
            nginx.kill()
