"""Who may do what now."""

from collections.abc import Iterator, Sequence

from stateroom.engine import MODERATOR, Action, Advance, Allowed, Between, ListOf, Offer, Ready, Seat
from stateroom.engine.petitions import RefusePetition, WithdrawPetition
from stateroom.games.revolution import actions as a
from stateroom.games.revolution import goals, institutions, levies, settling, uprisings, work
from stateroom.games.revolution.clauses import Act
from stateroom.games.revolution.inventions import Catalogue
from stateroom.games.revolution.printed import District, Phase
from stateroom.games.revolution.statutes import has_right, may, open_to
from stateroom.games.revolution.world import Battle, Placing, Rising, World

YES_OR_NO: dict[str, Allowed] = {"approve": (False, True)}
WAITING_PHASES = (Phase.LAWMAKING, Phase.DEALS, Phase.GOALS)


class Offers:
    """Of those that are awaited from someone, the first is one that the rules never refuse."""

    def __init__(self, world: World, seats: Sequence[Seat], catalogue: Catalogue) -> None:
        self.world, self.seats, self.catalogue = world, seats, catalogue
        self.now = f"{world.round} {world.phase!s} "
        """How each question begins."""

    def _to(
        self,
        seat: str,
        action: type[Action],
        fields: dict[str, Allowed] | None = None,
        question: str = "",
        *,
        standing: bool = False,
        open_ended: bool = False,
        needs_judgement: bool = False,
    ) -> Offer:
        return Offer(
            action,
            self._members(seat),
            fields or {},
            self.now + question,
            shared=True,
            standing=standing,
            open_ended=open_ended,
            needs_judgement=needs_judgement,
        )

    def _members(self, seat: str) -> list[str]:
        for each in self.seats:
            if each.id == seat:
                return each.members
        return [MODERATOR]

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
            short = [(seat, standing.short) for seat, standing in world.people.items() if standing.short]
            return [
                self._to(seat, a.GiveUp, {"tile": world.tiles(seat)}, f"{seat} {left}")
                for seat, left in short
            ]
        unready = self._concerned([seat for seat in world.living() if seat not in world.ready])
        if unready:
            return [
                Offer(Ready, seat.members, {"ready": [True]}, self.now, shared=True)
                for seat in self.seats
                if seat.id in unready
            ]
        rulings = list(self._goals_to_rule_on()) if world.phase is Phase.GOALS else []
        return rulings or [Offer(Advance, [MODERATOR], {}, self.now, shared=True, closes_turn=True)]

    def _concerned(self, seats: list[str]) -> list[str]:
        world = self.world
        if world.phase is not Phase.LAWMAKING:
            return seats
        electors = {seat for electorate in institutions.elections(world).values() for seat in electorate}
        return [
            seat
            for seat in seats
            if seat in electors
            or has_right(world, seat, Act.VETO)
            or has_right(world, seat, Act.ANNOUNCE_LAW)
        ]

    def _placement(self, placing: Placing) -> list[Offer]:
        seat = placing.seats[0]
        if free := settling.free_tiles(self.world, placing):
            return [self._to(seat, a.Place, {"tile": free}, f"{placing.occasion} {seat}")]
        undecided = [ruler for ruler in self.world.rulers() if ruler not in placing.cessions]
        return [self._cede(placing, who) for who in undecided or [MODERATOR]]

    def _cede(self, placing: Placing, who: str) -> Offer:
        return self._to(who, a.Cede, {"tile": settling.spare_tiles(self.world, placing)}, placing.seats[0])

    def _moment(self, *more: object) -> str:
        standing = self.world.people[str(self.world.turn)]
        return " ".join([f"{self.world.turn} {standing.turns} {len(standing.marks)}", *map(str, more)])

    def _battle(self, battle: Battle) -> list[Offer]:
        moment = self._moment(battle.tile, battle.rolls)
        if battle.asked:
            return [self._to(seat, a.AllowPassage, YES_OR_NO, moment) for seat in battle.asked]
        if battle.guard is None and battle.defender:
            return [
                self._to(battle.defender, a.Surrender, {}, moment),
                self._to(battle.defender, a.Defend, {}, moment, open_ended=True),
            ]
        return [self._to(battle.attacker, action, {}, moment) for action in (a.Retreat, a.Fight)]

    def _rising(self, rising: Rising) -> list[Offer]:
        if rising.asked:
            return [
                self._to(seat, a.GoAhead if rising.odds else a.Join, YES_OR_NO, self._moment())
                for seat in rising.asked
            ]
        odds: dict[str, Allowed] = {
            "support": Between(1, 6),
            "lose": Between(0, 5),
            "needed": Between(0, 1_000_000),
        }
        return [self._to(MODERATOR, a.SetOdds, odds, self._moment(), open_ended=True)]

    def _turn(self, seat: str) -> Iterator[Offer]:
        world, moment = self.world, self._moment()
        fresh = [tile for tile in world.tiles(seat) if tile not in world.worked]
        yield self._to(seat, a.Pass, {}, moment)
        for tile in fresh:
            if recipes := [
                recipe
                for recipe in work.recipes_at(world, seat, tile)
                if work.site_for(world, seat, tile, recipe)
            ]:
                yield self._to(seat, a.Produce, {"tile": [tile], "recipe": recipes}, moment, open_ended=True)
        markets = [tile for tile in fresh if world.land[tile].district is District.COMMERCIAL]
        dens = [tile for tile in fresh if world.land[tile].district is District.RED_LIGHT]
        if markets and may(world, seat, Act.EXCHANGE):
            yield self._to(seat, a.Exchange, {"tile": markets}, moment, open_ended=True)
        if dens and any(map(work.can_be_broken_unseen, world.statutes)):
            yield self._to(seat, a.Crime, {"tile": dens}, moment, open_ended=True)
        if world.fresh_units(seat) and may(world, seat, Act.ATTACK):
            yield self._to(seat, a.Attack, {}, moment, open_ended=True)
        if any(leave.kind == "waiver" for leave in world.hands[seat].leaves):
            for waived in (a.Produce, a.Exchange, a.Attack):
                yield self._to(seat, waived, {}, moment, open_ended=True)
        others = [other for other in world.living() if other != seat]
        free = uprisings.free_to_rise(world)
        if seat in free and "backed_down" not in world.people[seat].marks:
            allies = [other for other in free if other != seat]
            yield self._to(
                seat, a.Uprising, {"with": ListOf(allies, 0, len(allies))}, moment, open_ended=True
            )
        asking: dict[str, Allowed] = {
            "item": [None, *self.catalogue.by_id],
            "with": ListOf(others, 0, len(others)),
        }
        yield self._to(seat, a.Petition, asking, moment, open_ended=True)

    def _petitions(self) -> Iterator[Offer]:
        for name, request in self.world.requests.items():
            about: dict[str, Allowed] = {"petition": [name]}
            question = f"{name} {request.version}"
            for seat in request.undecided():
                yield self._to(seat, WithdrawPetition, about, question)
                yield self._to(seat, a.AcceptTerms, about, question, open_ended=True)
            if not request.terms:
                is_new = not request.item
                yield self._to(MODERATOR, RefusePetition, about, standing=True, needs_judgement=is_new)
                yield self._to(
                    MODERATOR, a.NameTerms, about, standing=True, needs_judgement=is_new, open_ended=True
                )

    def _goals_to_rule_on(self) -> Iterator[Offer]:
        for hand in self.world.hands.values():
            for name, goal in hand.goals.items():
                if goal.claimed:
                    verdict: dict[str, Allowed] = {"goal": [name], "met": (False, True)}
                    yield self._to(MODERATOR, a.JudgeGoal, verdict, needs_judgement=True)
                elif goal.points is None:
                    price: dict[str, Allowed] = {"goal": [name], "points": Between(0, 1_000_000)}
                    yield self._to(MODERATOR, a.PriceGoal, price, needs_judgement=not goal.conditions)

    def invitations(self) -> Iterator[Offer]:
        world = self.world
        if world.laws and world.phase is Phase.LAWMAKING:
            for office, electors in institutions.elections(world).items():
                for seat in (seat for seat in electors if office not in world.hands[seat].votes):
                    yield self._to(seat, a.Elect, {"office": [office], "seat": world.living()})
        elif world.phase is Phase.GOALS:
            yield from self._goals_to_rule_on()
        if world.requests and self.is_quiet(Phase.ACTIONS):
            yield from self._petitions()
        if world.deals and self.is_quiet(Phase.ACTIONS, Phase.DEALS):
            for name, deal in world.deals.items():
                if deal.is_open and world.people[deal.seat].alive and world.people[deal.offer.to].alive:
                    yield self._to(deal.offer.to, a.DeclineDeal, {"deal": [name]}, standing=True)
                    yield self._to(
                        deal.offer.to, a.AcceptDeal, {"deal": [name]}, standing=True, open_ended=True
                    )

    def is_quiet(self, *phases: Phase) -> bool:
        return self.world.phase in phases and not (self.world.battle or self.world.rising)

    def optional(self, seat: str) -> Iterator[Offer]:
        if seat == MODERATOR:
            yield from self._moderators()
        elif self.world.people[seat].alive:
            yield from self._seats(seat)
            yield from self._officers(seat)
        else:
            return
        if laws := institutions.licensable(self.world, seat):
            yield self._to(seat, a.Permit, {"law": laws, "seat": self.world.living()}, standing=True)

    def _moderators(self) -> Iterator[Offer]:
        world = self.world
        live = [law.id for law in (*world.laws, *world.bills)]
        if world.phase in WAITING_PHASES and not goals.claimed(world):
            yield self._to(MODERATOR, Advance)
        if world.placing and not settling.free_tiles(world, world.placing):
            yield self._cede(world.placing, MODERATOR)
        if world.phase is Phase.LAWMAKING:
            yield self._to(MODERATOR, a.Veto, {"law": [law.id for law in world.bills]})
        if world.phase is Phase.GOALS:
            yield self._to(
                MODERATOR,
                a.PriceGoal,
                {"goal": list(goals.all_goals(world)), "points": Between(0, 1_000_000)},
            )
            yield from [self._to(MODERATOR, a.PriceGoals, standing=True)] if goals.unpriced(world) else []
        if world.phase is Phase.ACTIONS:
            yield self._to(
                MODERATOR, a.NameTerms, {"petition": [None, *world.requests]}, standing=True, open_ended=True
            )
            yield self._to(MODERATOR, RefusePetition, {"petition": list(world.requests)}, standing=True)
        yield self._to(MODERATOR, a.Decree, standing=True, open_ended=True)
        yield self._to(MODERATOR, a.WithdrawLaw, {"law": live}, standing=True)
        yield self._to(MODERATOR, a.GiveClauses, {"law": live}, standing=True, open_ended=True)

    def _seats(self, seat: str) -> Iterator[Offer]:
        world, hand, battle = self.world, self.world.hands[seat], self.world.battle
        if seat in world.ready:
            yield self._to(seat, Ready, {"ready": [False]})
        if world.placing and seat in world.placing.cessions:
            yield self._cede(world.placing, seat)
        if battle and battle.guard is not None and battle.defender == seat:
            yield self._to(seat, a.Surrender, {}, self._moment(battle.tile))
        if world.phase in (Phase.LAWMAKING, Phase.ACTIONS) and "passed" not in world.people[seat].marks:
            yield self._to(seat, a.Unqueue if hand.queue else a.Queue, standing=True, open_ended=True)
        if self.is_quiet(Phase.ACTIONS, Phase.DEALS):
            if may(world, seat, Act.DEAL, Act.OFFER_DEAL):
                others = [other for other in world.living() if other != seat]
                yield self._to(seat, a.OfferDeal, {"to": others}, standing=True, open_ended=True)
            own = [name for name, deal in world.deals.items() if deal.is_open and deal.seat == seat]
            yield self._to(seat, a.DeclineDeal, {"deal": own}, standing=True)
        requests = [
            name
            for name, request in world.requests.items()
            if seat in request.seats and seat not in request.undecided()
        ]
        yield self._to(seat, WithdrawPetition, {"petition": requests}, standing=True)
        if world.phase is Phase.GOALS:
            if "risen" not in world.people[seat].marks and may(world, seat, Act.SET_GOAL):
                yield self._to(seat, a.SetGoal, open_ended=True)
            if may(world, seat, Act.CLAIM_GOAL):
                yield self._to(seat, a.ClaimGoal, {"goal": goals.claimable(world, seat)}, open_ended=True)

    def _officers(self, seat: str) -> Iterator[Offer]:
        """What a capital, an office or a law adds."""
        world = self.world
        if world.phase is Phase.LAWMAKING:
            if has_right(world, seat, Act.ANNOUNCE_LAW):
                yield self._to(seat, a.AnnounceLaw, open_ended=True)
            if has_right(world, seat, Act.VETO):
                yield self._to(
                    seat,
                    a.Veto,
                    {"law": [law.id for law in world.bills if seat not in (law.author, *law.opponents)]},
                )
            yield self._to(
                seat, a.WithdrawLaw, {"law": [law.id for law in world.bills if law.author == seat]}
            )
        for society, member in institutions.enrolments(world, seat).items() if world.societies else ():
            yield self._to(seat, a.Enrol, {"society": [society], "member": [member]}, standing=True)
        if world.laws and self.is_quiet(Phase.ACTIONS, Phase.DEALS):
            if "inspected" not in world.people[seat].marks:
                suspects = [other for other in open_to(world, seat, Act.INSPECT) if world.people[other].alive]
                yield self._to(seat, a.Inspect, {"seat": suspects})
            if levies.is_signatory(world, seat):
                yield self._to(seat, a.Spend, {"to": world.living()}, standing=True, open_ended=True)
