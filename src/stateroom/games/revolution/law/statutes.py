"""What the laws in force say: whom they bind, what they forbid, and what they make of each number."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from stateroom.engine import N_, Refusal, Refused
from stateroom.games.revolution.law import figures
from stateroom.games.revolution.law.clauses import GROUPS, Act, Allow, Binding, Cap, Figure, Forbid, Rule, Set
from stateroom.games.revolution.printed import VALUES
from stateroom.games.revolution.world import Law, Leave, World

EVERYONE, CITIZENS, REVOLUTIONARIES = GROUPS
RULERS_RIGHTS = (Act.ANNOUNCE_LAW, Act.VETO)
STANDING_RIGHTS = (Act.MARCH, Act.REACH, Act.READ_BOOKS)
"""Their uses are not counted, so only a licence for good restores them."""
TURN_TAKING = (Act.PRODUCE, Act.EXCHANGE, Act.ATTACK, "crime")


class Deed(Struct, frozen=True):
    """An action, as the law sees it."""

    acts: Sequence[str]
    subjects: Sequence[str] = ()
    other: str | None = None
    gets: Mapping[str, int] = {}
    gives: Mapping[str, int] = {}
    tiles_got: Sequence[str] = ()
    tiles_given: Sequence[str] = ()


def is_among(world: World, seat: str | None, who: str) -> bool:
    if who in (EVERYONE, seat):
        return True
    if seat and who in (CITIZENS, REVOLUTIONARIES):
        return world.is_ruler(seat) == (who == REVOLUTIONARIES)
    if who in world.societies:
        return seat in world.societies[who]
    return who in world.offices and world.offices[who].seat == seat


def members_of(world: World, who: str) -> list[str]:
    return [seat for seat in world.living() if is_among(world, seat, who)]


def binds(world: World, seat: str | None, clause: Binding) -> bool:
    if not is_among(world, seat, clause.who):
        return False
    return not clause.when or (seat is not None and figures.holds_in_law(world, seat, clause.when))


def bound_by(world: World, clause: Binding) -> list[str]:
    return [seat for seat in world.living() if binds(world, seat, clause)]


def value(world: World, name: str, seat: str | None = None, tile: str | None = None) -> int:
    """As the latest law or else the moderator has it, with what the seat's inventions and buildings add."""
    usual = VALUES[name]
    number = world.values.get(name, usual.usual)
    for _law, clause in world.clauses(Set):
        if clause.value == name and binds(world, seat, clause):
            number = clause.number
            break
    if seat:
        number += world.hand(seat).bonuses.get(name, 0)
    for site in ([tile] if tile else []) if usual.local or not seat else world.tiles(seat):
        for bonuses in world.land[site].buildings.values():
            number += bonuses.get(name, 0)
    return max(usual.least, min(usual.most, number))


def _rulings(world: World, seat: str, deed: Deed) -> list[tuple[Law, Rule]]:
    return [
        (law, clause)
        for law, clause in world.clauses(Rule)
        if clause.action in deed.acts
        and (not clause.what or clause.what in deed.subjects)
        and (not clause.against or (deed.other and is_among(world, deed.other, clause.against)))
        and binds(world, seat, clause)
    ]


def has_right(
    world: World, seat: str, act: Act, other: str | None = None, subjects: Sequence[str] = ()
) -> bool:
    """For the acts that are not everyone's unless a law says so."""
    for law, clause in _rulings(world, seat, Deed([act], subjects, other)) if world.laws else ():
        if not isinstance(clause, Forbid):
            return True
        if not any(
            (leave.law, leave.kind) == (law.id, "licence")
            and (leave.uses is None or act not in STANDING_RIGHTS)
            for leave in world.hand(seat).leaves
        ):
            return False
    return act in RULERS_RIGHTS and world.is_ruler(seat)


def open_to(world: World, seat: str, act: Act) -> list[str]:
    """The others on whom the seat may use a right that only a law can give."""
    for _law, rule in world.clauses(Allow):
        if rule.action == act and binds(world, seat, rule):
            return [other for other in world.people if other != seat and has_right(world, seat, act, other)]
    return []


def _lifts(world: World, allowed: str | None, forbidden: str | None) -> bool:
    """To allow one good is not to allow another that comes with it."""
    return allowed == forbidden or not {allowed, forbidden} <= world.wares.keys()


class Case:
    """One seat's deed before the law. Judging changes nothing; `close` uses up the leaves it needed."""

    def __init__(self, world: World, seat: str, is_private: bool = False) -> None:
        self.world, self.seat, self.is_private = world, seat, is_private
        self.used: list[Leave] = []

    def judge(self, deed: Deed) -> "Case":
        world, seat, capped = self.world, self.seat, set()
        allowed: list[str | None] = []
        for law, clause in _rulings(world, seat, deed):
            if not isinstance(clause, Forbid):
                allowed.append(clause.what)
            elif not any(_lifts(world, what, clause.what) for what in allowed):
                text = N_("“{law}” forbids that.")
                if clause.permit:
                    text = N_("“{law}” forbids that without a licence.")
                self.object(Refusal(text, law=law), law)
        for law, cap in world.clauses(Cap):
            if (cap.figure, cap.what) not in capped and binds(world, seat, cap):
                capped.add((cap.figure, cap.what))
                if self._exceeds(cap, deed):
                    # Everyone can count a seat's turns, so no crime can win it another.
                    refusal = Refusal(N_("That is more than “{law}” allows."), law=law)
                    self.object(refusal, law, in_secret=cap.figure is not Figure.ACTIONS)
        return self

    def _exceeds(self, cap: Cap, deed: Deed) -> bool:
        world, figure, what = self.world, cap.figure, cap.what
        if figure is Figure.PRICE:
            sold = sum(deed.gives.values()) + len(deed.tiles_given)
            applies = Act.DEAL in deed.acts and figures.count_wares(world, deed.gives, figure, what) > 0
            return applies and sum(deed.gets.values()) + len(deed.tiles_got) > cap.most * sold
        if figure is Figure.ACTIONS:
            gain = int(deed.acts[0] in TURN_TAKING)
        elif figure is Figure.TILES:
            gain = figures.count_tiles(world, deed.tiles_got, what)
            gain -= figures.count_tiles(world, deed.tiles_given, what)
        else:
            gain = figures.count_wares(world, deed.gets, figure, what)
            gain -= figures.count_wares(world, deed.gives, figure, what)
        return gain > 0 and figures.count(world, self.seat, figure, what) + gain > cap.most

    def object(self, refusal: Refusal, law: Law | None = None, in_secret: bool = True) -> None:
        """Refuses the deed, unless the seat has leave from that law, or the moderator's waiver."""
        kinds = ("licence", "crime") if self.is_private and in_secret else ("licence",)
        if not ((law and self.is_excused(law, kinds)) or self.is_excused(None, ("waiver",))):
            raise Refused(refusal)

    def is_excused(self, law: Law | None, kinds: Sequence[str]) -> bool:
        for leave in self.world.hand(self.seat).leaves:
            if leave.kind in kinds and (not law or leave.law == law.id):
                self.used += [] if any(leave is used for used in self.used) else [leave]
                return True
        return False

    @property
    def is_crime(self) -> bool:
        return any(leave.kind == "crime" for leave in self.used)

    def close(self, books: Mapping[str, int] | None = None) -> None:
        """After a crime, the seat's books stay as they were."""
        hand = self.world.hands[self.seat]
        for leave in self.used:
            leave.uses = leave.uses and leave.uses - 1
        hand.leaves = [leave for leave in hand.leaves if leave.uses != 0]
        if books is not None and self.is_crime:
            hand.declare(books)


def obey(world: World, seat: str, act: str, other: str | None = None) -> None:
    """Refuses a plain public act that the law forbids, or uses up the leave that it needs."""
    Case(world, seat).judge(Deed([act], other=other)).close()


def objection(check: Callable[..., object], *arguments: object) -> Refusal | None:
    try:
        check(*arguments)
    except Refused as refused:
        return refused.refusal
    return None


def may(world: World, seat: str, *acts: Act) -> bool:
    """Whether any such act might be lawful."""
    if world.laws and objection(Case(world, seat, is_private=True).judge, Deed(acts)):
        return any(rule.action in acts and binds(world, seat, rule) for _law, rule in world.clauses(Allow))
    return True
