"""Every feature of every game, on a usual input and on one ten times as large, ranked by the wait.

`times` says how large: 1, 10, or 0 for the least that shows that it runs.
"""

import re
import resource
import secrets
import subprocess
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain, islice, product
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from benchmarks.ways import Api, Client, milliseconds
from benchmarks.workload import header_for, rounds_of
from stateroom.engine import MODERATOR
from stateroom.games.nationgame.maps.generator import generate
from stateroom.games.nationgame.maps.grid import to_png
from stateroom.tables.actions.people import IssueLink
from stateroom.tables.tokens import digest, new_token
from stateroom.web.look import look_of
from stateroom.web.pages.exports import FORMATS
from tests.server import STATEROOM, Server
from tests.server_side.bot_games import header_of, played
from tests.server_side.in_process import Venue

Features = Iterator[tuple[str, Callable[[], object]]]
"""In the order of their use. Only the calls are timed, and not what is done between them."""

CLASS_SIZE, LAND_KM2 = 30, 240_000
_ISSUE = {"party": "A", "A": [1, 1, 0, 0], "B": [0, 0, 0, 0]}
# So many times the usual length, with levels and a key that let them last.
GAMES: dict[str, Callable[[int], dict[str, Any]]] = {
    "government": lambda n: {"seats": 6, "rounds": 12 * n, "utopia_level": 9999, "failure_level": -9999},
    "forbidden-kingdom": lambda n: {"key": [[_ISSUE, _ISSUE | {"A": [0, 0, 1, 1]}]] * 3 * n},
    "revolution": lambda n: {"rounds": 8 * n},
    "peaceman": lambda n: {"rounds": 24 * n, "guided": True},
    "nationgame": lambda n: {"seats": 4, "rounds": 30 * n},
}


class Person:
    """With a browser, which follows redirects, and a token for the API."""

    def __init__(self, server: Server, link: str, token: str = "") -> None:
        self.http = httpx.Client(
            base_url=server.url, timeout=600, trust_env=False, verify=False, follow_redirects=True
        )
        self.token = token
        self.ask("GET", link, follow_redirects=False)

    def ask(self, method: str, path: str, **more: Any) -> httpx.Response:
        csrf = "".join(each.value or "" for each in self.http.cookies.jar if "-csrf" in each.name)
        headers = (
            {"Authorization": f"Bearer {self.token}"} if path.startswith("/api") else {"X-CSRFToken": csrf}
        )
        self.reply = self.http.request(method, path, headers=headers, **more)
        if self.reply.is_error:
            raise RuntimeError(f"{path} answered {self.reply.status_code}: {self.reply.text[-600:]}")
        return self.reply

    def gets(self, path: str) -> Callable[[], httpx.Response]:
        return partial(self.ask, "GET", path)

    def posts(self, path: str, file: bytes | None = None, **form: object) -> Callable[[], httpx.Response]:
        return partial(self.ask, "POST", path, data=form, files={"file": file} if file else None)

    def fields(self, names: str) -> dict[str, Any]:
        """Those of the last page."""
        return dict(re.findall(rf'name="({names})"[^>]*? value="([^"]*)"', self.reply.text))


def command(*arguments: object) -> Callable[[], object]:
    return partial(subprocess.check_output, [STATEROOM, *map(str, arguments)])


def saved(server: Server, name: str, body: bytes) -> Path:
    (path := Path(server.folder, name)).write_bytes(body)
    return path


def of_a_game(server: Server, host: Person, game: str, times: int) -> Features:
    """Bots play it to its end. It is then rewound a little, for the features of a game in play."""
    with closing(Venue(server.db)) as venue:
        table = played(venue, header_of(game, secrets.token_hex(4), **(GAMES[game](times) if times else {})))
        tokens = {who: new_token() for who in (MODERATOR, table.game.seats[0].members[0])}
        for who, token in tokens.items():
            table.act(MODERATOR, IssueLink(who, digest(token)))
    page, api, late = f"/t/{table.table.code}", f"/api/tables/{table.id}", table.now.step * 9 // 10
    moderator, player = (Person(server, f"{page}/link?key={token}", token) for token in tokens.values())
    yield "debrief", player.gets(f"{page}/debrief")
    yield "debrief: opening the secrets", moderator.posts(f"{page}/debrief/slides")
    yield "debrief: the teacher's page", moderator.gets(f"{page}/debrief/teacher")
    yield "dice page", player.gets(f"{page}/dice")
    yield "story", player.gets(f"{page}/story")
    told = 0
    while (events := player.ask("GET", f"{api}/events?after={told}&limit=1000").json())["more"]:
        told += len(events["events"])
    told = max(told + len(events["events"]) - 100, 0)
    yield "story: the last hundred events", player.gets(f"{page}/story?after={told}")
    yield "API: the last hundred events", player.gets(f"{api}/events?after={told}")
    yield "replay", player.gets(f"{page}/replay?at={late}")
    yield "export without names", moderator.posts(f"{page}/export", format="archive", anonymous="true")
    files = {}
    for name, format in FORMATS.items():
        yield f"export: {name}", moderator.gets(f"{api}/export?format={name}")
        files[name] = saved(server, f"table.{format.suffix}", moderator.reply.content)
    yield "import", host.posts("/import", files["archive"].read_bytes())
    yield "fork", host.posts(f"{page}/fork", step=late)
    yield "rewind page", moderator.gets(f"{page}/rewind")
    yield "rewind", partial(moderator.ask, "POST", f"{api}/actions", json={"do": "rewind", "to": late})
    yield "player's screen", player.gets(page)
    yield "projector", moderator.gets(f"{page}/projector")
    yield "desk", moderator.gets(f"{page}/moderator")
    yield "API: view", player.gets(f"{api}/view")
    yield "dispatch", moderator.gets(f"{page}/dispatch")
    yield "dispatch: publishing", moderator.posts(f"{page}/dispatch?round=1", then="publish")
    yield "dispatch: reading", player.gets(f"{page}/news")
    if look_of(game).draws_board:
        yield "board picture", player.gets(f"{page}/board.png")
    yield "stateroom play", command("play", files["script"])
    if times:
        yield "stateroom verify", command("verify", files["archive"])
        yield "stateroom export", command("export", table.id, files["archive"], "--db", server.database)
        yield "stateroom import", command("import", files["archive"], "--db", server.database)


def of_a_class(server: Server, host: Person, game: str, times: int) -> Features:
    names = islice(product(ascii_lowercase, repeat=2), CLASS_SIZE * times or 12)
    roster = "\n".join(["Name", *(f"Student {first.upper()}{second} Surname" for first, second in names)])
    yield "class list", host.posts(f"/games/{game}/class", roster.encode())
    form = host.fields(r"tables|seats|people\.[\w.]+")
    yield "class: opening", host.posts(f"/games/{game}/new", **form)
    door, student = host.reply.url.path.removesuffix("/class"), Person(server, "/")
    yield "class: door", student.gets(f"{door}?find=Student")
    yield "class: joining", student.posts(f"{door}/join", **student.fields("token|place"))
    yield "class: print kit", host.gets(f"{door}/print")
    yield "class: starting", host.posts(f"{door}/class", do="start")
    yield "class: overview", host.gets(f"{door}/class")
    yield "class: wall", host.gets(f"{door}/wall")
    yield "class: ending", host.posts(f"{door}/class", do="end")
    yield "class: debrief", host.gets(f"{door}/debrief/class")
    if times and game == "government":
        yield "stateroom roster", command("roster", saved(server, "class.csv", roster.encode()))


def of_a_new_table(server: Server, host: Person, game: str, times: int) -> Features:
    """Only a map has a size."""
    if times <= 1:
        yield "front page", host.gets("/")
        yield "rules", host.gets(f"/games/{game}/rules")
        yield "trying it against bots", host.posts(f"/games/{game}/try")
        host.ask("POST", f"{host.reply.url.path}/delete")
        yield "new table: form", host.gets(f"/games/{game}/new")
        yield "stateroom demo", command("demo", game)
    yield "new table: opening", host.posts(f"/games/{game}/new", seats=look_of(game).game.usual_seats)
    page = host.reply.url.path.removesuffix("/moderator")
    if game == "nationgame":
        picture = to_png(generate(secrets.token_hex(4), LAND_KM2 * times))
        yield "map: uploading", host.posts(f"{page}/map", picture, do="upload")
        yield "map: using", host.posts(f"{page}/map", do="use")
        yield "stateroom map", command("map", saved(server, "map.png", picture))


def processor_seconds(server: Server) -> float:
    """Of the server and its children, and of the commands."""
    commands, pid = resource.getrusage(resource.RUSAGE_CHILDREN), server.process.pid
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()[13:15]
    own = time.clock_gettime(~pid << 3 | 2)  # Linux's number for that process's clock
    return own + sum(map(int, ticks)) / 100 + commands.ru_utime + commands.ru_stime


@contextmanager
def another_table(server: Server, waits: list[float]) -> Iterator[None]:
    """It acts twenty times a second meanwhile, and notes how long each action takes."""
    header, done = header_for(2), threading.Event()
    table = Api(header, Client(server))

    def play() -> None:
        for move in chain.from_iterable(rounds_of(header)):
            waits.append(milliseconds(table.act, move))
            if done.wait(0.05):
                return

    with ThreadPoolExecutor() as apart:
        playing = apart.submit(play)
        try:
            yield
        finally:
            done.set()
            playing.result()


def survey(
    server: Server, quick: bool, by_processor: bool
) -> dict[tuple[str, str], list[tuple[float, float]]]:
    """Each wait, with the longest at another table meanwhile.

    A usual input goes first on the new server, and so pays for whatever is loaded on first use.
    """
    clock = partial(processor_seconds, server) if by_processor else time.perf_counter
    host, waits, others = Person(server, f"/host?key={server.host_key}"), defaultdict(list), list[float]()
    sizes = (0,) if quick else (1, 1, 10)
    with another_table(server, others):
        for game, features, times in product(
            islice(GAMES, 1 if quick else None), (of_a_new_table, of_a_class, of_a_game), sizes
        ):
            for name, use in features(server, host, game, times):
                start, before = clock(), len(others)
                use()
                waits[name, game].append(((clock() - start) * 1000, max(others[before:], default=0)))
    return waits


def report_survey(quick: bool, by_processor: bool) -> None:
    with TemporaryDirectory() as folder, Server(folder) as server:
        waits = survey(server, quick, by_processor)
    print(f"\nEvery feature, the longest first, in ms of {'processor time' if by_processor else 'waiting'}")
    print(f"{'':52}{'elsewhere':>10}{'first use':>10}{'usual':>10}{'×10':>10}{'ratio':>10}")
    for (name, game), uses in sorted(waits.items(), key=lambda row: -max(row[1])[0]):
        times_ms, elsewhere = zip(*uses, strict=True)
        ratio = f"{times_ms[2] / times_ms[1]:10.1f}" if times_ms[2:] else ""
        print(
            f"{name:34}{game:18}" + "".join(f"{each:10.0f}" for each in (max(elsewhere), *times_ms)) + ratio
        )
