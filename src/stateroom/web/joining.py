"""Getting a place at a table: by its code, or by a personal link."""

import re
from typing import Annotated
from urllib.parse import quote

from litestar import get, post
from litestar.exceptions import HTTPException, PermissionDeniedException
from litestar.params import FromPath, FromQuery
from msgspec import Meta, Struct

from stateroom.engine import MODERATOR, _
from stateroom.engine.actions import Malformed
from stateroom.engine.library import convert
from stateroom.tables.people import IssueLink, JoinTable
from stateroom.tables.tokens import digest, new_token
from stateroom.web.forms import posted
from stateroom.web.playing import join_page
from stateroom.web.replies import Reply, WebRequest, explain, go_to, page
from stateroom.web.visit import Visit

VISITOR = ""


class _Joining(Struct):
    token: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{43}\Z")]
    """The join page made it, so a double tap brings the same one twice and joins once."""
    name: str = ""
    seat: str | None = None


class _Linking(Struct):
    member: str
    seat: str | None = None


@get("/join")
async def find_table(request: WebRequest, code: FromQuery[str] = "") -> Reply:
    visit = await Visit.of(request, re.sub(r"\W", "", code))
    return go_to(request, visit.path())


@post("/t/{code:str}/join")
async def join(request: WebRequest, code: FromPath[str]) -> Reply:
    visit = await Visit.of(request, code)
    form = convert(await posted(request), _Joining)
    if visit.member:
        return go_to(request, visit.path())
    try:
        await visit.act(VISITOR, JoinTable(form.name, digest(form.token), form.seat), key=form.token)
    except (HTTPException, Malformed) as error:
        status, problem = explain(error)
        return join_page(request, visit, status, form.name, problem)
    return sign_in(request, visit, form.token)


@post("/t/{code:str}/link")
async def issue_link(request: WebRequest, code: FromPath[str]) -> Reply:
    visit = await Visit.of(request, code, "moderator")
    form, token = convert(await posted(request), _Linking), new_token()
    await visit.act(MODERATOR, IssueLink(form.member, digest(token), form.seat))
    link = f"{visit.site.url}/{visit.path('link')}?key={quote(token)}"
    name = visit.table.now.room.names.member(form.member)
    return page(request, "link", visit.look, visit=visit, name=name, link=link)


@get("/t/{code:str}/link")
async def use_link(request: WebRequest, code: FromPath[str], key: FromQuery[str] = "") -> Reply:
    visit = await Visit.of(request, code)
    who = visit.table.signed_in(digest(key))
    if not who:
        raise PermissionDeniedException(_("This link no longer works. Ask the moderator for a new one."))
    return sign_in(request, visit, key, "moderator" if who == MODERATOR else "player")


def sign_in(request: WebRequest, visit: Visit, token: str, screen: str = "player") -> Reply:
    return go_to(request, visit.path(screen), [visit.site.cookie("table", token, visit.path())])
