"""A debrief's slides drawn as HTML, and the report that needs no server.

`report_of(record)` is the `html` export. It takes a while, so call it through `aside`.
"""

import re
from base64 import b64encode
from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

from stateroom.engine import Game, Names
from stateroom.engine.languages import language_tag
from stateroom.reports.debrief import slides_of
from stateroom.reports.record import Record
from stateroom.reports.slides import Slide
from stateroom.tables.state.room import Room
from stateroom.web.files.picture import with_pictures
from stateroom.web.look import Look, look_of
from stateroom.web.look.templating import WEB

_LINK = re.compile(r"</?a\b[^>]*>")


def setting(code: str, room: Room, game: Game) -> dict[str, Any]:
    """What `slides.html` needs besides the slides."""
    ambient = {"code": code, "names": room.names, "order": tuple(seat.id for seat in game.seats)}

    def board(inputs: dict[str, Any]) -> Markup:
        """It is only a picture here."""
        look = look_of(room.game)
        drawn = look.render("parts/board.html", room=room.noticeboard(), phase="ended", **ambient, **inputs)
        return Markup(_LINK.sub("", drawn))

    return ambient | {"board": board, "heading": room.heading}


def report_of(record: Record) -> bytes:
    """What the room may see: no student's part, and no secret until the moderator opens them."""
    room, game, look = record.now.room, record.now.game, look_of(record.now.room.game)
    slides = slides_of(look.lesson(record), look.board if look.draws_board else None)
    context = setting("report", room, game)  # a board would otherwise hand out the table's code
    return with_pictures(page_of_slides(look, slides=slides, **context), game.files).encode()


def page_of_slides(look: Look, heading: str, slides: Iterable[Slide], **context: Any) -> str:
    """With its styles and its typeface in it."""
    sheets = [WEB / "static" / "base.css", WEB / "static" / "debrief.css"]
    sheets += [look.folder / "static" / look.stylesheet] if look.stylesheet else []
    font = b64encode((WEB / "static" / "fraunces.ttf").read_bytes()).decode()
    style = "\n".join(sheet.read_text("utf-8") for sheet in sheets)
    style = Markup(style.replace("url(fraunces.ttf)", f"url(data:font/ttf;base64,{font})"))
    context = {"heading": heading, "slides": slides, "names": Names()} | context
    return look.render("pages/report.html", language=language_tag(), style=style, **context)
