"""`stateroom serve`."""

import asyncio
import errno
import logging
import os
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from functools import partial
from urllib.parse import quote, urlsplit

import platformdirs
import uvicorn

from stateroom.engine import _
from stateroom.engine.actions import Malformed
from stateroom.engine.limits import REQUEST_BYTES
from stateroom.store import Store
from stateroom.web.addresses import network_addresses
from stateroom.web.app import create_app
from stateroom.web.site import Site

EVERYWHERE = ("0.0.0.0", "::")


def run_server(host: str, port: int, db: str | None, public_url: str | None, open_browser: bool) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    if public_url and (
        urlsplit(public_url).scheme not in ("http", "https") or not urlsplit(public_url).netloc
    ):
        raise Malformed(_("The public address must begin with http:// or https://."))
    default_db = platformdirs.user_data_path("stateroom", appauthor=False) / "stateroom.db"
    with _listen(host, port) as listener, closing(Store(db or f"sqlite:///{default_db}")) as store:
        port = listener.getsockname()[1]
        find_urls = partial(_player_urls, host, port, public_url)
        site = asyncio.run(Site.open(store, find_urls, os.environ.get("STATEROOM_HOST_KEY")))
        config = uvicorn.Config(
            create_app(site),
            log_config=None,
            access_log=False,  # links carry tokens
            proxy_headers=False,
            server_header=False,
            ws="websockets-sansio",
            ws_max_size=REQUEST_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=3,
        )
        home = site.url if public_url or host not in EVERYWHERE else f"http://127.0.0.1:{port}"
        link = f"{home}/host?key={quote(site.host_key, safe='')}"
        print(_("Stateroom is running. Keep this window open; Ctrl-C stops it."))
        print(_("  Your link, as the host: {link}").format(link=link))
        print(_("  Players go to: {url}").format(url=site.url), flush=True)
        if open_browser and _has_display():
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _(
                "Port {port} is in use. Is Stateroom already running? If not, add: serve --port {other}"
            )
            raise Malformed(message.format(port=port, other=port % 65535 + 1)) from None
        raise Malformed(
            _("Cannot listen on {host}: {cause}").format(host=host, cause=error.strerror)
        ) from None


def _player_urls(host: str, port: int, public_url: str | None) -> list[str]:
    if public_url:
        return [public_url.rstrip("/")]
    hosts = (
        (network_addresses() or ["127.0.0.1"])
        if host in EVERYWHERE
        else [f"[{host}]" if ":" in host else host]
    )
    return [f"http://{name}:{port}" for name in hosts]


def _has_display() -> bool:
    # Without one, `webbrowser` would start a text browser on top of the link.
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
