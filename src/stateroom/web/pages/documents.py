"""A game's documents, such as its scenarios: copied, edited and kept, saved as a file and loaded from one."""

import re
import secrets
from typing import Any

import msgspec
from litestar import get, post
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from stateroom.engine import Malformed, _
from stateroom.engine.library import convert
from stateroom.engine.limits import DOCUMENT_BYTES
from stateroom.store.owners import Shelf
from stateroom.web.forms import cleaned, posted, uploaded
from stateroom.web.look import installed_look
from stateroom.web.replies import Reply, WebRequest, go_to, page, reply
from stateroom.web.screens.visit import AT_THE_TABLE, Visiting
from stateroom.web.site import owner_of, site_of

SHELF = "/games/{game:str}/documents"
ONE = SHELF + "/{name:str}"


class Library:
    """The documents of one game that this owner may use: those that are shipped, then her own."""

    def __init__(self, request: WebRequest, game: str) -> None:
        self.look, self.path = installed_look(game), f"games/{game}/documents"
        if not (document := self.look.document):
            raise NotFoundException
        self.kind, self.shipped, self.of_table = document.kind, document.shipped(), document.of_table
        self._store, self._shelf = site_of(request).hall.store.documents, Shelf(owner_of(request), game)

    async def titles(self) -> dict[str, str]:
        shipped = {name: _(document.title) for name, document in self.shipped.items()}
        return shipped | await self._store.titles(self._shelf)

    async def find(self, name: str) -> Any:
        if body := await self._store.body(self._shelf, name):
            return msgspec.json.decode(body, type=self.kind)
        if name not in self.shipped:
            raise NotFoundException
        return self.shipped[name]

    async def keep(self, name: str, document: Any) -> None:
        await self._store.keep(self._shelf, name, document.title, msgspec.json.encode(document))

    async def delete(self, name: str) -> None:
        await self._store.delete(self._shelf, name)


@get(SHELF)
async def show_shelf(request: WebRequest, game: FromPath[str]) -> Reply:
    library = Library(request, game)
    return page(request, "shelf", library.look, titles=await library.titles(), shipped=library.shipped)


@post(SHELF, request_max_body_size=DOCUMENT_BYTES)
async def load_file(request: WebRequest, game: FromPath[str]) -> Reply:
    from stateroom.engine.yaml_text import read_yaml

    library, name = Library(request, game), _new_name()
    try:
        data, _nodes = read_yaml(await uploaded(await posted(request)))
        if not isinstance(data, dict):
            raise Malformed(_("That is not a file that was saved from this page."))
        document = convert(cleaned(data, 0), library.kind)
    except Malformed as error:
        advice = _("Nothing was loaded. Correct this in the file, or start from a copy here: {cause}")
        raise Malformed(advice.format(cause=error)) from None
    await library.keep(name, document)
    return go_to(request, f"{library.path}/{name}")


@get(ONE)
async def editor(request: WebRequest, game: FromPath[str], name: FromPath[str]) -> Reply:
    """One that is shipped is edited as a copy."""
    library = Library(request, game)
    document, is_copy = await library.find(name), name in library.shipped
    path = f"{library.path}/{_new_name() if is_copy else name}"
    return page(request, "editor", library.look, document=document, is_copy=is_copy, path=path)


@post(ONE, request_max_body_size=DOCUMENT_BYTES)
async def save(request: WebRequest, game: FromPath[str], name: FromPath[str]) -> Reply:
    """Besides saving, a button may `grow` a list by a copy of its last item, or `shrink` it by that item."""
    library, form = Library(request, game), await posted(request)
    if not re.fullmatch(r"[0-9a-f]{12}", name):
        raise NotFoundException
    then, _space, which = str(form.pop("then", "")).partition(" ")
    if isinstance(items := form.get(which), list):
        form[which] = {"grow": [*items, items[-1]], "shrink": items[:-1]}.get(then, items)
    await library.keep(name, convert(form, library.kind, strict=False))
    here = f"{library.path}/{name}"
    destinations = {"file": f"{here}/file", "play": f"games/{game}/new?document={name}", "": library.path}
    return go_to(request, destinations.get(then, here))


@get(ONE + "/file")
async def save_as_file(request: WebRequest, game: FromPath[str], name: FromPath[str]) -> Reply:
    import yaml

    document = await Library(request, game).find(name)
    data = msgspec.json.decode(msgspec.json.encode(document))
    text = yaml.safe_dump(data, allow_unicode=True, sort_keys=False, default_flow_style=None, width=110)
    stem = "-".join(re.findall(r"[a-z0-9]+", document.title.lower())) or name
    return reply(text.encode(), "application/yaml", saved_as=f"{stem}.yaml")


@post(ONE + "/delete")
async def delete(request: WebRequest, game: FromPath[str], name: FromPath[str]) -> Reply:
    library = Library(request, game)
    await library.delete(name)
    return go_to(request, library.path)


@post("/t/{code:str}/keep", dependencies=AT_THE_TABLE)
async def keep_from_table(request: WebRequest, visit: Visiting) -> Reply:
    library, now, name = Library(request, visit.look.name), visit.table.now, visit.table.id[:12]
    if not library.of_table:
        raise NotFoundException
    # Play may have taken it past a limit, and it could then never be opened.
    data = msgspec.to_builtins(library.of_table(now.game)) | {"title": now.room.heading}
    await library.keep(name, convert(data, library.kind))
    return go_to(request, f"{library.path}/{name}")


def _new_name() -> str:
    return secrets.token_hex(6)


routes = [show_shelf, load_file, editor, save, save_as_file, delete, keep_from_table]
