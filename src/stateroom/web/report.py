"""A debrief's slides drawn as HTML, and the report that needs no server.

`report_of(record)` is the `html` export. It takes a while, so call it through `aside`.
"""

import re
from base64 import b64encode
from typing import Any

from markupsafe import Markup

from stateroom.engine.game import Game
from stateroom.reports.debrief import slides_of
from stateroom.reports.record import Record
from stateroom.reports.slides import decimal
from stateroom.tables.room import Room
from stateroom.web.language import language_tag
from stateroom.web.look import WEB, look_of
from stateroom.web.picture import with_pictures

_LINK = re.compile(r"</?a\b[^>]*>")


def setting(code: str, room: Room, game: Game) -> dict[str, Any]:
    """What `slides.html` needs besides the slides."""
    ambient = {"code": code, "names": room.names, "order": tuple(seat.id for seat in game.seats)}

    def board(inputs: dict[str, Any]) -> Markup:
        """It is only a picture here."""
        look = look_of(room.game)
        drawn = look.render("parts/board.html", room=room.noticeboard(), phase="ended", **ambient, **inputs)
        return Markup(_LINK.sub("", drawn))

    return ambient | {"board": board, "decimal": decimal, "heading": room.heading}


def report_of(record: Record) -> bytes:
    """What the room may see: no student's part, and no secret until the moderator opens them."""
    room, game, look = record.now.room, record.now.game, look_of(record.now.room.game)
    sheets = [WEB / "static" / "base.css", WEB / "static" / "debrief.css"]
    sheets += [look.folder / "static" / look.stylesheet] if look.stylesheet else []
    font = b64encode((WEB / "static" / "fraunces.ttf").read_bytes()).decode()
    style = "\n".join(sheet.read_text("utf-8") for sheet in sheets)
    html = look.render(
        "pages/report.html",
        language=language_tag(),
        style=Markup(style.replace("url(fraunces.ttf)", f"url(data:font/ttf;base64,{font})")),
        slides=slides_of(look.lesson(record), look.board if look.draws_board else None),
        **setting("report", room, game),  # a board would otherwise hand out the table's code
    )
    return with_pictures(html, game.files).encode()
