"""Puts the routes together."""

import hashlib
import mimetypes

from litestar import Litestar, Router, get
from litestar.config.compression import CompressionConfig
from litestar.config.csrf import CSRFConfig
from litestar.datastructures import CacheControlHeader, State
from litestar.middleware import DefineMiddleware
from litestar.static_files import create_static_files_router
from litestar.types import ControllerRouterHandler

from stateroom.engine.library import installed_games
from stateroom.engine.limits import REQUEST_BYTES
from stateroom.tables.hosting.caretaker import Caretaker
from stateroom.web.api import calls
from stateroom.web.api.openapi import openapi
from stateroom.web.guards.csrf import Csrf
from stateroom.web.guards.guessing import Guesses
from stateroom.web.guards.requests import GUARDS, owners_only, the_host_only
from stateroom.web.language import choose_language, in_readers_language
from stateroom.web.look import look_of
from stateroom.web.pages import (
    audit,
    debrief,
    dispatches,
    documents,
    exports,
    front,
    history,
    joining,
    notifying,
    opening,
    playing,
    printing,
    rehearsal,
    replay,
    teachers,
)
from stateroom.web.pages.games import add_games_pages
from stateroom.web.replies import WebRequest, show_error
from stateroom.web.screens.sockets import Sockets
from stateroom.web.site import COOKIE_SECONDS, Site, site_of

# Compressing is done on the event loop, where a large file would hold up every table.
UNCOMPRESSED = ["^/api/tables", "/export$", r"\.(png|jpg)$"]


@get("/healthz")
async def healthz(request: WebRequest) -> str:
    """A database that cannot be reached makes it 503."""
    await site_of(request).hall.store.last_steps([])
    return "ok"


def _pages() -> list[Router]:
    """A page that is not behind a guard here asks its `Visit` who is there."""
    for_owners: list[ControllerRouterHandler] = [
        *opening.routes,
        rehearsal.rehearsal,
        *documents.routes,
        exports.import_archive,
        replay.what_if,
        front.rename_table,
        front.delete_table,
    ]
    for_the_host = [joining.choose_address, *notifying.routes, *teachers.routes]
    pages: list[ControllerRouterHandler] = [
        *(healthz, front.front_page, front.rules, teachers.host_link, choose_language),
        *joining.routes,
        *(playing.show_screen, playing.take_form, playing.push_parts),
        *(history.story, history.moments, history.picture_file, printing.print_kit),
        *dispatches.routes,
        *debrief.routes,
        *(replay.replay, audit.dice_page, exports.exports_page, exports.export_table),
    ]
    return [
        Router("/", route_handlers=for_owners, guards=[*GUARDS, owners_only]),
        Router("/", route_handlers=for_the_host, guards=[*GUARDS, the_host_only]),
        Router("/", route_handlers=pages, guards=GUARDS),
    ]


def create_app(site: Site) -> Litestar:
    # Windows takes types from its registry, where .js is often plain text, which no browser runs as a module.
    mimetypes.add_type("text/javascript", ".js")
    folders = sorted({look_of(game).folder / "static" for game in ("", *installed_games())})
    contents = b"".join(file.read_bytes() for folder in folders for file in sorted(folder.glob("*.*")))
    static = f"static/{hashlib.sha256(contents).hexdigest()[:8]}"
    forever = CacheControlHeader(max_age=COOKIE_SECONDS, immutable=True)
    csrf = CSRFConfig(site.secret, site.cookie_name("csrf"), site.root, cookie_httponly=True)
    csrf.cookie_secure = site.url.startswith("https:")
    app = Litestar(
        route_handlers=[
            calls.router,
            openapi,
            *_pages(),
            create_static_files_router(static, directories=[*folders], cache_control=forever),
        ],
        state=State({"site": site, "static": static, "guesses": Guesses(), "sockets": Sockets()}),
        exception_handlers={Exception: show_error, 500: show_error},
        middleware=[DefineMiddleware(Csrf, config=csrf)],
        compression_config=CompressionConfig("gzip", gzip_compress_level=4, exclude=UNCOMPRESSED),
        request_max_body_size=REQUEST_BYTES,
        openapi_config=None,
        logging_config=None,
        lifespan=[Caretaker(site.hall).at_work],
    )
    add_games_pages(app)
    # Outside the router, so that its errors are translated too.
    app.asgi_handler = in_readers_language(app.asgi_handler, site)
    return app
