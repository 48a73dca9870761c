"""For any game: two tables that differ only in a secret look the same to everyone who may not know it."""

import asyncio
import difflib
import hashlib
import json
import re
from contextlib import ExitStack, closing, suppress
from random import Random
from typing import NamedTuple

from msgspec import to_builtins

from stateroom.engine import MODERATOR, Refused, Scene, View, referee
from stateroom.engine.actions import Start
from stateroom.engine.dice import Dice
from stateroom.engine.header import Header, suggested_seats
from stateroom.engine.library import convert, find_game
from stateroom.reports.debrief import debrief_of
from stateroom.reports.record import record_of
from stateroom.store import Store
from stateroom.tables.server import Server
from stateroom.tables.state.codec import read_game, write_game
from stateroom.tables.table import Table
from stateroom.web.look import look_of
from tests.length import LONG
from tests.peaceman import nations
from tests.server_side import revolutions
from tests.server_side.clients import Api, Browser, bearer, hear, timeless
from tests.server_side.headers import answer_to

SEED = "same"
SHEETS = {"revolution": revolutions.SHEETS, "peaceman": nations.SHEETS}
# They differ between any two tables: a CSRF token, the token on a join page, the QR code, and a turn's time.
ACCIDENTS = re.compile(r'[0-9a-f]{128}|pass=\w+|(token|pass)" value="[\w-]+|class="qr.*?</svg>|>\d+ s<')


class World(NamedTuple):
    """A step is someone and their action, or a function of the table."""

    header: dict
    steps: list = ()
    """These are taken while everyone looks on."""
    before: list = ()


def assert_secret(server, first, second, *, insiders, eyes=4):
    """Each insider can tell the worlds apart. No other member can, nor a watcher.

    It looks through the eyes of the last outsider of a few seats or, in the long form, of all of them.
    """
    visits = (_visit(server, each, insiders, eyes) for each in (first, second))
    (known, shown, ended), (other_known, other_shown, other_ended) = visits
    assert [who for who in insiders if known[who] == other_known[who]] == [], "an insider cannot tell"
    # The last round's close may itself tell the secret. The debrief as it was before that is in `shown`.
    if ended["in public"] == other_ended["in public"]:
        shown, other_shown = shown | ended, other_shown | other_ended
    assert shown.keys() == other_shown.keys()
    for where in shown:
        assert shown[where] == other_shown[where], _leak(where, shown[where], other_shown[where])


def _leak(where, *seen):
    lines = difflib.unified_diff(
        *(json.dumps(each, indent=0).replace(r"\n", "\n").split("\n") for each in seen)
    )
    return "\n".join([f"the secret shows in {where}", *lines])


def _visit(server, world, insiders, eyes):
    with ExitStack() as stack:
        table = stack.enter_context(Api(server)).table(world.header | {"seed": SEED}, start=False)
        for step in [(MODERATOR, {"do": "start"}), *world.before]:
            _take(table, step)
        seats = table.get(MODERATOR, "")["seats"].values()
        teams = [[who for who in team if who not in insiders] for team in seats]
        outsiders = [who for team in teams for who in (team if LONG else team[-1:])][: None if LONG else eyes]
        browsers = {who: stack.enter_context(Browser(server)).sit(table, who) for who in outsiders}
        watcher = browsers[None] = stack.enter_context(Browser(server))
        screens = [(who, "") for who in outsiders] + [(None, "/projector"), (None, "/wall")]
        sockets = {(who, "/live"): stack.enter_context(table.live(who)) for who in outsiders}
        for who, path in screens:
            sockets[who, path] = stack.enter_context(browsers[who].socket(table.page + path))
        pushes = {at: [hear(socket)] for at, socket in sockets.items()}
        for step in world.steps:
            _take(table, step)
            for at, socket in sockets.items():
                pushes[at] += _pushed(socket)

        shown = {f"{who}'s pushes at {path!r}": heard for (who, path), heard in pushes.items()}
        shown |= {f"{who}'s API": _answers(table, who) for who in outsiders}
        stories = [(who, path) for who in browsers for path in ("/story", "/story?talk=true")]
        lookers = list(browsers)[0 if LONG else -2 :]
        stories += [(who, path) for who in lookers for path in ("/dice", "/replay?at=9999")]
        for who, path in [*screens, *stories, (None, "")]:
            shown[f"{who}'s page {path!r}"] = browsers[who].get(table.page + path).raise_for_status().text
        for who, path in screens[: -1 if LONG else -2]:
            for name, form in SHEETS.get(world.header["game"], {}).items():
                sheet = browsers[who].sheet(table.page + path, name, **form)
                shown[f"{who}'s sheet {name}"] = f"{sheet.status_code} {sheet.text}"
        for who in outsiders:
            exported = table.api.get(f"{table.path}/export?format=csv", headers=bearer(table.tokens[who]))
            shown[f"{who}'s export"] = exported.text
        picture = watcher.get(f"{table.page}/board.png")
        shown["board.png"] = (
            picture.status_code if picture.is_error else hashlib.sha256(picture.content).hexdigest()
        )
        shown["the debrief so far"] = _debrief_so_far(server, table, outsiders)
        known = {who: _answers(table, who) for who in insiders}
        for who in set(insiders) - {MODERATOR}:
            known[who] += watcher.sit(table, who).get(table.page).text
        browsers[None] = stack.enter_context(Browser(server))  # the watcher's has been an insider's since
        return _plain(known, table), _plain(shown, table), _plain(_debriefs(table, browsers), table)


def _debrief_so_far(server, table, outsiders):
    """Its slides, and the outsiders' summaries. No page has those before the end, so they are made here."""

    async def read(store):
        with closing(await Table.load(Server(store), "id", table.id)) as stored:
            return await record_of(stored)

    with closing(Store(server.database)) as store:
        record = asyncio.run(read(store))
    debrief = debrief_of(look_of(record.now.room.game).lesson(record), None)
    summaries = [debrief.summaries[record.now.game.seat_of(who)] for who in outsiders]
    return [re.sub(r"'\d+ s'", "", repr(each)) for each in (*debrief.slides, *summaries, debrief.glance)]


def _debriefs(table, browsers):
    """If the game were ended now."""
    table.send(MODERATOR, "end")
    pages = [(who, "/debrief" if who else "/debrief/slides") for who in list(browsers)[0 if LONG else -2 :]]
    seen = {
        f"{who}'s {path}": browsers[who].get(table.page + path).raise_for_status().text for who, path in pages
    }
    report = table.api.get(f"{table.path}/export?format=html", headers=bearer(table.tokens[MODERATOR]))
    seen["in public"] = [browsers[None].get(table.page + path).text for path in ("/projector", "/story")]
    return seen | {"the report": report.raise_for_status().text.partition("</style>")[2]}


def _take(table, step):
    return step(table) if callable(step) else table.do(step[0], **step[1])


def _pushed(socket):
    """All up to the answer to a ping: a page's socket gives the time, and the API's calls it malformed."""
    socket.send("ping")
    heard = [hear(socket)]
    while not (heard[-1].pop("now", None) or "reason" in heard[-1]):
        heard.append(hear(socket))
    return [message for message in heard if message and "reason" not in message]


def _answers(table, who):
    return json.dumps([table.view(who), table.events(who), table.get(who, "")], indent=0)


def _plain(seen, table):
    if isinstance(seen, dict):
        return {key.replace(table.code, "CODE"): _plain(value, table) for key, value in seen.items()}
    if isinstance(seen, list):
        return [_plain(value, table) for value in seen]
    return ACCIDENTS.sub("", timeless(seen.replace(table.code, "CODE"))) if isinstance(seen, str) else seen


def find_secrets(name, seed):
    """Plays at random, and yields each pair of worlds that the game's own rules say differ only in a secret.

    They are two answers to one offer, or an answer that nobody waits for and none. Each comes with its kind
    and its insiders.
    """
    header, rng = _full_table(name), Random(seed)
    game, before = convert(header, Header).lay_out()[0], []
    game, _told = _after(game, MODERATOR, Start())
    while (waiting := referee.awaited(game)) and (LONG or len(before) < 40):
        who = rng.choice([member for seat in game.seats for member in seat.members])
        view = View(game, who, waiting)
        for offer in [*view.awaited, *view.optional]:
            one, other = (answer_to(offer, game, who, rng) for _answer in range(2))
            if not (one and other) or any(referee.objection(game, who, each) for each in (one, other)):
                assert offer.open_ended, "an offer was refused"
                continue
            for rival in [other] if offer in view.awaited else [other, None]:
                if insiders := _insiders(game, who, one, rival):
                    steps = [[(who, to_builtins(action))] if action else [] for action in (one, rival)]
                    worlds = [World(header, each, list(before)) for each in steps]
                    yield f"{'which' if rival else 'whether'} {one.do()}", *worlds, insiders
        if not (view.optional and rng.random() < 0.2):
            who = rng.choice(rng.choice(waiting).who)
        view = View(game, who, waiting)
        if action := answer_to(rng.choice(view.awaited or view.optional), game, who, rng):
            with suppress(Refused):
                game, _told = _after(game, who, action)
                before.append((who, to_builtins(action)))


def _full_table(name):
    kind = find_game(name)
    seats = suggested_seats(kind, kind.short_seats)
    for seat, laid_out in zip(seats, Header(name, seats, kind.short_options).lay_out()[0].seats, strict=True):
        seat["members"] = [f"{laid_out.id}-{number}" for number in range(laid_out.team_size().of_bots)]
    return {"game": name, "seats": seats, "options": kind.short_options}


def _after(game, who, action):
    scene = Scene(game := read_game(type(game), write_game(game), game.options, game.files), Dice(seed=SEED))
    if action:
        referee.act(game, who, action, scene)
    return game, scene.story


def _insiders(game, who, *actions):
    """Who may tell the actions apart, and can. Empty if everyone may."""
    games, stories = zip(*(_after(game, who, action) for action in actions), strict=True)
    if any(not told.audience for story in stories for told in story):
        return []
    seats = {game.seat_of(who), *(seat for story in stories for told in story for seat in told.audience)}
    # A state is one team with its parent.
    realms = {seat.id: game.measures().get(f"{seat.id}.parent") or seat.id for seat in game.seats}
    seats = {seat for seat, realm in realms.items() if realm in map(realms.get, seats)}

    def can_tell(viewer):
        views = [View(each, viewer, referee.awaited(each)) for each in games]
        heard = [[told for told in story if game.seat_of(viewer) in told.audience] for story in stories]
        one, other = ((view.measures, view.details, view.awaited, view.optional) for view in views)
        return one != other or heard[0] != heard[1]

    # A law may open a seat's books to others.
    seats |= {
        seat.id for seat in game.seats if {name.split(".")[0] for name in game.secrets(seat.id)} & seats
    }
    # An action that tells nobody anything may still be public. Only the watcher's view can say.
    if not any(stories) and can_tell(None):
        return []
    return [member for seat in game.seats if seat.id in seats for member in seat.members if can_tell(member)]
