"""Players, bots and a clock, all at play while faults are caused, and the audit of what they left."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import count, cycle, pairwise
from random import Random

import httpx
from msgspec import msgpack
from sqlalchemy import NullPool, create_engine, func, select
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from stateroom.store import schema
from tests.server_side.clients import Api, ApiTable, bearer, until
from tests.server_side.headers import ballot

TABLES, SEATS = 4, 3
ENDLESS = 100_000
SECONDS_TO_ANSWER = 1.5
"""After that a player tries another server, as a load balancer would."""
UNANSWERED = (httpx.TransportError, WebSocketException, OSError)


class Player:
    """Posts 0, 1, 2 and so on, and votes in between. It sends each action until a server gives a verdict."""

    def __init__(self, load, table, who, connect):
        self.load, self.table, self.who, self.connect = load, table, who, connect
        self.accepted, self.tries, self.last_refused = Counter(), Counter(), 0
        self._number, self._rng = 0, Random(f"{load.tables.index(table)} {who}")
        self.last_accepted = 0
        """When the last action that was accepted had been sent."""

    def play(self):
        """It goes round the servers: now and then, and whenever one fails it."""
        rng, servers = self._rng, self.load.servers
        for server in cycle(rng.sample(servers, len(servers))):
            with suppress(*UNANSWERED), self.connect(self, server) as send:
                while not self._is_done and self._try(send) and (len(servers) == 1 or rng.random() > 0.1):
                    time.sleep(rng.uniform(0, 0.05))
            if self._is_done:
                return
            time.sleep(rng.uniform(0, 0.2))

    @property
    def _is_done(self):
        return self.load.is_abandoned or (self.load.is_ending and not self.tries[self._number])

    def _try(self, send):
        """Whether it got a verdict. Only a vote may be refused, for being the second of its round."""
        number, sent = self._number, time.time()
        action = (
            {"do": "vote", "choice": number % 3} if number % 2 else {"do": "post", "text": str(number // 2)}
        )
        self.tries[number] += 1
        answer = send(action, str(number))
        if answer["status"] == 503:
            self.last_refused = time.time()
            return False
        if (action["do"], answer["status"]) != ("vote", 409):
            assert answer["status"] == 200, answer
            self.accepted[action["do"]] += 1
            self.last_accepted = sent
        self._number += 1
        return True

    @contextmanager
    def by_http(self, server):
        def send(action, key):
            headers = bearer(self.table.tokens[self.who]) | {"Idempotency-Key": key}
            reply = client.post(f"{self.table.path}/actions", json=action, headers=headers)
            return reply.json() | {"status": reply.status_code}

        with Api(server) as client:
            client.timeout = self.load.patience
            yield send

    @contextmanager
    def by_socket(self, server):
        def send(action, key):
            socket.send(json.dumps(action | {"idempotency_key": key}))
            messages = (json.loads(socket.recv(self.load.patience)) for _message in count())
            return next(message for message in messages if message.get("idempotency_key") == key)

        address = f"ws://127.0.0.1:{server.port}{self.table.path}/live"
        with connect(address, proxy=None, open_timeout=self.load.patience, close_timeout=0) as socket:
            socket.send(json.dumps({"token": self.table.tokens[self.who]}))
            yield send


class Load:
    def __init__(self, servers, url=None):
        self.servers, self.database = servers, create_engine(url or servers[0].database, poolclass=NullPool)
        self.patience = SECONDS_TO_ANSWER if len(servers) > 1 else 60
        self.is_ending = self.is_abandoned = False
        with Api(servers[0]) as api:
            self.tables = [api.table(ballot(SEATS, rounds=ENDLESS)) for _table in range(TABLES)]
            bots = {"s0": "random", "s1": "random"}
            self.bots = api.table(ballot(rounds=ENDLESS, pace=0.3, bots=bots))
            self.clock = api.table(ballot(rounds=ENDLESS, clocks=True, seconds=1))
        seats = [(table, f"s{seat}") for table in self.tables for seat in range(SEATS)]
        ways = (Player.by_http, Player.by_socket)
        self.players = [Player(self, *seat, ways[at % 2]) for at, seat in enumerate(seats)]

    @contextmanager
    def running(self):
        """On the way out, every action gets its verdict, so that the audit knows what must be there."""
        with ThreadPoolExecutor(len(self.players)) as pool:
            self._playing = [pool.submit(player.play) for player in self.players]
            try:
                self.goes_on()
                yield self
                self.is_ending = True
                until(lambda: all(each.done() for each in self._playing))
                self._raise_failures()
            finally:
                self.is_abandoned = True

    def _raise_failures(self):
        for each in self._playing:
            if each.done():
                each.result()

    @property
    def accepted(self):
        return sum(player.accepted["post"] + player.accepted["vote"] for player in self.players)

    def is_refused(self, since):
        """Waits until someone at each table has been told that the server cannot save."""
        self.wait_for(
            lambda: {each.table for each in self.players if each.last_refused > since} == {*self.tables}
        )

    def wait_for(self, condition):
        return until(lambda: self._raise_failures() or condition())

    def play_a_while(self, rng):
        """Returns at a random moment, with actions in flight."""
        enough = self.accepted + rng.randint(1, 60)
        self.wait_for(lambda: self.accepted >= enough)
        time.sleep(rng.uniform(0, 0.05))

    def goes_on(self):
        """Waits until every player, the bots and the clock have acted anew. Returns the seconds it took."""
        since, steps = time.time(), schema.steps.c
        self.wait_for(lambda: all(player.last_accepted > since for player in self.players))
        for table in (self.bots, self.clock):
            later = select(func.count()).where(steps.table_id == table.id, steps.at > since)
            self.wait_for(lambda later=later: self._ask(later)[0][0])
        return time.time() - since

    def recovers(self):
        """After an outage of the whole service. Returns the seconds it took."""
        since = time.time()
        self.restart_the_clock()
        self.goes_on()
        return time.time() - since

    def restart_the_clock(self):
        """One that ran out long ago, while nobody could play, waits for its moderator."""
        with Api(self.servers[0]) as api:
            clock = through(api, self.clock)
            until(lambda: clock.send("moderator", "hold_clock", held=False).status_code == 200)

    def _ask(self, query):
        with self.database.connect() as connection:
            return connection.execute(query).all()

    def audit(self):
        """Against each server's memory, and against the disk. Returns the figures."""
        with ExitStack() as stack:
            apis = [stack.enter_context(Api(server)) for server in self.servers]
            for table in (self.bots, self.clock):
                through(apis[0], table).do("moderator", "end")
            for table in self.tables:
                self._audit_players(table, apis)
            votes = [step for step in self._steps(self.bots) if step[1]["do"] == "vote"]
            assert through(apis[0], self.bots).measure("table.votes") == len(votes)
            assert [by for by, _action, _at in votes] == [f"s{at % 2}" for at in range(len(votes))]
        timeouts = [at for _by, action, at in self._steps(self.clock) if action["do"] == "time_up"]
        assert all(later - earlier > 0.999 for earlier, later in pairwise(timeouts)), "A clock fired twice."
        assert not [fault for server in self.servers for fault in server.faults]
        return {
            "acknowledged actions, each stored once": self.accepted,
            "actions that had to be sent again": sum(
                tries > 1 for player in self.players for tries in player.tries.values()
            ),
            "bots' moves": len(votes),
            "clocks that ran out": len(timeouts),
        }

    def _audit_players(self, table, apis):
        steps, players = self._steps(table), [player for player in self.players if player.table is table]
        for player in players:
            own = [action for by, action, _at in steps if by == player.who]
            assert Counter(action["do"] for action in own) == player.accepted
            posts = [int(action["text"]) for action in own if action["do"] == "post"]
            assert posts == list(range(player.accepted["post"]))
        votes = sum(player.accepted["vote"] for player in players)
        for api in apis:
            until(lambda api=api: through(api, table).measure("table.votes") == votes)
            assert through(api, table).measure("table.round") == votes // SEATS + 1

    def _steps(self, table):
        """Who did what and when, after the header."""
        steps = schema.steps.c
        query = select(steps.number, steps.actor, steps.action, steps.at).where(steps.table_id == table.id)
        rows = self._ask(query.order_by(steps.number))
        assert [row.number for row in rows] == list(range(len(rows)))
        return [(row.actor, msgpack.decode(row.action), row.at) for row in rows[1:]]


def through(api, table):
    return ApiTable(api, table.id, table.code, table.tokens)
