"""The calls in the API's reference, sent as they are written."""

import re
import shlex
from pathlib import Path

import httpx

MANUAL = (Path(__file__).parents[2] / "docs/reference/api.md").read_text(encoding="utf-8")


def test_the_example_opens_starts_and_views_a_table(server):
    (example,) = re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL)
    known = {"localhost:8000": server.url, "HOST_KEY": server.host_key}
    for call in example.split("curl ")[1:]:
        for name, value in known.items():
            call = call.replace(name, value)
        url, _flag, header, *data = shlex.split(call)
        headers, body = dict([header.split(": ")]), data[-1] if data else None
        reply = httpx.request("POST" if data else "GET", url, headers=headers, content=body, trust_env=False)
        answer = reply.raise_for_status().json()
        if tokens := answer.get("tokens"):
            known |= {
                "/ID/": f"/{answer['id']}/",
                "MODERATORS_TOKEN": tokens["moderator"],
                "NORTHS_TOKEN": tokens["north"],
            }
    assert answer["measures"]["table.round"] == 1


def test_every_route_of_the_openapi_document_is_in_the_manual(server):
    paths = httpx.get(f"{server.url}/api/openapi.json", trust_env=False).json()["paths"]
    calls = [
        f"{verb.upper()} {re.sub('{.*?}', '{id}', path)}" for path, verbs in paths.items() for verb in verbs
    ]
    assert len(calls) > 4
    assert [call for call in calls if f"`{call}" not in MANUAL] == []
