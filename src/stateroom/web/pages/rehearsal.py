"""Bots play the settings on the form for a new table, in another process, so that no table waits."""

import asyncio
import subprocess
import sys
import threading

from litestar import post
from litestar.exceptions import TooManyRequestsException
from litestar.params import FromPath
from msgspec import json, structs

from stateroom.engine import Malformed, _
from stateroom.engine.header import Header, Settings
from stateroom.engine.limits import DOCUMENT_BYTES
from stateroom.lab import Results
from stateroom.web.files.findings import groups_of
from stateroom.web.look import Look, installed_look
from stateroom.web.pages.opening import posted_header
from stateroom.web.replies import Reply, WebRequest, preview

PATIENCE_SECONDS = 30
_stage = threading.Lock()


@post("/games/{game:str}/rehearsal", request_max_body_size=DOCUMENT_BYTES)
async def rehearsal(request: WebRequest, game: FromPath[str]) -> Reply:
    look = installed_look(game)
    header, form = await posted_header(request, look)
    results = await asyncio.to_thread(rehearse, header)
    usual = _without_house_rules(header, look)
    runs = {"usual": await asyncio.to_thread(rehearse, usual), "yours": results} if usual != header else {}
    return preview(
        request,
        "rehearsal",
        look,
        results=results,
        usual=runs.get("usual"),
        comparison=list(groups_of(runs)),
        by_post=form.by_post,
        is_endless=results.options.get("rounds") != header.options.get("rounds"),
    )


def _without_house_rules(header: Header, look: Look) -> Header:
    """A house rule is any of the game's options that the form does not show first."""
    document = [look.document.option] if look.document else []
    kept = {*look.main_options, *look.fixed_options, *document, *Settings.__struct_fields__}
    return structs.replace(header, options={key: each for key, each in header.options.items() if key in kept})


def rehearse(header: Header) -> Results:
    if not _stage.acquire(blocking=False):
        raise TooManyRequestsException(_("The bots are in another rehearsal. Try again in a few seconds."))
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "stateroom.lab"],
            input=json.encode(header),
            stdout=subprocess.PIPE,
            timeout=PATIENCE_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise Malformed(_("That game is too long to rehearse. Try fewer rounds or seats.")) from None
    finally:
        _stage.release()
    answer: Results | str = json.decode(done.stdout, type=Results | str)
    if isinstance(answer, str):
        raise Malformed(answer)
    return answer
