"""Who may do what now."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from stateroom.engine import MODERATOR, Action, Advance, Allowed, Between, ListOf, Offer, Ready, Seat
from stateroom.engine.petitions import RefusePetition, WithdrawPetition
from stateroom.games.revolution import actions as a
from stateroom.games.revolution import goals, settling, uprisings, work
from stateroom.games.revolution.inventions import Catalogue
from stateroom.games.revolution.law import institutions, levies
from stateroom.games.revolution.law.clauses import Act
from stateroom.games.revolution.law.statutes import has_right, may, open_to
from stateroom.games.revolution.printed import LARGEST_COUNT, District, Phase
from stateroom.games.revolution.world import Battle, Placing, Rising, World

YES_OR_NO, ANY_COUNT = (False, True), Between(0, LARGEST_COUNT)
OPEN_ENDED = {
    *(a.Produce, a.Exchange, a.Crime, a.Attack, a.Defend, a.Uprising, a.SetOdds, a.Queue, a.Spend),
    *(a.OfferDeal, a.AcceptDeal, a.AnnounceLaw, a.GiveClauses, a.SetGoal, a.ClaimGoal),
    *(a.Petition, a.NameTerms, a.AcceptTerms, a.Decree),
}
STANDING = {
    *(a.Queue, a.Unqueue, a.OfferDeal, a.AcceptDeal, a.DeclineDeal, a.PriceGoals, a.Spend, a.Permit, a.Enrol),
    *(a.WithdrawLaw, a.GiveClauses, a.NameTerms, a.Decree, RefusePetition, WithdrawPetition),
}
"""Unless they are put as a question."""


class Offers:
    """Of those that are awaited from someone, the first is one that the rules never refuse."""

    def __init__(self, world: World, seats: Sequence[Seat], catalogue: Catalogue) -> None:
        self.world, self.seats, self.catalogue = world, seats, catalogue

    def _to(self, who: str, action: type[Action], question: str = "", /, **fields: Allowed) -> Offer:
        world, members = self.world, [MODERATOR]
        for seat in self.seats:
            if seat.id == who:
                members = seat.members
                break
        standing, question = action in STANDING and not question, f"{world.round} {world.phase!s} {question}"
        return Offer(action, members, fields, question, True, standing, action in OPEN_ENDED)

    def _ruling(self, action: type[Action], by_a_person: bool, **fields: Allowed) -> Offer:
        return structs.replace(self._to(MODERATOR, action, **fields), needs_judgement=by_a_person)

    def awaited(self) -> list[Offer]:
        world = self.world
        if world.placing:
            return self._placement(world.placing)
        if world.battle:
            return self._battle(world.battle)
        if world.rising:
            return self._rising(world.rising)
        if world.turn:
            return list(self._turn(world.turn))
        if world.phase is Phase.ACTIONS:
            return list(self._petitions())
        if world.phase is Phase.MAINTENANCE:
            return [
                self._to(seat, a.GiveUp, f"{seat} {standing.short}", tile=world.tiles(seat))
                for seat, standing in world.people.items()
                if standing.short
            ]
        if unready := self._unready():
            now = f"{world.round} {world.phase!s} "
            asked = (seat for seat in self.seats if seat.id in unready)
            return [Offer(Ready, seat.members, {"ready": [True]}, now, shared=True) for seat in asked]
        rulings = list(self._goals_to_rule_on()) if world.phase is Phase.GOALS else []
        return rulings or [structs.replace(self._to(MODERATOR, Advance), closes_turn=True)]

    def _unready(self) -> list[str]:
        """In the lawmaking, only those who have a say in it."""
        world = self.world
        seats = [seat for seat in world.living() if seat not in world.ready]
        if world.phase is not Phase.LAWMAKING:
            return seats
        electors = {seat for electorate in institutions.elections(world).values() for seat in electorate}
        return [seat for seat in seats if seat in electors or _legislates(world, seat)]

    def _placement(self, placing: Placing) -> list[Offer]:
        seat = placing.seats[0]
        if free := settling.free_tiles(self.world, placing):
            return [self._to(seat, a.Place, f"{placing.occasion} {seat}", tile=free)]
        undecided = [ruler for ruler in self.world.rulers() if ruler not in placing.cessions]
        return [self._cede(placing, who) for who in undecided or [MODERATOR]]

    def _cede(self, placing: Placing, who: str) -> Offer:
        return self._to(who, a.Cede, placing.seats[0], tile=settling.spare_tiles(self.world, placing))

    def _moment(self) -> str:
        standing = self.world.people[str(self.world.turn)]
        return f"{self.world.turn} {standing.turns} {len(standing.marks)}"

    def _battle(self, battle: Battle) -> list[Offer]:
        moment = f"{self._moment()} {battle.tile} {battle.rolls}"
        if battle.asked:
            return [self._to(seat, a.AllowPassage, moment, approve=YES_OR_NO) for seat in battle.asked]
        if battle.guard is None and battle.defender:
            return [self._to(battle.defender, action, moment) for action in (a.Surrender, a.Defend)]
        return [self._to(battle.attacker, action, moment) for action in (a.Retreat, a.Fight)]

    def _rising(self, rising: Rising) -> list[Offer]:
        moment, answer = self._moment(), a.GoAhead if rising.odds else a.Join
        if rising.asked:
            return [self._to(seat, answer, moment, approve=YES_OR_NO) for seat in rising.asked]
        support, lose = Between(1, 6), Between(0, 5)
        return [self._to(MODERATOR, a.SetOdds, moment, support=support, lose=lose, needed=ANY_COUNT)]

    def _turn(self, seat: str) -> Iterator[Offer]:
        world, moment = self.world, self._moment()
        fresh = [tile for tile in world.tiles(seat) if tile not in world.worked]
        yield self._to(seat, a.Pass, moment)
        for tile in fresh:
            if recipes := work.feasible_at(world, seat, tile):
                yield self._to(seat, a.Produce, moment, tile=[tile], recipe=recipes)
        markets = [tile for tile in fresh if world.land[tile].district is District.COMMERCIAL]
        dens = [tile for tile in fresh if world.land[tile].district is District.RED_LIGHT]
        if markets and may(world, seat, Act.EXCHANGE):
            yield self._to(seat, a.Exchange, moment, tile=markets)
        if dens and any(map(work.can_be_broken_unseen, world.statutes)):
            yield self._to(seat, a.Crime, moment, tile=dens)
        if world.fresh_units(seat) and may(world, seat, Act.ATTACK):
            yield self._to(seat, a.Attack, moment)
        if any(leave.kind == "waiver" for leave in world.hands[seat].leaves):
            yield from (self._to(seat, waived, moment) for waived in (a.Produce, a.Exchange, a.Attack))
        if seat in (free := uprisings.free_to_rise(world)) and "backed_down" not in world.people[seat].marks:
            yield self._to(seat, a.Uprising, moment, **_with(free, seat))
        items = [None, *self.catalogue.by_id]
        yield self._to(seat, a.Petition, moment, item=items, **_with(world.living(), seat))

    def _petitions(self) -> Iterator[Offer]:
        for name, request in self.world.requests.items():
            for seat in request.undecided():
                for answer in (WithdrawPetition, a.AcceptTerms):
                    yield self._to(seat, answer, f"{name} {request.version}", petition=[name])
            for ruling in () if request.terms else (RefusePetition, a.NameTerms):
                yield self._ruling(ruling, not request.item, petition=[name])

    def _goals_to_rule_on(self) -> Iterator[Offer]:
        for name, (_seat, goal) in goals.all_goals(self.world).items():
            if goal.claimed:
                yield self._ruling(a.JudgeGoal, True, goal=[name], met=YES_OR_NO)
            elif goal.points is None:
                yield self._ruling(a.PriceGoal, not goal.conditions, goal=[name], points=ANY_COUNT)

    def invitations(self) -> Iterator[Offer]:
        world = self.world
        if world.laws and world.phase is Phase.LAWMAKING:
            for office, electors in institutions.elections(world).items():
                for seat in (seat for seat in electors if office not in world.hands[seat].votes):
                    yield self._to(seat, a.Elect, office=[office], seat=world.living())
        elif world.phase is Phase.GOALS:
            yield from self._goals_to_rule_on()
        if world.requests and world.phase is Phase.ACTIONS and world.is_open_for_business:
            yield from self._petitions()
        for name, deal in world.deals.items() if world.deals and world.is_open_for_business else ():
            if deal.is_open and world.people[deal.seat].alive and world.people[deal.offer.to].alive:
                for answer in (a.DeclineDeal, a.AcceptDeal):
                    yield self._to(deal.offer.to, answer, deal=[name])

    def optional(self, seat: str) -> Iterator[Offer]:
        if seat == MODERATOR:
            yield from self._moderators()
        elif self.world.people[seat].alive:
            yield from self._seats(seat)
            yield from self._officers(seat)
        else:
            return
        if laws := institutions.licensable(self.world, seat):
            yield self._to(seat, a.Permit, law=laws, seat=self.world.living())

    def _moderators(self) -> Iterator[Offer]:
        world = self.world
        if world.phase in (Phase.LAWMAKING, Phase.DEALS, Phase.GOALS) and not goals.claimed(world):
            yield self._to(MODERATOR, Advance)
        if world.placing and not settling.free_tiles(world, world.placing):
            yield self._cede(world.placing, MODERATOR)
        if world.phase is Phase.LAWMAKING:
            yield self._to(MODERATOR, a.Veto, law=[law.id for law in world.bills])
        if world.phase is Phase.GOALS:
            yield self._to(MODERATOR, a.PriceGoal, goal=list(goals.all_goals(world)), points=ANY_COUNT)
            yield from [self._to(MODERATOR, a.PriceGoals)] if goals.unpriced(world) else []
        if world.phase is Phase.ACTIONS:
            yield self._to(MODERATOR, a.NameTerms, petition=[None, *world.requests])
            yield self._to(MODERATOR, RefusePetition, petition=list(world.requests))
        yield self._to(MODERATOR, a.Decree)
        for action in (a.WithdrawLaw, a.GiveClauses):
            yield self._to(MODERATOR, action, law=[law.id for law in (*world.laws, *world.bills)])

    def _seats(self, seat: str) -> Iterator[Offer]:
        world, battle, marks = self.world, self.world.battle, self.world.people[seat].marks
        if seat in world.ready:
            yield self._to(seat, Ready, ready=[False])
        if world.placing and seat in world.placing.cessions:
            yield self._cede(world.placing, seat)
        if battle and battle.guard is not None and battle.defender == seat:
            yield self._to(seat, a.Surrender, f"{self._moment()} {battle.tile}")
        if world.phase in (Phase.LAWMAKING, Phase.ACTIONS) and "passed" not in marks:
            yield self._to(seat, a.Unqueue if world.hands[seat].queue else a.Queue)
        if world.is_open_for_business:
            if may(world, seat, Act.DEAL, Act.OFFER_DEAL):
                yield self._to(seat, a.OfferDeal, to=[other for other in world.living() if other != seat])
            if own := [name for name, deal in world.deals.items() if deal.is_open and deal.seat == seat]:
                yield self._to(seat, a.DeclineDeal, deal=own)
        joined = [(name, request) for name, request in world.requests.items() if seat in request.seats]
        if sent := [name for name, request in joined if seat not in request.undecided()]:
            yield self._to(seat, WithdrawPetition, petition=sent)
        if world.phase is Phase.GOALS:
            if "risen" not in marks and may(world, seat, Act.SET_GOAL):
                yield self._to(seat, a.SetGoal)
            if (ripe := goals.claimable(world, seat)) and may(world, seat, Act.CLAIM_GOAL):
                yield self._to(seat, a.ClaimGoal, goal=ripe)

    def _officers(self, seat: str) -> Iterator[Offer]:
        """What a capital, an office or a law adds."""
        world = self.world
        if world.phase is Phase.LAWMAKING and has_right(world, seat, Act.ANNOUNCE_LAW):
            yield self._to(seat, a.AnnounceLaw)
        if world.bills and world.phase is Phase.LAWMAKING:
            if has_right(world, seat, Act.VETO):
                others = [law.id for law in world.bills if seat not in (law.author, *law.opponents)]
                yield self._to(seat, a.Veto, law=others)
            yield self._to(seat, a.WithdrawLaw, law=[law.id for law in world.bills if law.author == seat])
        for society, member in institutions.enrolments(world, seat).items() if world.societies else ():
            yield self._to(seat, a.Enrol, society=[society], member=[member])
        if world.laws and world.is_open_for_business:
            if "inspected" not in world.people[seat].marks:
                suspects = [other for other in open_to(world, seat, Act.INSPECT) if world.people[other].alive]
                yield self._to(seat, a.Inspect, seat=suspects)
            if levies.is_signatory(world, seat):
                yield self._to(seat, a.Spend, to=world.living())


def _legislates(world: World, seat: str) -> bool:
    return has_right(world, seat, Act.VETO) or has_right(world, seat, Act.ANNOUNCE_LAW)


def _with(seats: list[str], but: str) -> dict[str, Allowed]:
    others = [seat for seat in seats if seat != but]
    return {"with": ListOf(others, 0, len(others))}
