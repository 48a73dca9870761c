"""N6 to N8."""

from collections.abc import Sequence
from itertools import combinations
from math import hypot

from stateroom.games.nationgame.events import Captured, Fought, Tell, Whereabouts
from stateroom.games.nationgame.ledger import Cause
from stateroom.games.nationgame.realm import Party, Position, Realm, Settlement
from stateroom.games.nationgame.setup import NationOptions
from stateroom.games.nationgame.travel import HAIR

Side = Sequence[Party]


class Battles:
    def __init__(self, realm: Realm, options: NationOptions, tell: Tell) -> None:
        self.realm, self.options, self.tell = realm, options, tell

    def fight_all(self, came_from: dict[tuple[str, int], Position]) -> None:
        """`came_from` is where each party began this turn's move, by its owner and its order."""
        settlements = {each.at: each for each in self.realm.settlements()}
        camps: dict[Position, list[Party]] = {}
        field: list[Party] = []
        for army in self.realm.armies():
            is_at_one = army.has_arrived and army.to in settlements
            (camps.setdefault(army.to, []) if is_at_one else field).append(army)
        for at, settlement in settlements.items():
            if at in camps:
                self._besiege(settlement, camps[at])
        self._skirmish(field, [came_from[army.owner, army.order] for army in field])

    def _besiege(self, settlement: Settlement, armies: Side) -> None:
        realm, friends = self.realm, self.realm.are_friends
        while hostile := [army for army in armies if army.size and not friends(army.owner, settlement.owner)]:
            attackers = [army for army in hostile if friends(army.owner, hostile[0].owner)]
            garrison = Party(settlement.owner, 0, settlement.garrison, settlement.at, settlement.at)
            defenders = [
                army for army in (garrison, *armies) if army.size and friends(army.owner, garrison.owner)
            ]
            if defenders:
                self._fight(attackers, defenders, Whereabouts(settlement.name))
            settlement.garrison = garrison.size
            if (victor := max(attackers, key=lambda army: army.size)).size:
                self.tell(Captured(victor.owner, settlement.name, settlement.owner))
                realm.nations[settlement.owner].note(Cause.CONQUEST, -settlement.residents, settlement.name)
                realm.nations[victor.owner].note(Cause.CONQUEST, settlement.residents, settlement.name)
                settlement.owner, settlement.keep_garrison, settlement.surplus_to = victor.owner, None, None
                for army in armies:
                    if army.owner == victor.owner:
                        settlement.garrison, army.size = settlement.garrison + army.size, 0

    def _skirmish(self, armies: Side, starts: Sequence[Position]) -> None:
        friends = self.realm.are_friends
        met: list[list[int]] = [[] for _army in armies]
        for one, other in combinations(range(len(armies)), 2):
            if not friends(armies[one].owner, armies[other].owner):
                km = _closest(starts[one], armies[one].at, starts[other], armies[other].at)
                if km <= self.options.meeting_km + HAIR:
                    met[one].append(other)
                    met[other].append(one)
        for first, army in enumerate(armies):
            for second in met[first]:
                if army.size and armies[second].size:
                    self._fight(*self._sides(armies, met, (first, second)), self.realm.whereabouts(army.at))

    def _sides(self, armies: Side, met: list[list[int]], leaders: tuple[int, int]) -> tuple[Side, Side]:
        """The two are joined by each friend of just one of them who met someone on the other side."""
        sides = {leaders[0]: 0, leaders[1]: 1}
        for known in (queue := list(leaders)):
            side = 1 - sides[known]
            for new in (each for each in met[known] if each not in sides and armies[each].size):
                likes = [self.realm.are_friends(armies[new].owner, armies[each].owner) for each in leaders]
                if likes[side] and not likes[1 - side]:
                    sides[new] = side
                    queue.append(new)
        one, other = ([armies[each] for each in sorted(sides) if sides[each] == side] for side in (0, 1))
        return one, other

    def _fight(self, attackers: Side, defenders: Side, place: Whereabouts) -> None:
        nations, everyone = self.realm.nations, (*attackers, *defenders)
        rates = {army.owner: self.options.rates[nations[army.owner].level - 1] for army in everyone}
        attack, defence = (
            sum(army.size * rates[army.owner] // min(rates.values()) for army in side)
            for side in (attackers, defenders)
        )
        for side, lead in ((attackers, attack - defence), (defenders, defence - attack)):
            size = sum(army.size for army in side)
            for army in side:
                left = min(max(lead, 0), size) * army.size // size
                nations[army.owner].note(Cause.BATTLE, left - army.size, place.place)
                army.size = left
        survivors = [army for army in everyone if army.size]
        self.tell(Fought(_seats(attackers), _seats(defenders), _seats(survivors), place))


def beaten(size: int, rate: int, their_rate: int) -> int:
    """The largest garrison that one army of this size defeats."""
    least = min(rate, their_rate)
    return (size * rate // least * least - 1) // their_rate


def _seats(side: Side) -> list[str]:
    return list(dict.fromkeys(army.owner for army in side))


def _closest(start: Position, end: Position, other_start: Position, other_end: Position) -> float:
    """How near two armies come, as both make their moves at once."""
    x, y = start[0] - other_start[0], start[1] - other_start[1]
    dx, dy = end[0] - other_end[0] - x, end[1] - other_end[1] - y
    moment = min(1, max(0, -(x * dx + y * dy) / (dx * dx + dy * dy))) if dx or dy else 0
    return hypot(x + moment * dx, y + moment * dy)
