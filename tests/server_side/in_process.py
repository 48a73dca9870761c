"""Tables without a server, for tests of what a table does rather than of how it is reached."""

import asyncio

import msgspec

from stateroom.engine.header import Header
from stateroom.engine.library import convert, read_action
from stateroom.store import Store
from stateroom.tables import autoplay
from stateroom.tables.actions.admission import JoinTable
from stateroom.tables.actions.vocabulary import vocabulary
from stateroom.tables.hosting.caretaker import Caretaker
from stateroom.tables.hosting.founding import found_table
from stateroom.tables.hosting.hall import Hall
from stateroom.tables.story import audiences, talk_audiences
from stateroom.tables.tokens import HOST, digest, new_token
from stateroom.web.screens.desk import desk
from stateroom.web.screens.overview import overview, wall
from stateroom.web.screens.painting import painter
from stateroom.web.screens.sheets import draw_sheet
from stateroom.web.site import Site
from tests.server_side.clients import until

URLS = ["http://127.0.0.1:1"]


class Venue:
    def __init__(self, database):
        """Given a SQLite file or a URL."""
        self.path, self.runner = database, asyncio.Runner()
        self.run = self.runner.run
        self.store = Store(database if isinstance(database, str) else f"sqlite:///{database}")
        # Not opened, which would end the keys of a real server on this database.
        self.site = Site(Hall(self.store), "key", True, "secret", lambda: URLS, URLS, None)
        self.hall, self.caretaker = self.site.hall, Caretaker(self.site.hall)

    def close(self):
        self.hall.close()
        self.runner.close()
        self.store.close()

    def table(self, header, start=True):
        header = convert(header, Header)
        table = self.find(self.run(found_table(self.store, HOST, header, *header.lay_out()))[0])
        if start:
            table.do("moderator", "start")
        return table

    def until(self, condition):
        """The tables get on with their work meanwhile."""
        return until(lambda: self.run(asyncio.sleep(0.01)) or condition())

    def find(self, table_id):
        return LocalTable(self, self.run(self.hall.find("id", table_id)))


class LocalTable:
    def __init__(self, venue, table):
        self.venue, self.table, self.id = venue, table, table.id

    now = property(lambda self: self.table.now)
    room = property(lambda self: self.now.room)
    game = property(lambda self: self.now.game)
    measures = property(lambda self: self.now.view("moderator").measures)
    seats = property(lambda self: {seat.id: seat.members for seat in self.game.seats})

    def act(self, by, action, ask=None, key=None):
        return self.venue.run(self.table.act(by, action, ask, key))

    def send(self, by, do, ask=None, key=None, **fields):
        return self.act(by, read_action({"do": do, **fields}, vocabulary(type(self.game))), ask, key)

    def do(self, by, do, status="done", **fields):
        answer = self.send(by, do, **fields)
        assert answer.status == status, answer
        return answer

    def moderate(self, do, **fields):
        return self.do("moderator", do, **fields)

    def refusal(self, by, do, **fields):
        before = self.now
        answer = self.do(by, do, "refused", **fields)
        assert self.now is before
        return answer.reason

    def join(self, name, seat=None):
        """The new member, or None if they were refused or must wait."""
        token_digest = digest(new_token())
        self.act("", JoinTable(name, token_digest, seat))
        return self.table.signed_in(token_digest)

    def offers(self, who):
        return msgspec.to_builtins(self.now.offers(self.now.view(who)))

    def story(self, viewer="moderator"):
        """Oldest first."""
        return [entry.told for entry in self.table.story.latest(audiences(self.now, viewer), 1000)][::-1]

    def talk(self, viewer):
        """The words, oldest first."""
        entries = self.table.story.latest(talk_audiences(self.now, viewer), 1000)
        return [entry.told.event.words for entry in entries][::-1]

    def told(self, kind):
        return [told for told in self.story() if type(told.event).__name__ == kind]

    def screens(self):
        drawing, site = painter(self.table), self.venue.site
        players = {member: drawing.player(member) for seat in self.game.seats for member in seat.members}
        classroom = self.venue.run(self.venue.hall.with_classmates(self.table))
        whole = {"/class": overview(classroom, site, True), "/wall": wall(classroom, site)}
        return players | whole | {None: drawing.projector(site), "moderator": self.desk()}

    def desk(self):
        return desk(painter(self.table), self.venue.site, True, True)

    def sheet(self, viewer, name, /, **form):
        return draw_sheet(painter(self.table), name, viewer, form)

    def let_bots_play(self, rng):
        """One move, if any is theirs to make."""
        if move := autoplay.next_move(self.now, rng, self.table.server):
            by, attempts = move
            assert any(not self.act(by, action).reason for action in attempts), "a bot was refused"
        return bool(move)

    def views(self):
        people = ["moderator", *(member for seat in self.game.seats for member in seat.members)]
        views = {who: self.now.view(who) for who in people}
        return {
            who: (view.measures, view.details, self.offers(who), self.story(who), self.talk(who))
            for who, view in views.items()
        }
