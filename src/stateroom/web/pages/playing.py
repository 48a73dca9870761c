"""A table's live screens. Each has one address for its page, its forms and its socket."""

import time

import msgspec
from litestar import Response, get, post, websocket
from litestar.exceptions import HTTPException, NotFoundException, PermissionDeniedException
from litestar.params import FromPath

from stateroom.engine import _
from stateroom.engine.library import read_action
from stateroom.engine.limits import PINGS_A_SECOND
from stateroom.tables.actions.moderating import AnswerFor
from stateroom.tables.actions.vocabulary import vocabulary
from stateroom.tables.draft import TableAction
from stateroom.tables.pace import Pace
from stateroom.web.forms import posted
from stateroom.web.guards.guessing import address_of
from stateroom.web.pages.directing import direct_class
from stateroom.web.pages.joining import at_the_door
from stateroom.web.replies import Reply, WebRequest, go_to, is_scripted
from stateroom.web.screens.parts import Parts, changes
from stateroom.web.screens.sheets import show_sheet
from stateroom.web.screens.sockets import SIGNED_OUT, Feed, Socket
from stateroom.web.screens.visit import SCREENS, Visit, check_accepted
from stateroom.web.site import Connection

PATHS = ["/t/{code:str}", "/t/{code:str}/{screen:str}"]


@get(PATHS)
async def show_screen(request: WebRequest, code: FromPath[str]) -> Reply:
    visit = await _visit(request, code)
    if code != visit.table.code:  # the cookie belongs to the path in capitals
        return go_to(request, visit.address)
    moderates = visit.screen in ("moderator", "class")
    if moderates:
        visit.site.urls = visit.site.find_urls()
    if "sheet" in request.query_params and visit.is_welcome():
        return await show_sheet(request, visit, {})
    if "sheet" in request.query_params and visit.is_moderator and not visit.stands_in_for:
        return visit.go_to(f"moderator?{request.url.query}")
    if visit.is_welcome():
        step = sum(each.now.step for each in visit.tables) if moderates else None
        parts = {name: visit.with_own_links(html) for name, html in visit.parts().items()}
        return visit.page(visit.screen, step=step, parts=parts, now=time.time())
    if visit.stands_in_for:
        return visit.go_to("moderator")
    return at_the_door(visit)


@post(PATHS)
async def take_form(request: WebRequest, code: FromPath[str]) -> Reply:
    data = await posted(request)
    visit = await _visit(request, code)
    if not (visit.is_welcome() and visit.actor):
        raise PermissionDeniedException(_("You are no longer at this table. Reload the page."))
    shown, redraw = map((await request.form()).get, ("_step", "_redraw"))
    if redraw is not None and "sheet" in request.query_params:
        return await show_sheet(request, visit, data | {"change": str(redraw)})
    key = request.headers.get("idempotency-key") or (shown and f"{shown} {data}")
    if visit.screen == "class":
        check_accepted(await direct_class(visit.classroom, data, key))
    else:
        ask, member = str(data.pop("ask", "")) or None, str(data.pop("as", "")) or visit.stands_in_for
        action = read_action(data, vocabulary(type(visit.table.now.game)), strict=False)
        if member and not isinstance(action, TableAction):
            action = AnswerFor(member, msgspec.to_builtins(action))
        await visit.act(visit.actor, action, ask, key)
    if is_scripted(request):
        return Response(None, status_code=204)
    return go_to(request, visit.address)


@websocket(PATHS)
async def push_parts(socket: Socket, code: FromPath[str]) -> None:
    try:
        visit = await _visit(socket, code)
    except HTTPException:
        await socket.accept()
        await socket.close(SIGNED_OUT)
        return
    holder = visit.token_digest if visit.table.signed_in(visit.token_digest) else visit.owner
    with socket.app.state.sockets.held_by(holder or address_of(socket)):
        await socket.accept()
        await _Changes(socket, visit).follow()


class _Changes(Feed):
    def __init__(self, socket: Socket, visit: Visit) -> None:
        super().__init__(socket, visit.tables)
        self.is_prompt &= not visit.owner
        self._visit, self._shown = visit, Parts()
        self._is_pinged, self._pings = False, Pace(PINGS_A_SECOND, PINGS_A_SECOND)

    def is_welcome(self) -> bool:
        return self._visit.is_welcome()

    def news(self) -> bytes | None:
        parts = self._visit.parts()
        message = changes(self._shown, parts) | ({"now": time.time()} if self._is_pinged else {})
        self._shown, self._is_pinged = parts, False
        return msgspec.json.encode(message) if message else None

    async def hear(self, message: str) -> None:
        """A ping shows that the socket still works, and gets the time, and all that depends on it."""
        await self._pings.keep()
        self._is_pinged = True
        self.push()

    async def vouch(self) -> None:
        """A key can be revoked at any moment."""
        if (visit := self._visit).owner:
            visit.owner = await visit.site.owner_with(visit.site.read_cookie(self.socket, "host"))


async def _visit(connection: Connection, code: str) -> Visit:
    screen = connection.path_params.get("screen", "player")
    if screen not in SCREENS:
        raise NotFoundException
    return await Visit.of(connection, code, screen)
