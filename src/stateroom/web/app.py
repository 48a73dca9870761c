"""Puts the routes together."""

import hashlib
import mimetypes

from litestar import Litestar
from litestar.config.compression import CompressionConfig
from litestar.config.csrf import CSRFConfig
from litestar.datastructures import CacheControlHeader, State
from litestar.enums import RequestEncodingType, ScopeType
from litestar.exceptions import PermissionDeniedException
from litestar.exceptions.http_exceptions import RequestEntityTooLarge
from litestar.middleware import DefineMiddleware
from litestar.middleware.csrf import CSRFMiddleware
from litestar.static_files import create_static_files_router
from litestar.types import Receive, Scope, Send

from stateroom.engine.library import installed_games
from stateroom.engine.limits import DISPATCH_BYTES, REQUEST_BYTES
from stateroom.tables.caretaker import Caretaker
from stateroom.web import (
    api,
    audit,
    debrief,
    dispatches,
    exports,
    front,
    history,
    joining,
    playing,
    printing,
    replay,
)
from stateroom.web.language import in_readers_language
from stateroom.web.look import look_of
from stateroom.web.openapi import openapi
from stateroom.web.replies import WebRequest, show_error
from stateroom.web.site import COOKIE_SECONDS, Site, site_of
from stateroom.web.visit import host_only


class _Csrf(CSRFMiddleware):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """It reads the form before any guard has run, so what would be costly to read is refused first."""
        if scope["type"] == ScopeType.HTTP and (request := WebRequest(scope)).method == "POST":
            headers = request.headers
            if scope["path"] == "/import" and not await site_of(request).owner(request):
                raise PermissionDeniedException(host_only())
            is_long = "transfer-encoding" in headers or (request.content_length or 0) > DISPATCH_BYTES
            if is_long and request.content_type[0] == RequestEncodingType.URL_ENCODED:
                raise RequestEntityTooLarge
        await super().__call__(scope, receive, send)

    def _decode_csrf_token(self, token: object) -> str | None:
        # Litestar's own raises on a token that is not ASCII text.
        return super()._decode_csrf_token(token) if isinstance(token, str) and token.isascii() else None


def create_app(site: Site) -> Litestar:
    # Windows takes types from its registry, where .js is often plain text, which no browser runs as a module.
    mimetypes.add_type("text/javascript", ".js")
    folders = sorted({look_of(game).folder / "static" for game in ("", *installed_games())})
    contents = b"".join(file.read_bytes() for folder in folders for file in sorted(folder.glob("*.*")))
    static = f"static/{hashlib.sha256(contents).hexdigest()[:8]}"
    forever = CacheControlHeader(max_age=COOKIE_SECONDS, immutable=True)
    csrf = CSRFConfig(site.secret, site.cookie_name("csrf"), site.root, cookie_httponly=True)
    app = Litestar(
        route_handlers=[
            api.router,
            openapi,
            *front.for_everyone,
            front.for_owners,
            front.for_the_host,
            *debrief.routes,
            *dispatches.routes,
            *(replay.replay, audit.dice_page, exports.exports_page, exports.export_table),
            *(joining.find_table, joining.join, joining.issue_link, joining.use_link, joining.own_link),
            *(history.story, history.moments, history.picture_file, printing.print_kit),
            *(route for game in installed_games() for route in look_of(game).routes),
            *(playing.show_screen, playing.take_form, playing.push_parts),
            create_static_files_router(static, directories=[*folders], cache_control=forever),
        ],
        state=State({"site": site, "static": static}),
        exception_handlers={Exception: show_error, 500: show_error},
        middleware=[DefineMiddleware(_Csrf, config=csrf)],
        compression_config=CompressionConfig(
            "gzip", gzip_compress_level=4, exclude=["^/api/tables", r"\.(png|jpg)$"]
        ),
        request_max_body_size=REQUEST_BYTES,
        openapi_config=None,
        logging_config=None,
        lifespan=[Caretaker(site.hall).at_work],
    )
    # Outside the router, so that its errors are translated too.
    app.asgi_handler = in_readers_language(app.asgi_handler)
    return app
