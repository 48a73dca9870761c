"""The moderator's own picture of the world."""

import asyncio
from io import BytesIO

from litestar import post
from litestar.params import FromPath

from stateroom.engine import MODERATOR, Malformed, _, file_name
from stateroom.engine.library import convert
from stateroom.engine.limits import PICTURE_BYTES, REQUEST_BYTES
from stateroom.games.peaceman.actions import SetMap
from stateroom.games.peaceman.geography import WIDTH, Atlas
from stateroom.web.forms import posted, uploaded
from stateroom.web.replies import Reply, WebRequest, go_to
from stateroom.web.screens.visit import Visit

KEPT_SIDE = 2000


def _shrunk(body: bytes) -> tuple[bytes, int]:
    """As a JPEG of our own making, with its height on the map."""
    from PIL import Image

    from stateroom.engine.pictures import open_picture

    picture, turn = open_picture(body)
    small = picture.convert("RGBA")
    small.thumbnail((KEPT_SIDE, KEPT_SIDE))
    upright = small if turn is None else small.transpose(turn)
    flat, kept = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright), BytesIO()
    flat.convert("RGB").save(kept, "JPEG", quality=85)
    return kept.getvalue(), round(WIDTH * flat.height / flat.width)


@post("/t/{code:str}/world", request_max_body_size=PICTURE_BYTES + REQUEST_BYTES)
async def upload_map(request: WebRequest, code: FromPath[str]) -> Reply:
    visit, form = await Visit.of(request, code, "moderator"), await posted(request)
    picture, height = await asyncio.to_thread(_shrunk, await uploaded(form))
    if not WIDTH // 4 <= height <= 4 * WIDTH:
        raise Malformed(_("No side of the picture may be more than four times the other."))
    name = file_name(picture, "jpg")
    atlas = convert({"miles": form.get("miles"), "picture": name, "height": height}, Atlas, strict=False)
    await visit.act(MODERATOR, SetMap(atlas), files={name: picture})
    return go_to(request, visit.path("moderator"))
