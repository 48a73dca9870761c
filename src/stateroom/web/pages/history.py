"""Looking back at a table: its whole story, the moments to rewind to, and its pictures."""

from litestar import Response, get
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, FromQuery
from msgspec import msgpack

from stateroom.engine import LARGEST_NUMBER, MODERATOR
from stateroom.engine.events import EVERYONE, AnyTold
from stateroom.tables.actions.vocabulary import vocabulary
from stateroom.tables.story import audiences, page_of_story, read_entries, still_true, talk_audiences
from stateroom.web.files.picture import PICTURES
from stateroom.web.forms import Count
from stateroom.web.replies import HEADERS, Reply
from stateroom.web.screens.painting import painter
from stateroom.web.screens.visit import AT_THE_DESK, AT_THE_TABLE, Visiting
from stateroom.web.site import COOKIE_SECONDS

EVENTS_A_PAGE = 500
STEPS_A_PAGE = 60


@get("/t/{code:str}/story", dependencies=AT_THE_TABLE)
async def story(
    visit: Visiting, after: Count = 0, talk: FromQuery[bool] = False, missed: FromQuery[bool] = False
) -> Reply:
    table, now = visit.table, visit.table.now
    reader = visit.member or (MODERATOR if visit.is_moderator else None)
    known = talk_audiences(now, reader) if talk else audiences(now, visit.member)
    since = table.presence.missed(reader).start if missed else 0
    entries, more = await page_of_story(table.store, table.id, now, known, after, EVENTS_A_PAGE, since)
    return visit.page(
        "story",
        talk=talk,
        missed=missed,
        secrets=painter(table).secrets() if now.room.debrief else "",
        story=[entry.told for entry in still_true(entries, now.room)],
        later=after + EVENTS_A_PAGE if more else None,
    )


@get("/t/{code:str}/rewind", dependencies=AT_THE_DESK)
async def moments(visit: Visiting, last: Count = LARGEST_NUMBER, every: FromQuery[bool] = False) -> Reply:
    """The steps that told of something, or every step, back from `last`."""
    table, now = visit.table, visit.table.now
    (rows,) = await table.store.latest_events(table.id, [EVERYONE], last, EVENTS_A_PAGE)
    stories: dict[int, list[AnyTold]] = {}
    for entry in read_entries(now.game, rows):
        stories.setdefault(entry.step, []).insert(0, entry.told)
    steps = await table.store.steps(table.id, last, STEPS_A_PAGE) if every else []
    actions = vocabulary(type(now.game))
    deeds = {step.number: (step.actor, actions.get(msgpack.decode(step.action).get("do"))) for step in steps}
    numbers = list(deeds or stories)[:STEPS_A_PAGE]
    return visit.page(
        "rewind",
        step=now.step,
        moments=[(number, stories.get(number), deeds.get(number)) for number in numbers],
        earlier=numbers[-1] - 1 if len(numbers) == STEPS_A_PAGE and numbers[-1] else None,
        every=every,
    )


@get("/t/{code:str}/files/{name:str}", dependencies=AT_THE_TABLE)
async def picture_file(visit: Visiting, name: FromPath[str]) -> Reply:
    files, kind = visit.table.now.game.files, PICTURES.get(name.partition(".")[2])
    if not (kind and name in files):
        raise NotFoundException
    forever = {"Cache-Control": f"private, max-age={COOKIE_SECONDS}, immutable"}
    return Response(files[name], media_type=kind, headers=HEADERS | forever)
