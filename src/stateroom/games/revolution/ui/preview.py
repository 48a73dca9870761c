"""What a law would do, as far as its author can know."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from stateroom.engine import Names, _
from stateroom.games.revolution import making, work
from stateroom.games.revolution.events import Bundle
from stateroom.games.revolution.law import clauses as c
from stateroom.games.revolution.law import lawmaking, levies
from stateroom.games.revolution.law.statutes import bound_by, members_of, value
from stateroom.games.revolution.world import Law, World

PUBLIC_FIGURES = (c.Figure.TILES, c.Figure.SHARE, c.Figure.CONNECTED, c.Figure.POINTS)


def consequences(world: World, clauses: Sequence[c.AnyClause], names: Names) -> list[str]:
    after = structs.replace(world, laws=[*world.laws, Law("", "", "", world.round, clauses=list(clauses))])
    return [" ".join(_notes(world, after, clause, names)) for clause in clauses]


def _notes(world: World, after: World, clause: c.Clause, names: Names) -> Iterator[str]:
    bound = []
    if isinstance(clause, c.Binding):
        bound, text = bound_by(world, clause), _("Today it would apply to {seats}.")
        if clause.when and clause.when.figure not in PUBLIC_FIGURES:
            bound = members_of(world, clause.who)
            text = _("It may apply to {seats}, depending on what you cannot see.")
        if clause.when or clause.who in (c.CITIZENS, c.REVOLUTIONARIES):
            yield text.format(seats=names.show(bound)) if bound else _("Today it would apply to nobody.")
    match clause:
        case c.Rule():
            if tiles := [tile for tile in world.land if clause.what in world.land[tile].names(tile)]:
                yield _("It concerns {tiles}.").format(tiles=Bundle(tiles=tiles).label)
            for law, other in world.clauses(c.Rule):
                if other.action == clause.action and type(other) is not type(clause):
                    yield _("Where they meet, it beats “{law}”.").format(law=law.label)
        case c.Tax():
            if bound and clause.occasion is c.Occasion.PRODUCE:
                takings = {names.seat(seat): _takings(world, seat, clause) for seat in bound}
                listed = ", ".join(f"{name} {amount:g}" for name, amount in takings.items() if amount)
                text = _("The most that it could take in a round: {amounts}.")
                yield text.format(amounts=listed) if listed else _("None of them has land that yields it.")
            if clause.to in c.GROUPS:
                takers = levies.recipients(world, clause.to)
                yield _("It would be shared among {seats}.").format(seats=names.show(takers))
        case c.Cap(figure=c.Figure.TILES | c.Figure.UNITS | c.Figure.GOODS):
            yield _("Nobody loses what they have, but at the limit they could gain no more.")
        case c.Set(value="majority"):
            text = _("It would take {needed} of {voters} voters to stop a law.")
            yield text.format(needed=lawmaking.opponents_needed(after), voters=len(lawmaking.voters(after)))
        case c.Set():
            yield _("The number is now {now}.").format(now=value(world, clause.value))
        case c.Seize() if owner := world.land[clause.tile].owner:
            text = _("{seat} would lose it, if the price can be paid.")
            if len(world.tiles(owner)) < 2:
                text = _("It is the last tile of {seat}, so as things stand it could not be seized.")
            yield text.format(seat=names.seat(owner))
        case c.Seize():
            yield _("It is neutral, so nobody is paid.")
        case c.Body():
            yield _("To give it rights or duties, name it in another clause.")
        case c.Currency():
            yield _("Notes can be dealt and taxed, but no market takes them.")
        case c.Repeal():
            yield _("That law ends as this one begins.")


def _takings(world: World, seat: str, tax: c.Tax) -> float:
    total = 0.0
    for tile in world.tiles(seat):
        recipes = (work.terms_of(world, seat, tile, recipe) for recipe in work.recipes_at(world, seat, tile))
        most = max((making.yield_of(terms).get(tax.good, 0) for terms in recipes if terms), default=0)
        total += most * tax.amount / 100 if tax.percent else min(most, tax.amount)
    return total
