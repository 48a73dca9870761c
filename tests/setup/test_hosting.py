"""The server as a service: its unit, its log, its health and its way of stopping."""

import json
import logging
import subprocess
from contextlib import closing
from datetime import datetime
from http.client import HTTPConnection

import pytest

from stateroom.cli.database import database_url
from stateroom.cli.logs import JsonLines
from tests.faults.outages import locked_file
from tests.faults.sabotaged import COMMAND
from tests.hosting import from_the_manual
from tests.server import STATEROOM, Server
from tests.server_side.clients import PATIENCE, Api, bearer, closing_code, hear
from tests.server_side.headers import ballot

SECRET = "Zoë fancies Kim"


def test_systemd_finds_nothing_wrong_with_the_manuals_unit(tmp_path):
    unit = tmp_path / "stateroom.service"
    unit.write_text(from_the_manual("ini", {"/opt/stateroom/bin/stateroom": STATEROOM}))
    checked = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr
    assert unit.name not in checked.stderr


def test_a_user_with_no_home_can_name_a_database(monkeypatch):
    monkeypatch.delattr("platformdirs.user_data_path")
    assert database_url("sqlite:///given.db") == "sqlite:///given.db"


def test_the_log_says_where_it_failed_but_has_no_key_and_nobodys_words(tmp_path):
    with (
        Server(tmp_path, command=COMMAND, env={"STATEROOM_HOST_KEY": "the-hosts-key"}) as server,
        Api(server) as api,
    ):
        table = api.table(ballot())
        table.do("moderator", "announce", 500, text=SECRET)
    (line,) = server.logged
    assert datetime.fromisoformat(line["time"]).tzinfo
    assert (line["level"], line["event"]) == ("error", "A request failed")
    assert [error["type"] for error in line["errors"]] == ["RuntimeError", "ValueError"]
    assert line["errors"][1]["stack"][-1].endswith(" announce")
    assert len(server.output.splitlines()) == 3 + 1
    assert not [
        secret for secret in ("fancies", server.host_key, *table.tokens.values()) if secret in server.output
    ]


@pytest.mark.parametrize(
    ("message", "arguments"),
    [
        ("It returned %s", (SECRET,)),
        (f"Task exception was never retrieved\nfuture: {SECRET}", ()),
        (f"Exception in callback say({SECRET!r})", ()),
        (ValueError(SECRET), ()),
    ],
)
def test_what_a_library_logs_is_cut_to_its_own_words(message, arguments):
    error = OSError(28, SECRET, SECRET)
    record = logging.LogRecord("asyncio", logging.ERROR, "", 0, message, arguments, (OSError, error, None))
    line = JsonLines().format(record)
    assert "fancies" not in line
    assert json.loads(line)["errors"][0]["reason"] == "No space left on device"


def test_actions_in_flight_are_finished_before_the_server_stops_and_sockets_are_told_to_come_back(tmp_path):
    """A lock on the database holds them up until it has begun to stop."""
    with Server(tmp_path) as server, Api(server) as api:
        table, vote = api.table(ballot(3)), json.dumps({"do": "vote", "choice": 1})
        with table.live("s1") as phone, closing(HTTPConnection("127.0.0.1", server.port)) as program:
            hear(phone)
            with locked_file(server):
                phone.send(vote)
                program.request("POST", f"{table.path}/actions", vote, bearer(table.tokens["s0"]))
                assert not table.measure("table.votes")
                server.process.terminate()
                assert closing_code(phone) == 1012
            assert program.getresponse().status == 200
        assert server.process.wait(PATIENCE) == 0
        server.start()
        assert table.measure("table.votes") == 2
    assert not server.logged
