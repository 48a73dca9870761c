"""The page on which a map is uploaded, painted or generated, and its reading is checked before it is used."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, Literal, TypeVar
from urllib.parse import urlencode

from litestar import Response, get, post
from litestar.exceptions import HTTPException, NotFoundException, PermissionDeniedException
from litestar.params import FromPath, FromQuery
from msgspec import Struct, json

from stateroom.engine import MODERATOR, Malformed, _
from stateroom.engine.library import convert
from stateroom.engine.limits import PICTURE_BYTES, REQUEST_BYTES, Name
from stateroom.games.nationgame.actions import UseMap
from stateroom.games.nationgame.maps.terrain import Swatch, Terrain
from stateroom.store import Attachment, Change
from stateroom.web.forms import posted, uploaded
from stateroom.web.replies import HEADERS, Reply, WebRequest, go_to, page
from stateroom.web.screens.visit import Visit

PIECES = ("file", "original", "reading", "facts")

T = TypeVar("T")
_reader = ThreadPoolExecutor(1)


async def _aside(work: Callable[..., T], *arguments: Any) -> T:
    """Off the event loop, in the reader's language, and one at a time: the largest map takes 300 MB."""
    return await asyncio.wrap_future(_reader.submit(copy_context().run, work, *arguments))


class _Form(Struct):
    do: Literal["upload", "paint", "generate", "reread", "use"]
    seed: Name = ""
    terrains: dict[str, Terrain] = {}


class _Facts(Struct):
    width: int
    height: int
    land: int
    swatches: list[Swatch]
    reassigned: dict[str, Terrain]
    seed: str


class _Draft:
    """A seat's map, or the common one, from when it is sent until it is used."""

    def __init__(self, visit: Visit, seat: str) -> None:
        self.visit, self.seat, self.table = visit, seat, visit.table
        game = visit.table.now.game
        self.is_own = bool(seat) and game.seat_of(visit.member) == seat
        if not (self.is_own or visit.is_moderator):
            raise PermissionDeniedException(_("That is not your map."))
        if seat and seat not in [each.id for each in game.seats]:
            raise NotFoundException(_("There is no such seat."))
        if game.round:
            raise HTTPException(_("The maps cannot change once the game has started."), status_code=409)

    async def get(self, piece: str) -> bytes | None:
        return await self.table.store.attachment(self.table.id, f"map {self.seat}", piece)

    async def put(self, pieces: dict[str, bytes | None]) -> None:
        rows = [Attachment(self.table.id, f"map {self.seat}", *piece) for piece in pieces.items()]
        await self.table.store.save(Change(attachments=rows))

    async def facts(self) -> _Facts | None:
        return json.decode(await self.get("facts") or b"null", type=_Facts | None)

    @property
    def home(self) -> str:
        return self.visit.path("player" if self.is_own else "moderator")


@get("/t/{code:str}/map")
async def studio(
    request: WebRequest, code: FromPath[str], seat: FromQuery[str] = "", step: FromQuery[str] = ""
) -> Reply:
    draft = _Draft(await Visit.of(request, code), seat)
    game, facts = draft.table.now.game, await draft.facts()
    is_waived = not draft.is_own or game.details(None).lobby.any_size
    return page(request, "studio", draft.visit.look, draft=draft, facts=facts, view=step, is_waived=is_waived)


@post("/t/{code:str}/map", request_max_body_size=PICTURE_BYTES + REQUEST_BYTES)
async def take_map(request: WebRequest, code: FromPath[str], seat: FromQuery[str] = "") -> Reply:
    draft, data = _Draft(await Visit.of(request, code), seat), await posted(request)
    form = convert(data, _Form, strict=False)
    reassigned: dict[str, Terrain] = {}
    if form.do == "generate":
        form.seed = form.seed or secrets.token_hex(3)
        body = await _aside(_generated, form.seed)
    elif form.do in ("upload", "paint"):
        body = await uploaded(data)
    elif (facts := await draft.facts()) and (body := await draft.get("file") or b""):
        chosen = ((each, form.terrains.get(each.colour, each.terrain)) for each in facts.swatches)
        reassigned = facts.reassigned | {each.colour: new for each, new in chosen if new is not each.terrain}
    else:
        raise Malformed(_("Choose a map first."))
    if form.do in ("use", "paint"):  # our own paints need no checking
        name, files = await _aside(_charted, body, reassigned)
        by = str(draft.visit.member) if draft.is_own else MODERATOR
        await draft.visit.act(by, UseMap(name, seat or None), files=files)
        await draft.put(dict.fromkeys(PIECES))
        return go_to(request, draft.home)
    pieces = await _aside(_read, body, reassigned, form.seed)
    await draft.put(pieces | ({} if form.do == "reread" else {"file": body}))
    return go_to(request, f"{draft.visit.path('map')}?{urlencode({'seat': seat, 'step': 'check'})}")


@get("/t/{code:str}/map/{name:str}")
async def draft_picture(
    request: WebRequest, code: FromPath[str], name: FromPath[str], seat: FromQuery[str] = ""
) -> Reply:
    draft = _Draft(await Visit.of(request, code), seat)
    if name in ("original.png", "reading.png") and (body := await draft.get(name.removesuffix(".png"))):
        return Response(body, media_type="image/png", headers=HEADERS)
    raise NotFoundException


# NumPy and Pillow load only once there is a map to read.


def _generated(seed: str) -> bytes:
    from stateroom.games.nationgame.maps import generator, grid

    return grid.to_png(generator.generate(seed))


def _read(body: bytes, reassigned: dict[str, Terrain], seed: str) -> dict[str, bytes | None]:
    from stateroom.games.nationgame.charting import overview
    from stateroom.games.nationgame.maps.reader import read_map

    reading = read_map(body, reassigned)
    # A faint colour can melt into its neighbours once it is reassigned, and the choice must stay open.
    swatches, found = [*reading.colours], {each.colour for each in reading.colours}
    swatches += [Swatch(colour, terrain, 0) for colour, terrain in reassigned.items() if colour not in found]
    facts = _Facts(reading.width, reading.height, reading.land_km2, swatches, reassigned, seed)
    return {"original": reading.preview(), "reading": overview(reading.grid), "facts": json.encode(facts)}


def _charted(body: bytes, reassigned: dict[str, Terrain]) -> tuple[str, dict[str, bytes]]:
    from stateroom.games.nationgame.charting import files_of
    from stateroom.games.nationgame.maps.reader import read_map

    return files_of(read_map(body, reassigned).grid)


routes = [studio, take_map, draft_picture]
