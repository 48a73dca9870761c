"""Getting a place at a table: by its code, or by a personal link. A class's door is its first table's."""

import re
from collections import Counter
from typing import Annotated
from urllib.parse import quote

from litestar import get, post
from litestar.exceptions import HTTPException, NotFoundException, PermissionDeniedException
from litestar.params import FromQuery
from msgspec import Meta, Struct

from stateroom.engine import MODERATOR, Malformed, _
from stateroom.tables.actions.admission import JoinTable
from stateroom.tables.actions.people import HandToNewcomer, IssueLink, NameDeputy
from stateroom.tables.hosting.classroom import Classroom, Place
from stateroom.tables.table import Table
from stateroom.tables.tokens import digest, new_token
from stateroom.web.forms import posted_as, posted_text
from stateroom.web.replies import Reply, WebRequest, explain, go_to, page
from stateroom.web.screens.visit import AT_THE_DESK, AT_THE_TABLE, Visit, Visiting, check_accepted

NAMES_AT_THE_DOOR = 60


class _Joining(Struct):
    token: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{43}\Z")]
    """The join page made it, so a double tap brings the same one twice and joins once."""
    name: str = ""
    seat: str | None = None
    place: str = ""


class _Linking(Struct):
    member: str
    seat: str | None = None
    name: str | None = None


def at_the_door(visit: Visit) -> Reply:
    """For someone who has no place at this table."""
    door, own = visit.classroom.tables[0], visit.classroom.table_of(visit.token_digest)
    if own and own is not visit.table:
        return sign_in(visit, visit.token, own)
    return _join_page(visit) if door is visit.table else go_to(visit.connection, visit.path(table=door))


def _join_page(visit: Visit, status: int = 200, name: str = "", problem: str = "") -> Reply:
    classroom, query = visit.classroom, visit.connection.query_params
    knocked_at, sought = classroom.knocked_at(visit.token_digest), query.get("find", "")
    is_crowd = classroom.size > NAMES_AT_THE_DOOR
    # Of a crowd, nobody is listed until a name is sought, or joining would take the square of its size.
    places = [] if is_crowd and not sought else classroom.places(sought)[:NAMES_AT_THE_DOOR]
    knock = knocked_at.now.room.knocks[visit.token_digest] if knocked_at else None
    return visit.page(
        "join",
        status=status,
        token=new_token(),
        name=name,
        problem=problem,
        knock=None if problem or "again" in query else knock,
        was_signed_out=bool(visit.token) and not (knock or classroom.table_of(visit.token_digest)),
        is_open=any(not (table.now.room.locked or table.now.game.outcome) for table in classroom.tables)
        and not visit.table.now.room.settings.no_devices,
        places=places,
        sought=sought if is_crowd and classroom.expected else None,
        on_card=_on_card(classroom, query.get("place"), query.get("name")),
        namesakes=Counter(place.name for place in places),
    )


def _on_card(classroom: Classroom, place_id: str | None, name: str | None) -> Place | None:
    """A join card has the name too, since its place changes if the person is moved."""
    places = classroom.places() if place_id else []
    by_id = [place for place in places if place.id == place_id]
    return next(iter(by_id or (place for place in places if place.name[:40] == name)), None)


@get("/join")
async def find_table(request: WebRequest, code: FromQuery[str] = "") -> Reply:
    try:
        visit = await Visit.of(request, re.sub(r"\W", "", code))
    except NotFoundException as error:
        return page(request, "code", status=404, problem=error.detail, code=code)
    return visit.go_to("player")


@post("/t/{code:str}/join", dependencies=AT_THE_TABLE)
async def join(request: WebRequest, visit: Visiting) -> Reply:
    classroom, form = visit.classroom, await posted_as(request, _Joining)
    if visit.member or classroom.table_of(visit.token_digest) not in (None, visit.table):
        return visit.go_to("player")
    token = visit.token if classroom.knocked_at(visit.token_digest) else form.token
    table_code, _colon, member = form.place.partition(":")
    seat = None if visit.table.now.room.in_class else form.seat
    try:
        joining = JoinTable(form.name, digest(token), seat, member or None)
        check_accepted(await classroom.join(joining, classroom.table(table_code) if member else None))
    except (HTTPException, Malformed) as error:
        status, problem = explain(error)
        return _join_page(visit, status, form.name, problem)
    return sign_in(visit, token, classroom.table_of(digest(token)) or visit.table)


@post("/t/{code:str}/address", dependencies=AT_THE_TABLE)
async def choose_address(request: WebRequest, visit: Visiting) -> Reply:
    await visit.site.choose_url(await posted_text(request, "text"))
    for table in visit.classroom.tables:
        table.notify()
    return go_to(request, visit.home)


@post("/t/{code:str}/guide", dependencies=AT_THE_TABLE)
async def dismiss_guide(request: WebRequest, visit: Visiting) -> Reply:
    return go_to(request, visit.path(), [visit.site.cookie("guide", "read", visit.path())])


@post("/t/{code:str}/link", dependencies=AT_THE_DESK)
async def issue_link(request: WebRequest, visit: Visiting) -> Reply:
    """For a member, for a newcomer in their place or, in the moderator's, for a deputy."""
    form, token, room = await posted_as(request, _Linking), new_token(), visit.table.now.room
    if form.member == MODERATOR and visit.token_digest in room.deputies and not visit.is_owner:
        raise PermissionDeniedException(_("A deputy cannot give out the moderator’s powers."))
    if form.name is None:
        await visit.act(MODERATOR, IssueLink(form.member, digest(token), form.seat))
    elif form.member == MODERATOR:
        await visit.act(MODERATOR, NameDeputy(form.name, digest(token)))
    else:
        await visit.act(MODERATOR, HandToNewcomer(form.member, form.name, digest(token)))
    return _link_page(visit, token, "place", form.name or room.names.member(form.member))


@get("/t/{code:str}/me", dependencies=AT_THE_TABLE)
async def own_link(visit: Visiting) -> Reply:
    if not visit.member or visit.stands_in_for:
        return visit.go_to("player")
    return _link_page(visit, visit.token, kind="own")


def _link_page(visit: Visit, token: str, kind: str, name: str = "") -> Reply:
    link = f"{visit.site.url}/{visit.path('link')}?key={quote(token)}"
    return page(visit.connection, "link", visit.look, kind=kind, name=name, link=link, back=visit.back)


@get("/t/{code:str}/link", dependencies=AT_THE_TABLE)
async def use_link(visit: Visiting, key: FromQuery[str] = "") -> Reply:
    table = visit.classroom.table_of(digest(key))
    if not table:
        raise PermissionDeniedException(_("This link no longer works. Ask the moderator for a new one."))
    return sign_in(visit, key, table)


def sign_in(visit: Visit, token: str, table: Table) -> Reply:
    """At that table and at the class's door, which can then find someone who has been moved."""
    site, who, knock = visit.site, table.signed_in(digest(token)), table.now.room.knocks.get(digest(token))
    # The door would send a table's moderator to a seat, and having none they would be sent back.
    door = table if who == MODERATOR else visit.classroom.tables[0]
    cookies = [site.cookie("table", token, f"t/{code}") for code in {table.code, door.code}]
    if not table.presence.has_seen(knock.member if knock else who):
        # A newcomer is guided to the end of their first whole round.
        cookies.append(site.cookie("guide", str(table.now.game.round + 1), visit.path(table=table)))
    return go_to(visit.connection, visit.path("moderator" if who == MODERATOR else "player", table), cookies)


routes = [find_table, join, dismiss_guide, issue_link, own_link, use_link]
