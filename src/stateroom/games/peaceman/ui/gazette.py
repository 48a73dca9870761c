"""A month's dispatch, as a forum's moderator would write it: the news in brief, then story by story."""

from collections.abc import Hashable, Iterable, Iterator

from stateroom.engine import N_, Event, _, ngettext
from stateroom.games.peaceman import events
from stateroom.games.peaceman.events import CharterStep, LeaderStep, RulingStep
from stateroom.games.peaceman.printed import Stat
from stateroom.games.peaceman.state import State
from stateroom.reports.dispatch import Dispatch
from stateroom.reports.slides import listed
from stateroom.tables.mail.outline import ITEM, QUOTE, paragraph
from stateroom.tables.story import Entry

NAMED_IN_BRIEF = 4


def _in_brief(event: Event) -> tuple[str, list[str]] | None:
    """How it is summed up, and whom it concerns."""
    match event:
        case events.Fought(seat, other) | events.Bombarded(seat, other):
            return N_("War comes to {nations}."), [seat, other]
        case events.Ruled(seat, RulingStep.ANNEX):
            return N_("The map no longer shows {nations}."), [seat]
        case events.Stricken(seat, damage=damage) if damage:
            return N_("Disaster strikes {nations}."), [seat]
        case events.LeaderChanged(seat, LeaderStep.SUCCEEDS):
            return N_("Power changes hands in {nations}."), [seat]
        case events.Chartered(seat, CharterStep.FOUNDED):
            return N_("The world welcomes {nations}."), [seat]
    return None


def _thread_of(entry: Entry) -> Hashable:
    """A battle is one story. Otherwise, all that befell one nation is."""
    event = entry.told.event
    return entry.step if isinstance(event, events.WarNews) else getattr(event, "nation", event.seat)


class Gazette(Dispatch):
    game: State

    def opening(self, untitled: list[Entry]) -> Iterator[str]:
        story = sorted(self.story, key=lambda entry: -self.weight(entry.told.event))
        news: dict[str, list[str]] = {}
        for text, seats in filter(None, (_in_brief(entry.told.event) for entry in story)):
            news.setdefault(text, []).extend(seats)
        sentences = (_(text).format(nations=self._briefly(seats)) for text, seats in news.items())
        # The title has told the month.
        rest = (each for each in untitled if type(each.told.event) is not events.MonthOpened)
        yield paragraph(self.retold(rest))
        yield paragraph(" ".join(sentences) or _("The month passes in peace."))

    def _briefly(self, seats: Iterable[str]) -> str:
        names = [*map(self.names.seat, dict.fromkeys(seats))]
        many = ngettext("{count} nation", "{count} nations", len(names)).format(count=len(names))
        return many if len(names) > NAMED_IN_BRIEF else listed(names)

    def weight(self, event: Event) -> int:
        return event.beats + isinstance(event, events.WarNews)

    def section(self, story: list[Entry]) -> Iterator[str]:
        threads: dict[Hashable, list[Entry]] = {}
        for entry in story:
            threads.setdefault(_thread_of(entry), []).append(entry)
        for thread in threads.values():
            yield from self._story(thread)

    def _story(self, thread: list[Entry]) -> Iterator[str]:
        first = thread[0].told.event
        if any(isinstance(entry.told.event, events.Scored) for entry in thread):
            yield from self._battle(thread)
        elif isinstance(first, events.Chartered) and (nation := self.game.world.nations.get(first.seat)):
            yield paragraph(f"{self.retold(thread)} {nation.introduction}.")
            yield QUOTE + " · ".join(f"{stat.label} {nation.stats[stat]}" for stat in Stat)
        else:
            yield ITEM + self.retold(thread)

    def _battle(self, thread: list[Entry]) -> Iterator[str]:
        """How it ended, with each round's sums quoted below."""
        rounds = [entry for entry in thread if isinstance(entry.told.event, events.Scored | events.Fought)]
        scored, fought = (entry.told.event for entry in rounds[-2:])
        if fought.winner != scored.attacker.seat:
            text = _("{seat} attacks {enemy}, and is thrown back.")
        elif fought.is_rout:
            text = _("{seat} attacks {enemy}, and sweeps all before it.")
        else:
            text = _("{seat} attacks {enemy}, and wins the day.")
        seat, enemy = (self.names.seat(side.seat) for side in (scored.attacker, scored.defender))
        besides = self.retold(entry for entry in thread if entry not in rounds)
        yield paragraph(f"{text.format(seat=seat, enemy=enemy)} {besides}")
        yield from (QUOTE + self.retold(rounds[at : at + 2]) for at in range(0, len(rounds), 2))

    def standings(self) -> Iterator[str]:
        """A stat's change is news, and has been told."""
        unscored = []
        for seat in filter(self.game.world.nations.__contains__, self.game.ranking()):
            nation = self.game.world.nations[seat]
            if nation.points or nation.damage:
                damage = {"damage": nation.damage} if nation.damage else {}
                yield from self.figures(seat, {"points": nation.points, **damage})
            else:
                unscored.append(self.names.seat(seat))
        if 0 < len(unscored) < len(self.game.world.nations):
            yield ITEM + _("Yet to score: {nations}.").format(nations=listed(unscored))
