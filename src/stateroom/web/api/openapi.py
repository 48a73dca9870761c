"""The OpenAPI document, from the same types that check each request."""

from functools import cache
from importlib.metadata import version
from typing import Any

from litestar import get
from msgspec import json

from stateroom.engine.header import Header
from stateroom.engine.library import installed_games
from stateroom.engine.limits import LARGEST_NUMBER
from stateroom.tables.actions.vocabulary import vocabulary
from stateroom.web.api.calls import MOST_EVENTS_A_PAGE, About, Created, EventPage, Result, TableView
from stateroom.web.pages.exports import FORMATS

ERRORS = {
    "401": "No token",
    "403": "The wrong token",
    "404": "No such table",
    "413": "The body is too large",
    "422": "Malformed",
    "429": "Too many wrong tokens or keys from this address",
    "503": "The database failed, and nothing has changed",
}


@get("/api/openapi.json")
async def openapi() -> dict[str, Any]:
    return _document()


@cache
def _document() -> dict[str, Any]:
    actions = list(
        dict.fromkeys(kind for game in installed_games().values() for kind in vocabulary(game).values())
    )
    types = [Header, Created, About, TableView, Result, EventPage, *actions]
    refs, schemas = json.schema_components(types, ref_template="#/components/schemas/{name}")
    schema = dict(zip(types, refs, strict=True))
    for action in actions:
        schemas[schema[action]["$ref"].rpartition("/")[2]]["properties"]["ask"] = {"type": ["string", "null"]}
    problem = {"type": "object", "properties": {"reason": {"type": "string"}}, "required": ["reason"]}

    def operation(summary: str, answers: dict[str, tuple[str, type]], **more: Any) -> dict[str, Any]:
        responses = {code: _body(problem, text) for code, text in ERRORS.items()}
        responses |= {code: _body(schema[kind], text) for code, (text, kind) in answers.items()}
        return {"summary": summary, "responses": dict(sorted(responses.items())), **more}

    table = [_parameter("table_id", "path", required=True, type="string")]
    paging = [
        _parameter("after", "query", type="integer", minimum=0, maximum=LARGEST_NUMBER),
        _parameter("limit", "query", type="integer", minimum=1, maximum=MOST_EVENTS_A_PAGE),
    ]
    create = operation(
        "Open a table, with the host's key",
        {"201": ("The table and its tokens", Created)},
        requestBody=_body(schema[Header], "A script's header", required=True),
    )
    act = operation(
        "Take an action",
        {"200": ("On disk", Result), "202": ("Waiting for real dice", Result), "409": ("Refused", Result)},
        parameters=[*table, _parameter("Idempotency-Key", "header", type="string")],
        requestBody=_body({"anyOf": [schema[action] for action in actions]}, "An action", required=True),
    )
    about = operation("Names, seats and seed hashes", {"200": ("The table", About)}, parameters=table)
    view = operation("What the caller may see and do", {"200": ("The view", TableView)}, parameters=table)
    events = operation("The caller's events", {"200": ("One page", EventPage)}, parameters=table + paging)
    wanted = [
        _parameter("format", "query", required=True, enum=[*FORMATS, "fault"]),
        _parameter("anonymous", "query", type="boolean"),
    ]
    export = operation("The table as a file, for the moderator", {}, parameters=table + wanted)
    files: dict[str, Any] = {format.media_type: {} for format in FORMATS.values()}
    export["responses"] = {"200": {"description": "The file", "content": files}} | export["responses"]
    return {
        "openapi": "3.1.0",
        "info": {"title": "Stateroom", "version": version("stateroom")},
        "security": [{"token": []}],
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
        "paths": {
            "/api/tables": {"post": create},
            "/api/tables/{table_id}": {"get": about},
            "/api/tables/{table_id}/actions": {"post": act},
            "/api/tables/{table_id}/view": {"get": view},
            "/api/tables/{table_id}/events": {"get": events},
            "/api/tables/{table_id}/export": {"get": export},
        },
    }


def _parameter(name: str, place: str, required: bool = False, **schema: Any) -> dict[str, Any]:
    return {"name": name, "in": place, "required": required, "schema": schema}


def _body(schema: dict[str, Any], description: str, **more: Any) -> dict[str, Any]:
    return {"description": description, "content": {"application/json": {"schema": schema}}, **more}
