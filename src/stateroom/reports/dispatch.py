"""A round as an update to post: what everyone may know of it, and each seat's private part."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from stateroom.engine import Event, Game, Measures, _, signed
from stateroom.engine.events import AnyTold, Housekeeping
from stateroom.engine.languages import speaking
from stateroom.engine.view import by_owner
from stateroom.engine.words import grouped
from stateroom.store import EventRow
from stateroom.tables.mail.outline import HEADING, ITEM, QUOTE, paragraph
from stateroom.tables.state import codec
from stateroom.tables.state.events import Posted, Published, Said
from stateroom.tables.state.room import Room
from stateroom.tables.story import Entry, censored, read_entries
from stateroom.tables.table import Table


class Dispatch:
    """A game may tell it in its own way, so long as no public event is left out."""

    def __init__(self, room: Room, round: int, story: list[Entry], game: Game, earlier: Measures) -> None:
        self.room, self.names, self.round, self._whole_story = room, room.names, round, story
        self.story = [entry for entry in story if not entry.told.audience]
        self.game = game
        """As the round left it, secrets and all."""
        self.earlier = earlier
        """The public figures, as the round before left them."""

    # What a game may write, as lines of an outline.

    def opening(self, untitled: list[Entry]) -> Iterable[str]:
        """What comes before the first heading, given the events that have no topic."""
        return self.section(untitled)

    def weight(self, event: Event) -> int:
        """The topic with the weightiest comes first."""
        return event.beats

    def section(self, story: list[Entry]) -> Iterator[str]:
        """An item for all that one action did to one seat."""
        for _key, run in groupby(story, lambda each: (each.step, getattr(each.told.event, "seat", None))):
            yield ITEM + self.retold(run)

    def standings(self) -> Iterator[str]:
        """Each figure that some seat has any of."""
        figures = by_owner(self.game.measures())
        seats = self.game.ranking() or [seat.id for seat in self.game.seats]
        telling = {name for seat in seats for name, value in figures.get(seat, {}).items() if value}
        for seat in seats:
            own = figures.get(seat, {}).items()
            yield from self.figures(seat, {name: value for name, value in own if name in telling})

    # What every dispatch is given.

    def public(self) -> str:
        with speaking(self.room.settings.language):
            return _joined(self._public())

    def private(self, seat: str) -> str:
        with speaking(self.room.settings.language):
            own = [entry for entry in self._whole_story if seat in entry.told.audience]
            lines = [*Dispatch.section(self, own)]
            for owner, figures in by_owner(self.game.secrets(seat)).items():
                lines += self.figures(owner, {name: value for name, value in figures.items() if value})
            title = HEADING + _("For {seat} alone").format(seat=self.names.seat(seat))
            return _joined([title, *lines]) if lines else ""

    def retold(self, story: Iterable[Entry]) -> str:
        return " ".join(self._sentence(entry.told) for entry in story)

    def figures(self, owner: str, figures: Measures) -> Iterator[str]:
        shown = " · ".join(
            f"{_(self.game.measure_text(name))} {self._figure(value, self.earlier.get(f'{owner}.{name}'))}"
            for name, value in figures.items()
            if value not in (None, [])
        )
        if shown:
            is_seat = owner in self.names.seats
            name = self.names.seat(owner) if is_seat else _(self.game.own_names().get(owner, owner))
            yield f"{ITEM}{name}: {shown}"

    def _public(self) -> Iterator[str]:
        topics: dict[str, list[Entry]] = {}
        for entry in self.story:
            topics.setdefault(entry.told.event.topic, []).append(entry)
        posts, housekeeping = topics.pop(Posted.topic, []), topics.pop(Housekeeping.topic, [])
        yield f"{HEADING}{self.room.heading}: {self.game.round_name(self.round)}"
        yield from self.opening(topics.pop("", []))
        weights = {topic: max(self.weight(each.told.event) for each in topics[topic]) for topic in topics}
        for topic in sorted(topics, key=weights.__getitem__, reverse=True):
            yield from _under(_(topic), self.section(topics[topic]))
        yield from _under(_(Posted.topic), self._posts(posts))
        yield from _under(_("Standings"), self.standings())
        chores = Counter(self.retold([entry]) for entry in housekeeping)
        footnote = " ".join(text if times == 1 else f"{text} (×{times})" for text, times in chores.items())
        yield from _under(_(Housekeeping.topic), [paragraph(footnote)])

    def _posts(self, posts: list[Entry]) -> Iterator[str]:
        for post in posts:
            yield paragraph(self.retold([post]))
            yield from (QUOTE + line for line in post.told.event.words.splitlines())

    def _sentence(self, told: AnyTold) -> str:
        dice = _("(dice: {faces})").format(faces=", ".join(map(str, told.dice))) if told.dice else ""
        return f"{told.event.sentence(self.names)} {dice}"

    def _figure(self, value: object, earlier: object) -> str:
        if type(value) is int:
            change = f" ({signed(value - earlier)})" if type(earlier) is int and earlier != value else ""
            return grouped(value).replace("-", "−") + change
        is_id = type(value) is str and value not in self.names.seats
        title = self.game.own_names().get(str(value)) if is_id else None
        return _(title) if title else self.names.show(value)


def _under(heading: str, lines: Iterable[str]) -> list[str]:
    return [HEADING + heading, *body] if (body := [*filter(None, lines)]) else []


def _joined(lines: Iterable[str]) -> str:
    """No line break in a name may start a line of its own."""
    return "\n".join(" ".join(line.split()) for line in lines if line)


async def dispatch_of(table: Table, round: int, kind: type[Dispatch] = Dispatch) -> Dispatch:
    room, (rows, game) = table.now.room, await round_of(table, round)
    earlier = (await round_of(table, round - 1))[1].measures() if round > 1 else {}
    story = [each for each in read_entries(game, rows) if not isinstance(each.told.event, Said | Published)]
    return kind(room, round, censored(story, room.hidden), game, earlier)


async def round_of(table: Table, round: int) -> tuple[list[EventRow], Game]:
    """Its events, without what was rewound, and the game as it left it. The first takes in the lobby's."""
    now, game = table.now, table.now.game
    rows = await table.store.events_of_rounds(table.id, [round, 0] if round == 1 else [round])
    rows = [row for row in rows if row[0] <= now.step and not now.room.is_undone(row[0])]
    if round < game.round and rows:
        (last,) = await table.store.steps(table.id, rows[-1][0], 1)
        game = codec.read_game(type(game), last.state, game.options, game.files)
    return rows, game
