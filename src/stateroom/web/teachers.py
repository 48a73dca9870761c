"""The host gives each teacher a key, with which she opens tables of her own."""

from typing import Literal

from litestar import get, post
from litestar.exceptions import NotFoundException
from litestar.params import FromPath
from msgspec import Struct

from stateroom.engine import _
from stateroom.engine.library import convert
from stateroom.tables.founding import new_id
from stateroom.tables.people import tidy
from stateroom.tables.tokens import digest, new_token
from stateroom.web.forms import posted
from stateroom.web.replies import Reply, WebRequest, go_to, page
from stateroom.web.site import site_of


class _NewTeacher(Struct):
    name: str = ""


class _Decision(Struct):
    do: Literal["new_key", "revoke", "remove"]


@get("/teachers")
async def show_teachers(request: WebRequest) -> Reply:
    return page(request, "teachers", teachers=await site_of(request).hall.store.owners.teachers())


@post("/teachers")
async def add_teacher(request: WebRequest) -> Reply:
    teacher, name = new_id(), tidy(convert(await posted(request), _NewTeacher).name)
    await site_of(request).hall.store.owners.add_teacher(teacher, name)
    return await _give_key(request, teacher, name)


@post("/teachers/{teacher:str}")
async def decide(request: WebRequest, teacher: FromPath[str]) -> Reply:
    hall, decision = site_of(request).hall, convert(await posted(request), _Decision)
    owners = hall.store.owners
    names = {each.id: each.name for each in await owners.teachers()}
    if teacher not in names:
        raise NotFoundException(_("There is no such page."))
    match decision.do:
        case "new_key":
            return await _give_key(request, teacher, names[teacher])
        case "revoke":
            await owners.revoke_keys(teacher)
        case "remove":
            await owners.remove_teacher(teacher)
            await hall.refresh(hall.tables)
    return go_to(request, "teachers")


async def _give_key(request: WebRequest, teacher: str, name: str) -> Reply:
    site, key = site_of(request), new_token()
    await site.hall.store.owners.give_key(teacher, digest(key))
    return page(request, "teachers_link", name=name, link=f"{site.url}/host?key={key}")


routes = [show_teachers, add_teacher, decide]
