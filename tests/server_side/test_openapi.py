"""The OpenAPI document says what the server does."""

import re

import pytest

from stateroom.engine.library import installed_games
from stateroom.tables.actions.vocabulary import vocabulary
from stateroom.web.api.calls import router
from tests.nationgame.driver import header as nationgame
from tests.peaceman.nations import peaceman
from tests.server_side.clients import bearer
from tests.server_side.headers import ballot, four_governments, kingdom
from tests.server_side.revolutions import revolution

TYPES = {
    "object": [dict],
    "array": [list],
    "string": [str],
    "integer": [int],
    "number": [int, float],
    "boolean": [bool],
    "null": [type(None)],
}


@pytest.fixture
def document(api):
    return api.get("/api/openapi.json").raise_for_status().json()


def fits(value, schema, document):
    """Shapes only, and stricter than JSON Schema: a field that is not described does not fit."""
    if "$ref" in schema:
        return fits(value, document["components"]["schemas"][schema["$ref"].split("/")[-1]], document)
    if "anyOf" in schema:
        return any(fits(value, option, document) for option in schema["anyOf"])
    kinds = schema.get("type", list(TYPES))
    allowed = [each for kind in ([kinds] if isinstance(kinds, str) else kinds) for each in TYPES[kind]]
    if type(value) not in allowed or value not in schema.get("enum", [value]):
        return False
    if isinstance(value, list):
        return all(fits(item, schema.get("items", {}), document) for item in value)
    if isinstance(value, dict):
        known = schema.get("properties") or dict.fromkeys(value, schema.get("additionalProperties", {}))
        complete = set(schema.get("required", ())) <= set(value) <= set(known)
        return complete and all(fits(item, known[name], document) for name, item in value.items())
    return True


def content(part):
    return part["content"]["application/json"]["schema"]


def test_it_lists_every_route_and_all_that_it_refers_to(document):
    routes = {
        (route.path_format, method.lower())
        for route in router.routes
        for method in route.methods - {"OPTIONS"}
    }
    assert {(path, method) for path, calls in document["paths"].items() for method in calls} == routes
    assert document["openapi"].startswith("3.1")
    references = set(re.findall(r"'#/components/schemas/([^']*)'", str(document)))
    assert references == set(document["components"]["schemas"])


def test_it_describes_every_action_of_every_game(document):
    schemas = document["components"]["schemas"].values()
    described = {do for each in schemas for do in each.get("properties", {}).get("do", {}).get("enum", ())}
    assert described == {do for game in installed_games().values() for do in vocabulary(game)}


@pytest.mark.parametrize(
    "header",
    [
        ballot(),
        four_governments(),
        kingdom(clocks=True),
        revolution(),
        peaceman(),
        nationgame({"a": 0, "b": 20}),
    ],
    ids=lambda each: each["game"],
)
def test_real_requests_and_answers_fit_its_schemas(api, document, header):
    table, paths = api.table(header, start=False), document["paths"]
    create, act = paths["/api/tables"]["post"], paths["/api/tables/{table_id}/actions"]["post"]
    assert fits(header, content(create["requestBody"]), document)
    assert not fits({"do": "skip", "dice": [1]}, content(act["requestBody"]), document)
    replies = [(create, api.create(header)), (create, api.create({})), (act, table.send("moderator", "fly"))]
    actions = [{"do": "configure_table", "real_dice": True}, {"do": "start"}, {"do": "start", "ask": "x"}]
    for action in [*actions, *[{"do": "skip"}] * 5, {"do": "roll_event"}, {"do": "end"}]:
        assert fits(action, content(act["requestBody"]), document)
        replies.append((act, table.send("moderator", **action)))
        for path in ("", "/view", "/events"):
            call = paths[f"/api/tables/{{table_id}}{path}"]["get"]
            for headers in ({}, *map(bearer, ["wrong", *list(table.tokens.values())[:2]])):
                replies.append((call, api.get(table.path + path, headers=headers)))
    for call, reply in replies:
        assert fits(reply.json(), content(call["responses"][str(reply.status_code)]), document), reply.text
