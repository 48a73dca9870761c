"""`python -m tests.stored` plays each game to its end, and keeps the database under this release's number.

Run it once for each release, and leave earlier releases' files as they are.
"""

import json
import lzma
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import to_builtins

from stateroom.engine.library import installed_games
from tests.server_side.bot_games import header_of, play_out
from tests.server_side.in_process import Venue
from tests.server_side.records import record


def keep(venue, name):
    """With talk and a rewind. Returns what every later release must find."""
    table = venue.table(header_of(name))
    start, member = table.now.step, table.game.seats[0].members[0]
    table.moderate("rename_member", member=member, name="Zoë")
    table.moderate("skip")
    table.moderate("rewind", to=start)
    table.do(member, "say", text="Good luck", to=["table"])
    play_out(table, name)
    table.moderate("open_debrief")
    history = record(table)
    return {
        "id": table.id,
        "code": table.table.code,
        "member": member,
        "middle": history.standing[len(history.standing) // 2].number,
        "events": len(history.story("moderator")),
        "measures": to_builtins(table.measures),
    }


def main():
    release = Path(__file__).with_name(version("stateroom"))
    ours = [name for name, game in installed_games().items() if game.__module__.startswith("stateroom.")]
    with TemporaryDirectory() as folder:
        with closing(Venue(Path(folder, "played.db"))) as venue:
            games = {name: keep(venue, name) for name in ours}
        with closing(sqlite3.connect(Path(folder, "played.db"))) as database:
            database.execute("VACUUM INTO ?", [f"{folder}/kept.db"])
        Path(f"{release}.db.xz").write_bytes(lzma.compress(Path(folder, "kept.db").read_bytes()))
    lines = (f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in games.items())
    Path(f"{release}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


main()
