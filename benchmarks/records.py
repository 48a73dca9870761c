"""Each export of a usual game and of one ten times as long, and what making it does to another table."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import chain, islice
from statistics import median

from benchmarks.debrief import PATIENCE_SECONDS, games
from benchmarks.ways import Api, Client, milliseconds
from benchmarks.workload import header_for, rounds_of
from stateroom.engine import MODERATOR
from stateroom.tables.people import IssueLink
from stateroom.tables.tokens import digest, new_token
from stateroom.web.exports import FORMATS
from tests.server import Server
from tests.server_side.bot_games import header_of, played
from tests.server_side.in_process import Venue

COLUMNS = ("steps", *FORMATS, "nameless", "replay", "dice", "zip kB", "action", "worst")


def report_records(server: Server, quick: bool) -> None:
    print("\nA finished game's exports, replay and audit in ms, and an action at another table meanwhile")
    print(f"{'':22}" + "".join(f"{column:>9}" for column in COLUMNS))
    for times in (1,) if quick else (1, 10):
        for name, options in islice(games(times), 1 if quick else None):
            with closing(Venue(server.db)) as venue:
                table, token = played(venue, header_of(name, **({} if quick else options))), new_token()
                table.act(MODERATOR, IssueLink(MODERATOR, digest(token)))
            export, page = f"/api/tables/{table.id}/export?format=", f"/t/{table.table.code}"
            paths = [export + wanted for wanted in (*FORMATS, "archive&anonymous=true")]
            *figures, usual, worst = _time(server, [*paths, f"{page}/replay?at=20", f"{page}/dice"], token)
            whole = "".join(f"{each:9.0f}" for each in (table.now.step, *figures))
            print(f"{name:18}{f'×{times}':>4}{whole}{usual:9.1f}{worst:9.1f}", flush=True)


def _time(server: Server, paths: list[str], token: str) -> list[float]:
    """First all of them while another table plays, which also loads the libraries. Then each alone."""
    client, signed = Client(server), {"Authorization": f"Bearer {token}"}
    client.connection.timeout = PATIENCE_SECONDS
    other, moves = Api(header_for(2), Client(server)), chain.from_iterable(rounds_of(header_for(2)))
    with ThreadPoolExecutor(1) as apart:
        asked, waits = [apart.submit(client.ask, path, signed) for path in paths], list[float]()
        while not (waits and asked[-1].done()):
            waits.append(milliseconds(other.act, next(moves)))
    _reply, archive = [each.result() for each in asked][list(FORMATS).index("archive")]
    alone = [milliseconds(client.ask, path, signed) for path in paths]
    return [*alone, len(archive) / 1000, median(waits), max(waits)]
