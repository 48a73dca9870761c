"""`stateroom serve`."""

import asyncio
import errno
import gc
import os
import re
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from functools import partial
from ipaddress import ip_network
from urllib.parse import quote, urlsplit

import uvicorn

from stateroom.cli.database import database_url
from stateroom.cli.logs import log_as_json
from stateroom.engine import Malformed, _
from stateroom.engine.limits import MOST_SOCKETS, REQUEST_BYTES
from stateroom.store import Store, StoreError
from stateroom.tables.tokens import HOST
from stateroom.web.addresses import network_addresses
from stateroom.web.app import create_app
from stateroom.web.screens.protocol import BoundedHttp, Line
from stateroom.web.site import Site

EVERYWHERE = ("0.0.0.0", "::", "")
OPEN_FILES = 10_240 if sys.platform == "darwin" else 2 * MOST_SOCKETS
# Longer than an action waits for a locked database, and shorter than Docker waits for a container.
SECONDS_TO_STOP = 8


def run_server(
    host: str, port: int, db: str | None, public_url: str | None, proxy: str | None, open_browser: bool
) -> None:
    log_as_json()
    if public_url and not _is_web_address(public_url):
        raise Malformed(_("The public address must look like https://example.org or http://name:8000/path."))
    if proxy and not _are_networks(proxy):
        raise Malformed(_("The proxy must be an IP address or a network, such as 127.0.0.1 or 10.0.0.0/8."))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _allow_many_sockets()
    with (
        suppress(KeyboardInterrupt),
        _listen(host, port) as listener,
        closing(Store(database_url(db))) as store,
        store.database.serving(),
    ):
        port = listener.getsockname()[1]
        find_urls = partial(_player_urls, host, port, public_url)
        try:
            site = asyncio.run(Site.open(store, find_urls, os.environ.get("STATEROOM_HOST_KEY")))
            asyncio.run(store.newest_tables(HOST, 0, 1))  # a damaged file should fail here, and plainly
        except StoreError as error:
            raise store.database.cannot_open(error) from None
        config = uvicorn.Config(
            create_app(site),
            # Windows' default loop stops listening for good when one phone drops out as it connects.
            loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
            log_config=None,
            access_log=False,  # links carry tokens
            proxy_headers=bool(proxy),
            forwarded_allow_ips=proxy,
            http=BoundedHttp,
            server_header=False,
            ws=Line,
            ws_max_size=REQUEST_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=SECONDS_TO_STOP,
        )
        home = site.url if public_url or host not in EVERYWHERE else f"http://127.0.0.1:{port}"
        link = f"{home}/host?key={quote(site.host_key, safe='')}"
        print(_("Stateroom is running. Keep this window open; Ctrl-C stops it."))
        # Output that nobody is reading may be a log, and whoever has fixed the key knows it.
        is_known = os.environ.get("STATEROOM_HOST_KEY") and not sys.stdout.isatty()
        shown = f"{home}/host?key=STATEROOM_HOST_KEY" if is_known else link
        print(_("  Your link, as the host: {link}").format(link=shown))
        print(_("  Players go to: {url}").format(url=site.url), flush=True)
        if open_browser and _has_display():
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        config.load()
        gc.freeze()  # or each full collection would walk every imported library, and stall all tables
        gc.enable()
        sys.setswitchinterval(0.0003)  # the longest that any one thread keeps a move or its commit waiting
        uvicorn.Server(config).run([listener])


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return bool(parts.hostname and parts.port != 0 and re.fullmatch(r"(?a)https?://[\w.:/~%\[\]-]+", url))
    except ValueError:
        return False


def _are_networks(addresses: str) -> bool:
    """Uvicorn would take a name or a slip for an address that never comes, and say nothing."""
    try:
        return all(ip_network(address.strip()) for address in addresses.split(","))
    except ValueError:
        return False


def _allow_many_sockets() -> None:
    """macOS starts a program with 256 open files, and each phone may hold seven."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, OPEN_FILES)), hard))


def _listen(host: str, port: int) -> socket.socket:
    try:
        if host in EVERYWHERE:
            # Windows and macOS would let another program keep this address, which the host's link uses.
            socket.create_server(("127.0.0.1", port)).close()
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, TypeError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = _(
                "Port {port} is in use. Is Stateroom already running? If not, add: serve --port {other}"
            )
            raise Malformed(message.format(port=port, other=port % 65535 + 1)) from None
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        message = _("Cannot listen on {host}, port {port}: {cause}")
        raise Malformed(message.format(host=host, port=port, cause=cause)) from None
    # Connections inherit it. Without uvloop nothing else sets it, and small pushes would be held back.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _player_urls(host: str, port: int, public_url: str | None) -> list[str]:
    if public_url:
        return [public_url.rstrip("/")]
    hosts = (network_addresses() or ["127.0.0.1"]) if host in EVERYWHERE else [host]
    return [f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}" for name in hosts]


def _has_display() -> bool:
    # Without one, `webbrowser` would start a text browser on top of the link.
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
