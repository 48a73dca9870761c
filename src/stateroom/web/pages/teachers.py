"""Owners' keys. The host gives each teacher one, with which she opens tables of her own."""

from typing import Literal

from litestar import get, post
from litestar.exceptions import NotFoundException, PermissionDeniedException
from litestar.params import FromPath, FromQuery

from stateroom.engine import Malformed, _
from stateroom.tables.actions.people import tidy
from stateroom.tables.hosting.founding import new_id
from stateroom.tables.tokens import digest, new_token
from stateroom.web.forms import posted_text
from stateroom.web.replies import Reply, WebRequest, go_to, page
from stateroom.web.site import site_of


@get("/host")
async def host_link(request: WebRequest, key: FromQuery[str] = "") -> Reply:
    site = site_of(request)
    if not await site.owner_with(key):
        raise PermissionDeniedException(
            _(
                "This link does not work. A teacher can ask the host for a new one. "
                "The host’s link is printed in the window where Stateroom was started."
            )
        )
    return go_to(request, "", [site.cookie("host", site.unguessable(key))])


@get("/teachers")
async def show_teachers(request: WebRequest) -> Reply:
    return page(request, "teachers", teachers=await site_of(request).hall.store.owners.teachers())


@post("/teachers")
async def add_teacher(request: WebRequest) -> Reply:
    owners = site_of(request).hall.store.owners
    teacher, name = new_id(), tidy(await posted_text(request, "name"))
    if any(each.name.casefold() == name.casefold() for each in await owners.teachers()):
        raise Malformed(_("There is already a teacher called {name}.").format(name=name))
    await owners.add_teacher(teacher, name)
    return await _give_key(request, teacher, name)


@post("/teachers/{teacher:str}")
async def decide(request: WebRequest, teacher: FromPath[str]) -> Reply:
    hall, do = site_of(request).hall, await posted_text(request, "do", Literal["new_key", "revoke", "remove"])
    owners = hall.store.owners
    names = {each.id: each.name for each in await owners.teachers()}
    if teacher not in names:
        raise NotFoundException
    match do:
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
    link = f"{site.url}/host?key={key}"
    return page(request, "link", kind="teacher", back="teachers", name=name, link=link)


routes = [show_teachers, add_teacher, decide]
