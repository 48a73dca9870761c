"""What a law would do, as far as its author can know."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from stateroom.engine import N_, Names, _
from stateroom.games.revolution import clauses as c
from stateroom.games.revolution import figures, lawmaking, levies, making, work
from stateroom.games.revolution.statutes import binds, is_among, value
from stateroom.games.revolution.ui.sentences import thing
from stateroom.games.revolution.world import Law, World

PUBLIC_FIGURES = (c.Figure.TILES, c.Figure.SHARE, c.Figure.CONNECTED, c.Figure.POINTS)


def consequences(world: World, clauses: Sequence[c.AnyClause], names: Names) -> Iterator[str]:
    after = structs.replace(world, laws=[*world.laws, Law("", "", "", world.round, clauses=list(clauses))])
    for number, clause in enumerate(clauses, 1):
        bound = _bound(world, clause) if isinstance(clause, c.Binding) else []
        for text, fields in _notes(world, after, clause, bound):
            note = _(text).format_map({name: names.show(each) for name, each in fields.items()})
            yield _("Clause {number}: {note}").format(number=number, note=note) if clauses[1:] else note


def _bound(world: World, clause: c.Binding) -> list[str]:
    if clause.when and clause.when.figure not in PUBLIC_FIGURES:
        return [seat for seat in world.living() if is_among(world, seat, clause.who)]
    return [seat for seat in world.living() if binds(world, seat, clause)]


def _notes(
    world: World, after: World, clause: c.Clause, bound: list[str]
) -> Iterator[tuple[str, dict[str, object]]]:
    if isinstance(clause, c.Binding):
        is_open = clause.when and clause.when.figure not in PUBLIC_FIGURES
        text = (
            N_("It may apply to {seats}, depending on what you cannot see.")
            if is_open
            else N_("Today it would apply to {seats}.")
        )
        yield (text if bound else N_("Today it would apply to nobody.")), {"seats": bound}
    match clause:
        case c.Rule():
            if tiles := [
                thing(tile)
                for tile, land in world.land.items()
                if _concerns(clause.what, tile, land.district, land.owner)
            ]:
                yield N_("It concerns {tiles}."), {"tiles": tiles}
            for law, other in world.clauses(c.Rule):
                if other.action == clause.action and type(other) is not type(clause):
                    yield N_("Where they meet, it beats “{law}”."), {"law": law.title}
        case c.Tax():
            if clause.occasion is c.Occasion.PRODUCE:
                takings = {seat: _takings(world, seat, clause) for seat in bound}
                for seat, amount in takings.items():
                    if amount:
                        yield (
                            N_("From {seat} it could take {amount} a round."),
                            {"seat": seat, "amount": f"{amount:g}"},
                        )
                if not any(takings.values()):
                    yield N_("None of them has land that yields it."), {}
            if clause.to in c.GROUPS:
                yield N_("It would be shared among {seats}."), {"seats": levies.recipients(world, clause.to)}
        case c.Cap(figure=c.Figure.TILES):
            if full := [
                seat
                for seat in bound
                if figures.count(world, seat, clause.figure, clause.what) >= clause.most
            ]:
                yield N_("{seats} would keep their land, and could gain no more."), {"seats": full}
        case c.Cap(figure=c.Figure.UNITS | c.Figure.GOODS):
            yield N_("Nobody loses what they have, but they could make, buy or accept no more."), {}
        case c.Set(value="majority"):
            fields: dict[str, object] = {
                "needed": lawmaking.opponents_needed(after),
                "voters": len(lawmaking.voters(after)),
            }
            yield N_("It would take {needed} of {voters} voters to stop a law."), fields
        case c.Set():
            yield N_("The number is now {now}."), {"now": value(world, clause.value)}
        case c.Seize():
            owner = world.land[clause.tile].owner
            if owner and len(world.tiles(owner)) < 2:
                yield (
                    N_("It is the last tile of {seat}, so as things stand it could not be seized."),
                    {"seat": owner},
                )
            else:
                yield (
                    N_("{seat} would lose it, if the price can be paid.")
                    if owner
                    else N_("It is neutral, so nobody is paid."),
                    {"seat": owner},
                )
        case c.Office():
            yield (
                N_("They vote in the next lawmaking. The office has only the rights that clauses allow it."),
                {},
            )
        case c.Currency():
            yield N_("Notes can be dealt and taxed, but no market takes them."), {}
        case c.Repeal():
            yield N_("That law ends as this one begins."), {}


def _concerns(what: str | None, tile: str, district: str, owner: str | None) -> bool:
    return what in (tile, district) or (what == c.NEUTRAL and not owner)


def _takings(world: World, seat: str, tax: c.Tax) -> float:
    total = 0.0
    for tile in world.tiles(seat):
        recipes = (work.terms_of(world, seat, tile, recipe) for recipe in work.recipes_at(world, seat, tile))
        most = max((making.yield_of(terms).get(tax.good, 0) for terms in recipes if terms), default=0)
        total += most * tax.amount / 100 if tax.percent else min(most, tax.amount)
    return total
