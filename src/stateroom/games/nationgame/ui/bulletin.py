"""A turn's dispatch: each battle on a line of its own, who is on the march, and the nations in words."""

from collections.abc import Iterator

from stateroom.engine import Event, View, _, places
from stateroom.games.nationgame.events import NATURE, WAR
from stateroom.games.nationgame.realm import Realm
from stateroom.games.nationgame.travel import arrival
from stateroom.reports.dispatch import Dispatch
from stateroom.tables.mail.outline import HEADING, ITEM
from stateroom.tables.story import Entry


class Bulletin(Dispatch):
    def weight(self, event: Event) -> int:
        return {WAR: 2, NATURE: 1}.get(event.topic, 0)

    def section(self, story: list[Entry]) -> Iterator[str]:
        if story and story[0].told.event.topic == WAR:
            return (ITEM + self.retold([entry]) for entry in story)
        return super().section(story)

    def standings(self) -> Iterator[str]:
        public = View(self.game, None, ())
        realm: Realm = public.details.realm
        if not (ranking := self.game.ranking()):
            yield _("Ranked by level, then settlements. The most people win, but their numbers are secret.")
            sizes = {seat: len(realm.settlements(seat)) for seat in realm.nations}
            ranking = places({seat: (n > 0, realm.nations[seat].level, n) for seat, n in sizes.items()})
        for seat, place in ranking.items():
            yield f"{ITEM}{self.names.seat(seat)}: {self._standing(realm, seat, place)}"
        armies = [army for army in realm.armies() if not (army.has_arrived or self.game.outcome)]
        if armies:
            yield HEADING + _("On the march")
        for army in armies:
            yield ITEM + _("{seat}: to {place}, due in turn {turn}").format(
                seat=self.names.seat(army.owner),
                place=realm.whereabouts(army.to).label,
                turn=arrival(realm, public.papers, army),
            )

    def _standing(self, realm: Realm, seat: str, place: int) -> str:
        nation = realm.nations[seat]
        if not nation.capitol:
            return _("Out")
        capitol = realm.places[nation.capitol]
        cities = [each.name for each in realm.settlements(seat) if each is not capitol]
        allies = [self.names.seat(ally) for ally in nation.named]
        facts = [
            _("Place {place}").format(place=place),
            _("Level {level}").format(level=nation.level),
            _("Capitol: {place}").format(place=capitol.name),
            cities and _("Cities: {places}").format(places=", ".join(cities)),
            allies and _("Allies: {seats}").format(seats=", ".join(allies)),
        ]
        return " · ".join(str(fact) for fact in facts if fact)
