"""Whole pages, redirects and errors, with the headers that every one of them needs."""

import logging
import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from litestar import MediaType, Request, Response
from litestar.datastructures import Cookie
from litestar.exceptions import HTTPException, ValidationException
from litestar.utils.scope.state import ScopeState
from markupsafe import escape

from stateroom.engine import Malformed, _
from stateroom.engine.languages import language_tag
from stateroom.engine.plugins import Broken
from stateroom.store import StoreError, Unconfirmed
from stateroom.tables.actions.mishaps import GameFault
from stateroom.web.look import Look, look_of
from stateroom.web.site import Connection, site_of

WebRequest = Request[Any, Any, Any]
Reply = Response[Any]

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
# A part is drawn once for many people, so its forms get the reader's token only as the page is sent.
CSRF_FIELD = '<input type="hidden" name="_csrf_token"'
# One that does not say whose sheet it is.
SHEET_LINK = re.compile(r'href="(t/\w+)(\?sheet=(?![^"]*&amp;as=)[^"]*)"')

log = logging.getLogger(__name__)


def reply(
    body: str | bytes, media_type: str = MediaType.HTML, status: int = 200, saved_as: str = ""
) -> Reply:
    file = {"Content-Disposition": f'attachment; filename="{saved_as}"'} if saved_as else {}
    return Response(body, media_type=media_type, status_code=status, headers=HEADERS | file)


def page(
    request: Connection,
    template: str,
    look: Look | None = None,
    status: int = 200,
    step: int | None = None,
    **context: Any,
) -> Reply:
    """A moderator's page gives its `step`, so that even a form that answers no question acts only once."""
    token = ScopeState.from_scope(request.scope).csrf_token
    csrf = token if isinstance(token, str) else ""
    context |= {"root": site_of(request).root, "static": request.app.state.static, "csrf": csrf}
    context["can_reload"] = request.scope.get("method") == "GET"
    html = (look or look_of()).render(f"pages/{template}.html", language=language_tag(), **context)
    stamp = "" if step is None else f'<input type="hidden" name="_step" value="{step}">'
    html = html.replace(CSRF_FIELD, f'{stamp}{CSRF_FIELD} value="{escape(csrf)}"')
    return reply(html, status=status)


def preview(request: WebRequest, part: str, look: Look, **context: Any) -> Reply:
    """What a form would come to: a part for `previews.js` to show beside it, or else a page of that part."""
    if not is_scripted(request):
        return page(request, "preview", look, part=f"parts/{part}.html", **context)
    return reply(look.render(f"parts/{part}.html", **context))


def acting_for(member: str, html: str) -> str:
    """Makes its forms answer for that member, wherever the moderator posts them, and its sheets theirs."""
    field = f'<input type="hidden" name="as" value="{escape(member)}">'
    return sheets_of(member, html).replace(CSRF_FIELD, field + CSRF_FIELD)


def sheets_of(member: str, html: str) -> str:
    return SHEET_LINK.sub(rf'href="\1\2&amp;as={quote(member)}"', str(html))


def go_to(request: Connection, path: str, cookies: Sequence[Cookie] = ()) -> Reply:
    headers = HEADERS | {"Location": site_of(request).root + path}
    return Response(b"", media_type=MediaType.TEXT, status_code=303, headers=headers, cookies=cookies)


def is_scripted(request: WebRequest) -> bool:
    """Our script posted the form, and will show the reason itself."""
    return "x-csrftoken" in request.headers


def explain(error: Exception) -> tuple[int, str]:
    """The status and the reason for any failure. Nothing that is logged here holds a token."""
    match error:
        case Broken():  # its cause may name the host's files
            return 422, _("This game is installed, but could not be loaded. The host’s front page says why.")
        case Malformed():
            return 422, str(error)
        case HTTPException(status_code=403) if "CSRF" in error.detail:
            return 403, _("This form has expired, or cookies are off. Reload the page and try again.")
        case HTTPException(detail="Not Found" | "Method Not Allowed"):
            return error.status_code, _("There is no such page.")
        case ValidationException(extra=[{"key": name}, *_others]):
            return 422, _("The value of “{field}” cannot be used.").format(field=name)
        case HTTPException(status_code=400) | HTTPException(detail="client disconnected prematurely"):
            return 422, error.detail
        case HTTPException(status_code=status) if status < 500:
            return status, error.detail
        case GameFault():
            return 500, _(
                "The game’s rules failed on that, and nothing has changed. The moderator has been told."
            )
        case Unconfirmed():
            log.error("The database failed", exc_info=error)
            return 503, _(
                "The server lost its database as it saved that. See whether it happened, or try again."
            )
        case StoreError():
            log.error("The database failed", exc_info=error)
            return 503, _("The server could not save that, and nothing has changed. Try again.")
    log.error("A request failed", exc_info=error)
    return 500, _("Something went wrong on the server, and nothing has changed.")


def show_error(request: WebRequest, error: Exception) -> Reply:
    status, reason = explain(error)
    if status == 413:
        most = request.route_handler.resolve_request_max_body_size() or 0
        size = (
            _("{count} MB").format(count=most >> 20)
            if most >> 20
            else _("{count} kB").format(count=most >> 10)
        )
        reason = _("That is too large. The limit is {size}.").format(size=size)
    headers = HEADERS | (error.headers or {} if isinstance(error, HTTPException) else {})
    if request.scope["path"].startswith("/api") or is_scripted(request):
        return Response({"reason": reason}, status_code=status, headers=headers)
    back = request.headers.get("referer", "") if request.method == "POST" else ""
    return page(request, "error", status=status, reason=reason, back=back if back.startswith("http") else "")
