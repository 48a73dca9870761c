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
from stateroom.store.owners import Documents, Shelf
from stateroom.web.forms import cleaned, posted, uploaded
from stateroom.web.look import Document, Look, installed_look
from stateroom.web.replies import Reply, WebRequest, go_to, page, reply
from stateroom.web.screens.visit import Visit
from stateroom.web.site import owner_of, site_of

SHELF = "/games/{game:str}/documents"
ONE = SHELF + "/{name:str}"


async def shelf(request: WebRequest, look: Look) -> dict[str, str]:
    """The titles of those that are shipped, then of the owner's own."""
    if not look.document:
        return {}
    shipped = {name: _(document.title) for name, document in look.document.shipped().items()}
    return shipped | await _kept(request).titles(_shelf(request, look))


async def find_document(request: WebRequest, look: Look, name: str) -> Any:
    document = _document(look)
    if body := await _kept(request).body(_shelf(request, look), name):
        return msgspec.json.decode(body, type=document.kind)
    if name not in document.shipped():
        raise NotFoundException
    return document.shipped()[name]


@get(SHELF)
async def show_shelf(request: WebRequest, game: FromPath[str]) -> Reply:
    look = installed_look(game)
    titles, shipped = await shelf(request, look), _document(look).shipped()
    return page(request, "shelf", look, titles=titles, shipped=shipped)


@post(SHELF, request_max_body_size=DOCUMENT_BYTES)
async def load_file(request: WebRequest, game: FromPath[str]) -> Reply:
    from stateroom.engine.yaml_text import read_yaml

    look, name = installed_look(game), _new_name()
    try:
        data, _nodes = read_yaml(await uploaded(await posted(request)))
        if not isinstance(data, dict):
            raise Malformed(_("That is not a file that was saved from this page."))
        document = convert(cleaned(data, 0), _document(look).kind)
    except Malformed as error:
        advice = _("Nothing was loaded. Correct this in the file, or start from a copy here: {cause}")
        raise Malformed(advice.format(cause=error)) from None
    await _keep(request, look, name, document)
    return go_to(request, f"games/{game}/documents/{name}")


@get(ONE)
async def editor(request: WebRequest, game: FromPath[str], name: FromPath[str]) -> Reply:
    """One that is shipped is edited as a copy."""
    look = installed_look(game)
    document, is_copy = await find_document(request, look, name), name in _document(look).shipped()
    path = f"games/{game}/documents/{_new_name() if is_copy else name}"
    return page(request, "editor", look, document=document, is_copy=is_copy, path=path)


@post(ONE, request_max_body_size=DOCUMENT_BYTES)
async def save(request: WebRequest, game: FromPath[str], name: FromPath[str]) -> Reply:
    """Besides saving, a button may `grow` a list by a copy of its last item, or `shrink` it by that item."""
    look, form = installed_look(game), await posted(request)
    if not re.fullmatch(r"[0-9a-f]{12}", name):
        raise NotFoundException
    then, _space, which = str(form.pop("then", "")).partition(" ")
    if isinstance(items := form.get(which), list):
        form[which] = {"grow": [*items, items[-1]], "shrink": items[:-1]}.get(then, items)
    await _keep(request, look, name, convert(form, _document(look).kind, strict=False))
    here = f"games/{game}/documents/{name}"
    destinations = {
        "file": f"{here}/file",
        "play": f"games/{game}/new?document={name}",
        "": f"games/{game}/documents",
    }
    return go_to(request, destinations.get(then, here))


@get(ONE + "/file")
async def save_as_file(request: WebRequest, game: FromPath[str], name: FromPath[str]) -> Reply:
    import yaml

    document = await find_document(request, installed_look(game), name)
    data = msgspec.json.decode(msgspec.json.encode(document))
    text = yaml.safe_dump(data, allow_unicode=True, sort_keys=False, default_flow_style=None, width=110)
    stem = "-".join(re.findall(r"[a-z0-9]+", document.title.lower())) or name
    return reply(text.encode(), "application/yaml", saved_as=f"{stem}.yaml")


@post(ONE + "/delete")
async def delete(request: WebRequest, game: FromPath[str], name: FromPath[str]) -> Reply:
    await _kept(request).delete(_shelf(request, installed_look(game)), name)
    return go_to(request, f"games/{game}/documents")


@post("/t/{code:str}/keep")
async def keep_from_table(request: WebRequest, code: FromPath[str]) -> Reply:
    visit = await Visit.of(request, code)
    look, now, name = visit.look, visit.table.now, visit.table.id[:12]
    if not (of_table := _document(look).of_table):
        raise NotFoundException
    # Play may have taken it past a limit, and it could then never be opened.
    data = msgspec.to_builtins(of_table(now.game)) | {"title": now.room.heading}
    await _keep(request, look, name, convert(data, _document(look).kind))
    return go_to(request, f"games/{look.name}/documents/{name}")


def _document(look: Look) -> Document:
    if not look.document:
        raise NotFoundException
    return look.document


def _kept(request: WebRequest) -> Documents:
    return site_of(request).hall.store.documents


def _shelf(request: WebRequest, look: Look) -> Shelf:
    return Shelf(owner_of(request), look.name)


def _new_name() -> str:
    return secrets.token_hex(6)


async def _keep(request: WebRequest, look: Look, name: str, document: Any) -> None:
    body = msgspec.json.encode(document)
    await _kept(request).keep(_shelf(request, look), name, document.title, body)


routes = [show_shelf, load_file, editor, save, save_as_file, delete, keep_from_table]
