"""Sheets: forms that open over a screen, and that the server draws again as they are filled in.

Without scripts, each is a page.
"""

from typing import Any

from litestar import MediaType, Response
from litestar.exceptions import NotFoundException
from markupsafe import Markup

from stateroom.engine import MODERATOR, _, referee
from stateroom.web.replies import HEADERS, Reply, WebRequest, acting_for, is_scripted, page
from stateroom.web.screens import painter
from stateroom.web.visit import Visit


def show_sheet(request: WebRequest, visit: Visit, form: dict[str, Any]) -> Reply:
    name, now, look = request.query_params["sheet"], visit.table.now, visit.look
    if name not in look.sheet_names:
        raise NotFoundException(_("There is no such page."))
    viewer = MODERATOR if visit.screen == "moderator" else visit.member if visit.screen == "player" else None
    view = now.view(viewer)
    inputs = look.sheet(name, view, now.offers(view), dict(request.query_params) | form)
    draft = inputs.get("draft")
    refusal = referee.objection(now.game, viewer, draft) if viewer and draft else None
    html = painter(visit.table).draw(
        f"sheets/{name}.html",
        waiting=now.waiting_for,
        problem=refusal and refusal.sentence(now.room.names),
        **inputs,
    )
    html = acting_for(visit.stands_in_for, html) if visit.stands_in_for else html
    if is_scripted(request):
        return Response(html, media_type=MediaType.HTML, headers=HEADERS)
    return page(request, "sheet", look, visit=visit, sheet=Markup(html))
