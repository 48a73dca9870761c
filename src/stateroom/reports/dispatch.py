"""A round as an update to post: what everyone may know of it, and each seat's private part."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stateroom.engine import Game, Measures, Names, _
from stateroom.engine.events import AnyTold
from stateroom.engine.languages import speaking
from stateroom.engine.view import by_owner
from stateroom.tables import codec
from stateroom.tables.events import Posted, Published, Said
from stateroom.tables.outline import HEADING, ITEM, QUOTE
from stateroom.tables.story import censored, read_entries
from stateroom.tables.table import Table


class Dispatch(NamedTuple):
    title: str
    story: list[AnyTold]
    game: Game
    """As the round left it."""
    names: Names
    language: str

    def public(self) -> str:
        with speaking(self.language):
            return self._public()

    def private(self, seat: str) -> str:
        with speaking(self.language):
            return self._private(seat)

    def _public(self) -> str:
        topics: dict[str, list[AnyTold]] = {}
        for told in self.story:
            if not told.audience:
                topics.setdefault(told.event.topic, []).append(told)
        lines = [HEADING + self.title, *self._told(topics.pop("", []))]
        for topic, story in sorted(
            topics.items(), key=lambda each: -max(told.event.beats for told in each[1])
        ):
            lines += [HEADING + _(topic), *self._told(story)]
        standings = list(self._standings())
        return _joined([*lines, HEADING + _("Standings"), *standings] if standings else lines)

    def _private(self, seat: str) -> str:
        lines = [*self._told(told for told in self.story if seat in told.audience)]
        for owner, figures in by_owner(self.game.secrets(seat)).items():
            lines += self._figures(owner, {name: value for name, value in figures.items() if value})
        title = HEADING + _("For {seat} alone").format(seat=self.names.seat(seat))
        return _joined([title, *lines]) if lines else ""

    def _standings(self) -> Iterator[str]:
        """Each figure that some seat has any of."""
        figures = by_owner(self.game.measures())
        seats = self.game.ranking() or [seat.id for seat in self.game.seats]
        telling = {name for seat in seats for name, value in figures.get(seat, {}).items() if value}
        for seat in seats:
            own = figures.get(seat, {}).items()
            yield from self._figures(seat, {name: value for name, value in own if name in telling})

    def _told(self, story: Iterable[AnyTold]) -> Iterator[str]:
        for told in story:
            dice = _("(dice: {faces})").format(faces=", ".join(map(str, told.dice))) if told.dice else ""
            yield f"{ITEM}{told.event.sentence(self.names)} {dice}"
            if isinstance(told.event, Posted):
                yield from (QUOTE + line for line in told.event.words.splitlines())

    def _figures(self, owner: str, figures: Measures) -> Iterator[str]:
        shown = " · ".join(
            f"{_(self.game.measure_text(name))} {self._named(value)}"
            for name, value in figures.items()
            if value not in (None, [])
        )
        if shown:
            name = self.names.seats.get(owner) or _(self.game.own_names().get(owner, owner))
            yield f"{ITEM}{name}: {shown}"

    def _named(self, value: object) -> str:
        is_id = type(value) is str and value not in self.names.seats
        title = self.game.own_names().get(str(value)) if is_id else None
        return _(title) if title else self.names.show(value)


def _joined(lines: Iterable[str]) -> str:
    """No line break in a name may start a line of its own."""
    return "\n".join(" ".join(line.split()) for line in lines)


async def dispatch_of(table: Table, round: int) -> Dispatch:
    """The first round's takes in what came before the start. What was rewound is left out."""
    now, room = table.now, table.now.room
    rows = await table.store.events_of_rounds(table.id, [round, 0] if round == 1 else [round])
    rows = [row for row in rows if row[0] <= now.step and not room.is_undone(row[0])]
    entries = censored(read_entries(now.game, rows), room.hidden)
    story = [entry.told for entry in entries if not isinstance(entry.told.event, Said | Published)]
    game = now.game
    if round < game.round and rows:
        (last,) = await table.store.steps(table.id, rows[-1][0], 1)
        game = codec.read_game(type(game), last.state, game.options, game.files)
    with speaking(language := room.settings.language):
        return Dispatch(f"{room.heading}: {game.round_name(round)}", story, game, room.names, language)
