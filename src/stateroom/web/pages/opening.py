"""Opening a table, a class of them, or a game against bots."""

import asyncio
from typing import Annotated, Any

from litestar import get, post
from litestar.params import FromPath
from msgspec import Meta, Struct, field, structs, to_builtins

from stateroom.engine import MODERATOR, N_, Malformed, Names
from stateroom.engine.actions import Start
from stateroom.engine.header import Header, Settings, check_seat_count, suggested_seats
from stateroom.engine.library import convert
from stateroom.engine.limits import (
    DOCUMENT_BYTES,
    MOST_TABLES,
    REQUEST_BYTES,
    ROSTER_BYTES,
    ROSTER_PEOPLE,
    Name,
)
from stateroom.engine.schedule import Schedule
from stateroom.engine.words import field_types, visible
from stateroom.roster import Person, read_roster
from stateroom.tables.actions.admission import JoinTable
from stateroom.tables.actions.people import tidy
from stateroom.tables.hosting.classroom import VISITOR
from stateroom.tables.hosting.dealing import Method, deal, suggest_deal, suggest_seats, suggest_tables
from stateroom.tables.hosting.founding import found_class, found_table
from stateroom.tables.tokens import digest, new_token
from stateroom.web.forms import fields_of, posted, posted_as, uploaded
from stateroom.web.look import Look, installed_look
from stateroom.web.pages.documents import Library
from stateroom.web.pages.joining import sign_in
from stateroom.web.replies import Reply, WebRequest, go_to, page
from stateroom.web.screens.visit import Visit
from stateroom.web.site import owner_of, site_of

TRIAL_PACE = 2
TRIAL_TITLE, TRIAL_PLAYER = N_("Against bots"), N_("Host")


class _Row(Struct):
    name: Name = ""
    team: Name = ""


class _NewTable(Struct):
    seats: int | None = None
    title: str | None = None
    options: dict[str, Any] = {}
    settings: Settings = field(default_factory=Settings)
    tables: Annotated[int, Meta(ge=1, le=MOST_TABLES)] | None = None
    """Only a class has them."""
    students: Annotated[int, Meta(ge=1, le=ROSTER_PEOPLE)] | None = None
    """For a class with no list. Its tables and seats follow from it, unless they are given."""
    people: Annotated[list[_Row], Meta(max_length=ROSTER_PEOPLE)] = []
    deal: Method = "evenly"
    by_post: bool = False
    schedule: dict[str, Any] = {}
    """Its fields are hidden, and so must not be faulted, unless the table plays by post."""


@get("/games/{game:str}/new")
async def new_table_form(request: WebRequest, game: FromPath[str]) -> Reply:
    look = installed_look(game)
    return await _form(request, look, "new_table", seats=look.game.usual_seats)


@get("/games/{game:str}/class")
async def new_class_form(request: WebRequest, game: FromPath[str]) -> Reply:
    return await _class_form(request, installed_look(game), [])


@post("/games/{game:str}/class", request_max_body_size=ROSTER_BYTES + REQUEST_BYTES)
async def read_class_list(request: WebRequest, game: FromPath[str]) -> Reply:
    """Shows the list as it was read. Nothing of the file is stored."""
    look, form = installed_look(game), await posted(request)
    pasted = str(form.get("pasted", ""))
    source = await uploaded(form) or pasted.strip("\n ")
    try:
        people = await asyncio.to_thread(read_roster, source)
    except Malformed as error:
        return await _class_form(request, look, [], pasted, str(error))
    return await _class_form(request, look, people)


async def _class_form(
    request: WebRequest, look: Look, people: list[Person], pasted: str = "", problem: str = ""
) -> Reply:
    tables, method = suggest_deal(people, look.game)
    seats = look.game.usual_seats if method == "team_seats" else suggest_seats(len(people), tables, look.game)
    listed = {"people": people, "tables": tables, "seats": seats, "deal": method, "pasted": pasted}
    return await _form(request, look, "new_class", 422 if problem else 200, problem=problem, **listed)


async def _form(request: WebRequest, look: Look, template: str, status: int = 200, **context: Any) -> Reply:
    fields = fields_of(field_types(look.game)["options"], look.game, Names(), {})
    options = [option for option in fields if option.name not in look.fixed_options]
    context["documents"] = await Library(request, look.name).titles() if look.document else {}
    context["chosen"] = request.query_params.get("document")
    settings = structs.asdict(Settings(automatic=True)) | look.settings
    return page(request, template, look, status, options=options, settings=settings, **context)


async def posted_header(request: WebRequest, look: Look) -> tuple[Header, _NewTable]:
    form = await posted_as(request, _NewTable)
    if form.students:
        form.tables = form.tables or suggest_tables(form.students, look.game)
        form.seats = form.seats or suggest_seats(form.students, form.tables, look.game)
    check_seat_count(look.game, count := form.seats or 0)
    if look.document and (chosen := form.options.get(look.document.option)):
        form.options[look.document.option] = to_builtins(await Library(request, look.name).find(str(chosen)))
    if form.by_post:
        form.settings.schedule = convert(form.schedule, Schedule, strict=False)
    seats = suggested_seats(look.game, count)
    if form.settings.no_devices:
        seats = [seat | look.game.without_devices for seat in seats]
        form.settings.timeout = "ask"  # or it might count a vote that she is still entering
    options = convert(form.options | look.fixed_options, field_types(look.game)["options"], strict=False)
    header = Header(
        look.name,
        seats,
        to_builtins(options) | to_builtins(form.settings),
        title=form.title and tidy(form.title),
    )
    return header, form


@post("/games/{game:str}/new", request_max_body_size=DOCUMENT_BYTES)
async def new_table(request: WebRequest, game: FromPath[str]) -> Reply:
    store, owner = site_of(request).hall.store, owner_of(request)
    header, form = await posted_header(request, installed_look(game))
    laid_out, names = await asyncio.to_thread(header.lay_out)  # a game may have a map to generate
    if not form.tables:
        _id, code, _tokens = await found_table(store, owner, header, laid_out, names)
        return go_to(request, f"t/{code}/moderator")
    people = [Person(name, visible(row.team) or None) for row in form.people if (name := visible(row.name))]
    code = await found_class(store, owner, header, deal(people, form.deal, form.tables, names))
    return go_to(request, f"t/{code}/class")


@post("/games/{game:str}/try")
async def try_it(request: WebRequest, game: FromPath[str]) -> Reply:
    look, token = installed_look(game), new_token()
    kind = look.game
    options = kind.short_options | look.fixed_options | {"automatic": True, "pace": TRIAL_PACE}
    header = Header(game, suggested_seats(kind, kind.short_seats), options, title=TRIAL_TITLE)
    laid_out, names = await asyncio.to_thread(header.lay_out)
    names.stock += [TRIAL_TITLE, TRIAL_PLAYER]
    store, owner = site_of(request).hall.store, owner_of(request)
    _id, code, _tokens = await found_table(store, owner, header, laid_out, names)
    visit = await Visit.of(request, code)
    await visit.act(VISITOR, JoinTable(TRIAL_PLAYER, digest(token), visit.table.now.game.seats[0].id))
    await visit.act(MODERATOR, Start())
    return sign_in(visit, token, visit.table)


routes = [new_table_form, new_class_form, read_class_list, new_table, try_it]
