"""The pages that games bring. A look whose page would take another's address is left out."""

import re
from typing import Any

from litestar import Litestar, Router

from stateroom.engine import _
from stateroom.engine.library import installed_games
from stateroom.web.guards.requests import GUARDS, only_for
from stateroom.web.look import LOOKS, look_of


def add_games_pages(app: Litestar) -> None:
    users: dict[tuple[Any, ...], list[str]] = {}  # a variant may share its parent's look
    for game in installed_games():
        if routes := tuple(look_of(game).routes):
            users.setdefault(routes, []).append(game)
    for routes, (game, *variants) in users.items():
        with LOOKS.blaming(game):
            router = Router("/", route_handlers=routes, guards=[*GUARDS, only_for(game, *variants)])
            _check_addresses(router, app, game)
            app.register(router)
            continue
        look_of.cache_clear()


def _check_addresses(router: Router, app: Litestar, game: str) -> None:
    """Elsewhere a page could hide one of ours without having the same path, as `/t/{name}/…` would."""
    taken = [route.path.replace("{game:str}", game).split("/")[:4] for route in app.routes]
    allowed = rf"/t/\{{code:str\}}/[\w-]+(/.+)?|/games/{re.escape(game)}/[\w-]+"
    for path in (route.path for route in router.routes):
        if not re.fullmatch(allowed, path) or path.split("/")[:4] in taken:
            message = _("Its page {path} must be at {places}, with a WORD that no other page has.")
            raise ValueError(message.format(path=path, places=f"/t/{{code:str}}/WORD, /games/{game}/WORD"))
