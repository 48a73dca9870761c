"""A round as an update to post: what everyone may know of it, and each seat's private part."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stateroom.engine import Game, Measures, Names, _
from stateroom.engine.events import AnyTold
from stateroom.engine.view import by_owner
from stateroom.tables import codec
from stateroom.tables.events import Posted, Said
from stateroom.tables.outline import HEADING, ITEM, QUOTE
from stateroom.tables.story import censored, read_entries
from stateroom.tables.table import Table


class Dispatch(NamedTuple):
    title: str
    story: list[AnyTold]
    game: Game
    """As the round left it."""
    names: Names
    titles: dict[str, str]
    """Of what has figures but is not a seat."""

    def public(self) -> str:
        game, topics = self.game, dict[str, list[AnyTold]]()
        for told in self.story:
            if not told.audience:
                topics.setdefault(told.event.topic, []).append(told)
        lines = [HEADING + self.title, *self._told(topics.pop("", []))]
        for topic, story in topics.items():
            lines += [HEADING + _(topic), *self._told(story)]
        figures = by_owner(game.measures())
        seats = game.ranking() or [seat.id for seat in game.seats]
        standings = [self._figures(seat, figures[seat]) for seat in seats if seat in figures]
        return _joined([*lines, HEADING + _("Standings"), *standings] if standings else lines)

    def private(self, seat: str) -> str:
        lines = [*self._told(told for told in self.story if seat in told.audience)]
        lines += [self._figures(owner, own) for owner, own in by_owner(self.game.secrets(seat)).items()]
        title = HEADING + _("For {seat} alone").format(seat=self.names.seat(seat))
        return _joined([title, *lines]) if lines else ""

    def _told(self, story: Iterable[AnyTold]) -> Iterator[str]:
        for told in story:
            dice = _("(dice: {faces})").format(faces=", ".join(map(str, told.dice))) if told.dice else ""
            yield f"{ITEM}{told.event.sentence(self.names)} {dice}"
            if isinstance(told.event, Posted):
                yield from (QUOTE + line for line in told.event.words.splitlines())

    def _figures(self, owner: str, figures: Measures) -> str:
        game, names = self.game, self.names
        shown = (f"{game.label(name)} {self._named(value)}" for name, value in figures.items() if value)
        name = names.seats.get(owner) or _(self.titles.get(owner, owner))
        return f"{ITEM}{name}: {', '.join(shown) or names.show(None)}"

    def _named(self, value: object) -> str:
        is_titled = type(value) is str and value in self.titles and value not in self.names.seats
        return _(self.titles[str(value)]) if is_titled else self.names.show(value)


def _joined(lines: Iterable[str]) -> str:
    """No line break in a name may start a line of its own."""
    return "\n".join(" ".join(line.split()) for line in lines)


async def dispatch_of(table: Table, round: int) -> Dispatch:
    """The first round's takes in what came before the start. What was rewound is left out."""
    now, room = table.now, table.now.room
    rows = await table.store.events_of_rounds(table.id, [round, 0] if round == 1 else [round])
    rows = [row for row in rows if row[0] <= now.step and not room.is_undone(row[0])]
    entries = censored(read_entries(now.game, rows), room.hidden)
    story = [entry.told for entry in entries if not isinstance(entry.told.event, Said)]
    game = now.game
    if round < game.round and rows:
        (last,) = await table.store.steps(table.id, rows[-1][0], 1)
        game = codec.read_game(type(game), last.state, game.options, game.files)
    return Dispatch(f"{room.heading}: {game.round_name(round)}", story, game, room.names, game.own_names())
