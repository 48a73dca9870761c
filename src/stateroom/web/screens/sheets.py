"""Sheets: forms that open over a screen, and that the server draws again as they are filled in.

Without scripts, each is a page.
"""

from typing import Any

from litestar.exceptions import NotFoundException
from msgspec import json

from stateroom.engine import referee
from stateroom.tables.story import audiences, audiences_of
from stateroom.web.replies import Reply, WebRequest, acting_for, is_scripted, reply
from stateroom.web.screens.painting import Painter, painter
from stateroom.web.screens.visit import Visit

DRAFT = "draft"


def draw_sheet(painter: Painter, name: str, viewer: str | None, form: dict[str, Any]) -> str:
    now, view = painter.now, painter.now.view(viewer)
    inputs = painter.look.sheets(view, now.offers(view), form).inputs(name)
    draft = inputs.get("draft")
    refusal, story = referee.rehearse(now.game, viewer, draft) if viewer and draft else (None, [])
    known = set(audiences(now, viewer))
    foreseen = [told.event for told in story if known.intersection(audiences_of(told))]
    problem = refusal and refusal.sentence(now.room.names)
    return painter.draw(
        f"sheets/{name}.html", waiting=now.waiting_for, problem=problem, foreseen=foreseen, **inputs
    )


async def show_sheet(request: WebRequest, visit: Visit, form: dict[str, Any]) -> Reply:
    table, name = visit.table, request.query_params["sheet"]
    if name not in visit.look.sheet_names:
        raise NotFoundException
    if kept := visit.look.draft_name(name, table.now.view(visit.viewer)):
        if form:
            await table.store.attach(table.id, DRAFT, kept, json.encode(form, enc_hook=str))
        elif stored := await table.store.attachment(table.id, DRAFT, kept):
            form = json.decode(stored)
    html = draw_sheet(painter(table), name, visit.viewer, dict(request.query_params) | form)
    html = visit.with_own_links(acting_for(visit.stands_in_for, html) if visit.stands_in_for else html)
    if is_scripted(request):
        return reply(str(html))
    step = visit.table.now.step if visit.screen == "moderator" else None
    return visit.page("sheet", step=step, sheet=html)
