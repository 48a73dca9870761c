"""The teacher's questions of reflection, and each player's answers. Only she and that player read them."""

from msgspec import msgpack

from stateroom.engine import N_, _
from stateroom.reports.record import Record
from stateroom.tables.table import Table

QUESTIONS, ANSWERS = "reflection", "answers"
MOST_QUESTIONS, MOST_ANSWERS = 10, 30
USUAL = (
    N_("Which of your decisions mattered most, and why did you make it?"),
    N_("What in this game was like real politics, and what was not?"),
)


async def questions_at(table: Table) -> list[str]:
    stored = await table.store.attachment(table.id, QUESTIONS, "")
    return msgpack.decode(stored, type=list[str]) if stored else [_(question) for question in USUAL]


async def ask(table: Table, questions: list[str]) -> None:
    await table.store.attach(table.id, QUESTIONS, "", msgpack.encode(questions))


async def answers_at(table: Table) -> dict[str, dict[str, str]]:
    """By member and then by the question's words, so that a change of question loses no answer."""
    return _read(await table.store.attachments(table.id, ANSWERS))


def answers_in(record: Record) -> dict[str, dict[str, str]]:
    return _read({each.name: each.body for each in record.attachments if each.kind == ANSWERS and each.body})


def _read(stored: dict[str, bytes]) -> dict[str, dict[str, str]]:
    return {member: msgpack.decode(body, type=dict[str, str]) for member, body in stored.items()}


async def answer(table: Table, member: str, answers: dict[str, str]) -> None:
    """Answers to questions that are no longer asked stay, as far as there is room."""
    merged = (await answers_at(table)).get(member, {}) | answers
    kept = [(question, words) for question, words in merged.items() if words][-MOST_ANSWERS:]
    await table.store.attach(table.id, ANSWERS, member, msgpack.encode(dict(kept)))
