"""Litestar's CSRF check reads a form before any guard has run, so what is costly to read is refused first."""

from litestar._parsers import parse_url_encoded_form_data
from litestar.enums import RequestEncodingType, ScopeType
from litestar.exceptions import PermissionDeniedException
from litestar.exceptions.http_exceptions import RequestEntityTooLarge
from litestar.middleware.csrf import CSRFMiddleware
from litestar.types import Receive, Scope, Send

from stateroom.engine import Malformed, _
from stateroom.engine.limits import DISPATCH_BYTES, FORM_FIELDS, REQUEST_BYTES
from stateroom.web.guards.requests import is_signed_in, slow_guessing
from stateroom.web.replies import WebRequest
from stateroom.web.screens.visit import host_only


class Csrf(CSRFMiddleware):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == ScopeType.HTTP and not scope["route_handler"].opt.get("exclude_from_csrf"):
            await _check_cost(WebRequest(scope, receive))
            # Litestar would keep the last thousand forms that it has read, however large.
            parse_url_encoded_form_data.cache_clear()
        await super().__call__(scope, receive, send)

    def _decode_csrf_token(self, token: object) -> str | None:
        # Litestar's own raises on a token that is not ASCII text.
        return super()._decode_csrf_token(token) if isinstance(token, str) and token.isascii() else None


async def _check_cost(request: WebRequest) -> None:
    takes_files = request.route_handler.resolve_request_max_body_size() != REQUEST_BYTES
    if takes_files and not await is_signed_in(request, request.path_params.get("code", "")):
        await slow_guessing(request, request.route_handler)
        raise PermissionDeniedException(host_only())
    request.scope["state"].pop("owner", None)  # the key may be revoked while the body arrives
    if request.content_type[0] == RequestEncodingType.URL_ENCODED:
        if "transfer-encoding" in request.headers or (request.content_length or 0) > DISPATCH_BYTES:
            raise RequestEntityTooLarge
        if (await request.body()).count(b"&") >= FORM_FIELDS:
            raise Malformed(_("A form may have at most {most} fields.").format(most=FORM_FIELDS))
    elif request.content_type[0] == RequestEncodingType.MULTI_PART:
        try:
            await request.form()
        except (UnicodeError, LookupError):
            raise Malformed(_("The form’s text is not in the encoding that it names.")) from None
