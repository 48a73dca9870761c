"""The page on which anyone can check a table's dice."""

from litestar import get

from stateroom.engine.dice import commitment
from stateroom.reports.audit import audit
from stateroom.reports.record import aside, record_of
from stateroom.web.replies import Reply
from stateroom.web.screens.visit import AT_THE_TABLE, Visiting


@get("/t/{code:str}/dice", dependencies=AT_THE_TABLE)
async def dice_page(visit: Visiting) -> Reply:
    async with visit.table.server.reporting:
        record = await record_of(visit.table)
        found = await aside(audit, record, [commitment(seed) for seed in record.now.room.seeds], visit.member)
    shown = record.now.shown_seeds
    seeds = [seed if seed.secret in shown else seed._replace(secret="") for seed in found.seeds]
    return visit.page("dice", audit=found._replace(seeds=seeds), game=record.now.game)
