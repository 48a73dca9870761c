"""A key's odds, in the scenario editor and as `stateroom key`."""

from pathlib import Path
from typing import Annotated

import rich_click as click
from litestar import post
from litestar.concurrency import sync_to_thread
from litestar.exceptions import PermissionDeniedException
from msgspec import Meta

from stateroom.engine import Malformed, _
from stateroom.engine.library import convert
from stateroom.engine.limits import DOCUMENT_BYTES
from stateroom.games.forbidden_kingdom.scenario import MOST_ROUNDS, Scenario
from stateroom.games.forbidden_kingdom.setup import shipped
from stateroom.games.forbidden_kingdom.ui.key_odds import Sides, tests_of
from stateroom.web.forms import posted
from stateroom.web.look import look_of
from stateroom.web.replies import Reply, WebRequest, preview
from stateroom.web.screens.visit import host_only
from stateroom.web.site import site_of

BareKey = Annotated[list[tuple[Sides, Sides]], Meta(min_length=1, max_length=MOST_ROUNDS)]


@post("/games/forbidden-kingdom/odds", request_max_body_size=DOCUMENT_BYTES)
async def show_odds(request: WebRequest) -> Reply:
    if not await site_of(request).owner(request):
        raise PermissionDeniedException(host_only())
    try:
        key = convert((await posted(request)).get("rounds"), BareKey, strict=False)
    except Malformed:
        raise Malformed(_("The odds need a whole number in each box of the secret key.")) from None
    return preview(request, "odds", look_of("forbidden-kingdom"), tests=await sync_to_thread(tests_of, key))


@click.command(help=_("Show whether a Forbidden Kingdom scenario, by name or file, has a good key."))
@click.argument("scenario")
def key_command(scenario: str) -> None:
    from stateroom.cli.files import naming
    from stateroom.cli.script_file import read_file
    from stateroom.cli.telling import print_table

    with naming(path := Path(scenario)):
        tests = tests_of((convert(read_file(path)[0], Scenario) if path.suffix else shipped(scenario)).rounds)
    rows = [
        [title, f"{float(chance):.1%}", str(chance), aim, _("Met") if is_met else _("Missed")]
        for title, chance, aim, is_met in tests
    ]
    print_table([_("Chance of collapse")], rows)
    raise SystemExit(0 if all(test.is_met for test in tests) else 1)
