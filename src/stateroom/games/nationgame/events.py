"""What happens. Places go by their names, which outlast them. No public event gives a head count."""

from collections.abc import Callable
from math import atan2, hypot, tau

from msgspec import Struct

from stateroom.engine import N_, Event, SeatId, Text, _, signed
from stateroom.engine.words import grouped
from stateroom.games.nationgame import actions
from stateroom.games.nationgame.ledger import Cause
from stateroom.games.nationgame.maps.terrain import Terrain
from stateroom.games.nationgame.printed import SEVERE, STORMS

BUILDING, WAR, NATURE, DIPLOMACY = N_("Building"), N_("War"), N_("Disasters"), N_("Diplomacy")
WAYS = (
    *(N_("east"), N_("south-east"), N_("south"), N_("south-west")),
    *(N_("west"), N_("north-west"), N_("north"), N_("north-east")),
)

Tell = Callable[..., None]


def untold(event: Event, *audience: str) -> None:
    """For what is only tried out."""


class Figure(Struct):
    now: int
    changes: dict[Cause, int]

    @property
    def label(self) -> str:
        changes = ", ".join(f"{cause.label} {signed(amount)}" for cause, amount in self.changes.items())
        return f"{grouped(self.now)} ({changes})" if changes else grouped(self.now)


class Whereabouts(Struct, array_like=True):
    """A point, told from the nearest settlement or site."""

    place: str = ""
    east: int = 0
    south: int = 0

    @property
    def label(self) -> str:
        if not (km := round(hypot(self.east, self.south))):
            return self.place
        way = _(WAYS[round(atan2(self.south, self.east) / tau * len(WAYS))])
        return _("a spot {km} km {way} of {place}").format(km=km, way=way, place=self.place)


class TurnOpened(Event):
    text = N_("Turn {round} begins.")
    beats = 0
    round: int


class Ordered(Event):
    """A nation keeps these until the turn ends, so that it can take them back."""

    minor = True
    number: int
    order: actions.Order
    subject: str = ""
    goal: Whereabouts | None = None
    count: int = 0
    turn: int = 0
    other: SeatId | None = None

    def wording(self) -> str:
        return {
            actions.FoundCity: N_("Build {subject}, to be finished in turn {turn}."),
            actions.Recruit: N_("Recruit {count} in {subject}."),
            actions.Discharge: N_("Discharge {count} in {subject}."),
            actions.Migrate: N_("Send {count} from {subject} to live in {goal}, due in turn {turn}."),
            actions.March: N_("March {count} from {subject} to {goal}, due in turn {turn}."),
            actions.Redirect: N_("Turn the army {subject} to {goal}, due in turn {turn}."),
            actions.Ally: N_("Name {other} as an ally."),
            actions.BreakAlliance: N_("Break with {other}."),
        }[type(self.order)]


class TakenBack(Event):
    text = N_("Taken back: {order}")
    minor = True
    order: Ordered


class Accounted(Event):
    text = N_("The accounts of {seat}. People: {people}. Resources: {resources}. Points: {tech_points}.")
    minor = True
    seat: SeatId
    people: Figure
    resources: Figure
    tech_points: Figure


class Local(Event):
    topic = BUILDING
    seat: SeatId
    place: str


class Staked(Local):
    text = N_("{seat} marks out the site of {place}.")
    minor = True


class Unstaked(Local):
    text = N_("{seat} gives up the site of {place}.")
    minor = True


class Built(Local):
    text = N_("{seat} finishes building {place}.")


class Rose(Event):
    text = N_("{seat} rises to level {level}.")
    topic = BUILDING
    seat: SeatId
    level: int


class Sighted(Event):
    text = N_("An army of {seat} is heading for {goal}.")
    beats, topic = 0, WAR
    seat: SeatId
    goal: Whereabouts


class Fought(Event):
    topic = WAR
    attackers: list[SeatId]
    defenders: list[SeatId]
    winners: list[SeatId]
    place: Whereabouts

    def wording(self) -> str:
        if not self.winners:
            return N_("At {place}, the soldiers of {attackers} and of {defenders} destroy each other.")
        if self.winners[0] in self.attackers:
            return N_("At {place}, the soldiers of {attackers} defeat those of {defenders}.")
        return N_("At {place}, the soldiers of {defenders} defeat those of {attackers}.")


class Captured(Local):
    text = N_("{seat} takes {place} from {loser}.")
    momentous, topic = True, WAR
    loser: SeatId


class DiceThrown(Event):
    text = N_("Every settlement rolls for disaster.")
    minor, topic = True, NATURE


class Struck(Local):
    topic = NATURE
    zone: Terrain
    disaster: Text
    share: int
    faces: list[int]

    @property
    def is_fatal(self) -> bool:
        return self.share == 100 and self.zone in SEVERE | STORMS

    def wording(self) -> str:
        if self.zone in SEVERE:
            return N_("{disaster}: {place} ({seat}) is destroyed.")
        if self.is_fatal:
            return N_("{disaster}: everyone in {place} ({seat}) dies.")
        if not self.share:
            return N_("{disaster}: {place} ({seat}) comes to no harm.")
        if self.zone is Terrain.MOUNTAIN:
            return N_("{disaster}: {place} ({seat}) loses {share}% of its housing for five turns.")
        if self.zone is Terrain.TEMPERATE:
            return N_("{disaster}: {place} ({seat}) loses {share}% of this turn’s output.")
        return N_("{disaster}: {share}% of {place} ({seat}) is away for this turn.")


class Disbanded(Local):
    text = N_("Overpopulated for too long, {place} ({seat}) disbands.")
    momentous, topic = True, NATURE


class CapitolMoved(Local):
    text = N_("{seat} makes {place} its capitol.")


class NationFounded(Local):
    text = N_("{seat} founds a new nation at {place}.")


class Fell(Event):
    text = N_("{seat} is out of the game.")
    momentous, topic = True, WAR
    seat: SeatId


class Diplomatic(Event):
    topic = DIPLOMACY
    seat: SeatId
    other: SeatId


class Proposed(Diplomatic):
    text = N_("{seat} offers {other} an alliance.")


class Allied(Diplomatic):
    text = N_("{seat} and {other} are allies.")


class Broke(Diplomatic):
    text = N_("{seat} breaks with {other}. They are hostile from the next turn’s end.")
