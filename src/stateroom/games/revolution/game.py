"""Revolution as the engine sees it."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import structs

from stateroom.engine import (
    LARGEST_NUMBER,
    MODERATOR,
    N_,
    Action,
    Advance,
    Allowed,
    Between,
    Measures,
    Offer,
    Ready,
    Refusal,
    Refused,
    Scene,
    _,
    places,
)
from stateroom.engine.petitions import RefusePetition, WithdrawPetition
from stateroom.games.revolution import actions as a
from stateroom.games.revolution import (
    battles,
    deals,
    defaults,
    goals,
    knowledge,
    petitions,
    refusals,
    rounds,
    settling,
    uprisings,
    work,
)
from stateroom.games.revolution.bots import random_bot, sensible
from stateroom.games.revolution.inventions import Catalogue
from stateroom.games.revolution.law import institutions, lawmaking
from stateroom.games.revolution.offers import Offers
from stateroom.games.revolution.printed import MILITIA, VALUES, Phase, title_of
from stateroom.games.revolution.setup import starting_catalogue, unfit
from stateroom.games.revolution.state import State
from stateroom.games.revolution.world import Hand, Land, Standing, World

RULES: dict[type[Action], Callable[[World, str, Any, Scene], None]] = {
    a.ShuffleBoard: settling.shuffle,
    a.LayTile: settling.lay,
    a.Place: settling.place,
    a.Cede: settling.cede,
    a.GiveUp: rounds.give_up,
    a.Produce: work.produce,
    a.Exchange: work.exchange,
    a.Crime: work.crime,
    a.Pass: work.pass_turn,
    a.Queue: work.queue,
    a.Unqueue: work.unqueue,
    a.OfferDeal: deals.offer,
    a.AcceptDeal: deals.accept,
    a.DeclineDeal: deals.decline,
    a.Attack: battles.attack,
    a.AllowPassage: battles.allow_passage,
    a.Defend: battles.defend,
    a.Surrender: battles.surrender,
    a.Fight: battles.fight,
    a.Retreat: battles.retreat,
    a.Uprising: uprisings.call,
    a.Join: uprisings.join,
    a.SetOdds: uprisings.set_odds,
    a.GoAhead: uprisings.go_ahead,
    a.AnnounceLaw: lawmaking.announce,
    a.Veto: lawmaking.veto,
    a.WithdrawLaw: lawmaking.withdraw,
    a.GiveClauses: lawmaking.give_clauses,
    a.Permit: institutions.permit,
    a.Elect: institutions.elect,
    a.Enrol: institutions.enrol,
    a.Inspect: institutions.inspect,
    a.Spend: institutions.spend,
    a.SetGoal: goals.set_goal,
    a.PriceGoal: goals.price,
    a.PriceGoals: goals.price_all,
    a.ClaimGoal: goals.claim,
    a.JudgeGoal: goals.judge,
    a.Petition: petitions.petition,
    a.NameTerms: petitions.name_terms,
    a.Decree: petitions.decree,
    RefusePetition: petitions.refuse,
    a.AcceptTerms: petitions.accept,
    WithdrawPetition: petitions.withdraw,
}
QUIET = {
    Ready,
    a.AnnounceLaw,
    a.Veto,
    a.Elect,
    a.OfferDeal,
    a.DeclineDeal,
    a.SetGoal,
    a.PriceGoal,
    a.NameTerms,
}
"""Nothing follows from these by itself."""
NAMES = (
    *(N_("Arden"), N_("Blake"), N_("Corvo"), N_("Dumas"), N_("Egmont"), N_("Faraday"), N_("Greve")),
    *(N_("Hale"), N_("Ibarra"), N_("Jessup"), N_("Kovac"), N_("Lacroix"), N_("Marlow"), N_("Novak")),
    *(N_("Orsini"), N_("Pryce"), N_("Quill"), N_("Rook"), N_("Sand"), N_("Thorne")),
)
SECONDS = {Phase.LAWMAKING: 180, Phase.DEALS: 90, Phase.GOALS: 180}
FIRST_LAWMAKING_SECONDS = 600


class Revolution(State):
    title = N_("Revolution")
    blurb = N_(
        "The old order has fallen. Write the laws, and the table enforces them, until the hungry rise."
    )
    seat_counts = range(5, 21)
    seats_are_people = True
    usual_seats = 7
    short_seats = 7
    short_options = {"rounds": 5}
    minutes = (60, 240)
    shared_actions = (Advance, Ready, RefusePetition, WithdrawPetition)
    bots = {"sensible": sensible, "random": random_bot}
    labels = {
        "seats": N_("Players"),
        "seat_name": N_("Name"),
        "role": N_("Role"),
        "points": N_("Points"),
        "tiles": N_("Tiles"),
        "alive": N_("Alive"),
        "owner": N_("Owner"),
        "goals": N_("Goals"),
        "catalogue": N_("Catalogue"),
        "catalogues": N_("Catalogues"),
        "keep_catalogue": N_("Keep the catalogue, with its precedents"),
        "stockpile_militia": N_("Militia piles up from round to round"),
        "open_goals": N_("Open goals for each player"),
        "rise_after_passing": N_("Those who have passed may join an uprising"),
        "rise_from_a_capital": N_("Revolutionaries may rise too"),
    }

    @classmethod
    def suggest_seat(cls, index: int) -> dict[str, Any]:
        return {"name": _(NAMES[index % len(NAMES)])}

    def prepare(self) -> None:
        options, world = self.options, self.world
        if not world.land:
            options.catalogue = options.catalogue or starting_catalogue()
            world.land = {tile.id: Land(tile.district, tile.q, tile.r) for tile in options.tiles()}
            world.rise_after_passing = options.rise_after_passing
            world.rise_from_a_capital = options.rise_from_a_capital
            chosen = {"stockpile_militia": int(options.stockpile_militia), "open_goals": options.open_goals}
            world.values = {name: number for name, number in chosen.items() if number != VALUES[name].usual}
        world.people = {seat.id: Standing(seat.role) for seat in self.seats}
        world.hands = {seat.id: Hand() for seat in self.seats}

    def cannot_start(self) -> Refusal | None:
        return unfit(self.options.tiles(), self.seats) or super().cannot_start()

    def preparations(self) -> Iterable[Offer]:
        near, tiles = Between(-1000, 1000), list(self.world.land)
        yield Offer(a.ShuffleBoard, [MODERATOR], standing=True)
        yield Offer(a.LayTile, [MODERATOR], {"tile": tiles, "q": near, "r": near}, standing=True)

    def start(self, scene: Scene) -> None:
        if refusal := unfit(self.options.tiles(), self.seats):
            raise Refused(refusal)
        rounds.begin(self, scene)

    @property
    def _offers(self) -> Offers:
        return Offers(self.world, self.seats, self.papers(None))

    def offers(self) -> Iterable[Offer]:
        return self._offers.awaited()

    def optional_offers(self, who: str) -> Iterable[Offer]:
        seat = who if who == MODERATOR else self.seat_of(who)
        return self._offers.optional(seat) if seat else ()

    def invitations(self) -> Iterable[Offer]:
        return self._offers.invitations()

    def why_not(self, by: str, action: Action) -> Refusal | None:
        return refusals.why_not(self.world, self.seat_of(by) or MODERATOR, action)

    def seconds_allowed(self) -> int | None:
        if (self.round, self.world.phase) == (1, Phase.LAWMAKING):
            return FIRST_LAWMAKING_SECONDS
        return SECONDS.get(self.world.phase) if self.world.phase else None

    def seconds_of_round(self, round: int) -> int:
        longer = FIRST_LAWMAKING_SECONDS - SECONDS[Phase.LAWMAKING] if round == 1 else 0
        return sum(SECONDS.values()) + longer + 60 * len(self.seats)

    def apply(self, by: str, action: Action, scene: Scene) -> None:
        self._perform(self.seat_of(by) or MODERATOR, action, scene)
        if self.round and type(action) not in QUIET:
            rounds.settle(self, scene)

    def _perform(self, seat: str, action: Action, scene: Scene) -> None:
        if type(action) is a.NameTerms and not action.terms and action.petition:
            item = self.world.requests[action.petition].item
            action = structs.replace(action, terms=self.papers(None).by_id.get(item or ""))
        if type(action) is Advance:
            rounds.advance(self, scene)
        elif type(action) is Ready:
            action.mark(seat, self.world.ready)
        else:
            RULES[type(action)](self.world, seat, action, scene)

    def skip(self, scene: Scene) -> None:
        world = self.world
        if world.placing and not settling.free_tiles(world, world.placing):
            settling.pass_over(world.placing, scene)
        else:
            for seat, action in list(defaults.harmless(world)):
                self._perform(seat, action, scene)
        rounds.settle(self, scene)

    def end(self, scene: Scene) -> None:
        goals.score_tracked(self.world, scene)
        rounds.finish(self)

    def adjustable(self) -> dict[str, Allowed]:
        world, count, owners = self.world, Between(0, LARGEST_NUMBER), [None, *self.world.people]
        allowed: dict[str, Allowed] = {
            f"table.{name}": Between(value.least, value.most) for name, value in VALUES.items()
        }
        for seat in world.people:
            allowed[f"{seat}.points"] = Between(-LARGEST_NUMBER, LARGEST_NUMBER)
            allowed |= {f"{seat}.{ware}": count for ware in world.wares if ware != MILITIA}
        return allowed | {f"{tile}.owner": owners for tile in world.land}

    def adjust(self, owner: str, name: str, to: Any, scene: Scene) -> None:
        world = self.world
        if owner == "table":
            world.values[name] = to
        elif owner in world.land:
            world.land[owner].owner = to
        elif name == "points":
            world.people[owner].points = to
        else:
            world.hands[owner].add({name: to - world.hands[owner].count(name)})
        rounds.settle(self, scene)

    def own_names(self) -> dict[str, str]:
        tiles = {tile: title_of(tile) for tile in self.world.land}
        return tiles | {name: value.text for name, value in VALUES.items()}

    def measures(self) -> Measures:
        world = self.world
        owners = {f"{tile}.owner": land.owner for tile, land in world.land.items()}
        measures: Measures = {"table.phase": world.phase, "table.turn": world.turn}
        measures["table.laws"], held = len(world.statutes), list(owners.values())
        for seat, standing in world.people.items():
            measures[f"{seat}.points"], measures[f"{seat}.tiles"] = standing.points, held.count(seat)
            measures[f"{seat}.alive"] = standing.alive
        values = {f"table.{name}": world.values.get(name, value.usual) for name, value in VALUES.items()}
        return measures | owners | values

    def secrets(self, seat: str) -> Measures:
        world = self.world
        books = knowledge.open_books(world, seat) | {seat: world.hands[seat].goods}
        measures: Measures = {
            f"{owner}.{ware}": goods.get(ware, 0) for owner, goods in books.items() for ware in world.wares
        }
        return measures | {f"{seat}.goals": len(world.hands[seat].goals)}

    def details(self, viewer: str | None) -> World:
        return knowledge.known_to(self.world, viewer if viewer == MODERATOR else self.seat_of(viewer))

    def papers(self, viewer: str | None) -> Catalogue:
        assert self.options.catalogue
        return self.options.catalogue

    def role_of(self, seat: str) -> str:
        return str(self.world.people[seat].role)

    def ranking(self) -> dict[str, int]:
        return places({seat: standing.points for seat, standing in self.world.people.items()})
