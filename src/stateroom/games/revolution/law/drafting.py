"""Writing a law. Why it could not work is told then, never when it is applied (R19)."""

from collections.abc import Collection, Sequence

from msgspec import structs

from stateroom.engine import N_, require
from stateroom.games.revolution.actions import AnnounceLaw
from stateroom.games.revolution.inventions import RESERVED
from stateroom.games.revolution.law import clauses as c
from stateroom.games.revolution.law.figures import subjects_of
from stateroom.games.revolution.law.levies import is_treasury, treasury_of
from stateroom.games.revolution.printed import FOOD, MILITIA, TABLE_WIDE, VALUES, District, Stuff, id_of
from stateroom.games.revolution.setup import examples
from stateroom.games.revolution.world import World

OF_UPRISINGS = ("uprising", "join", "set_odds", "go_ahead")
OF_BATTLES = ("allow_passage", "defend", "surrender", "fight", "retreat")
PROTECTED = ("pass", "petition", "place", "give_up", *OF_BATTLES)
BETWEEN_SEATS = (c.Act.ATTACK, c.Act.DEAL, c.Act.OFFER_DEAL, c.Act.ACCEPT_DEAL, c.Act.MARCH, c.Act.REACH)
WITH_SUBJECTS = (c.Act.PRODUCE, c.Act.EXCHANGE, *BETWEEN_SEATS)
ABOUT_UPRISINGS = (c.Figure.UPRISINGS, c.Figure.UPRISINGS_SURVIVED)
NOT_FOR_LAWS = (*c.SECRET_FIGURES, *ABOUT_UPRISINGS)
WITH_OTHERS = (*BETWEEN_SEATS, c.Act.INSPECT, c.Act.READ_BOOKS)
PARTY_WORDS = (*c.GROUPS, c.GOVERNMENT, c.HUNGRY, c.SELF, c.TARGET)
MOST_NOTES, MOST_LAWS = 20, 500


def law_from(example: str, world: World, author: str) -> AnnounceLaw:
    """With a likely seat, tile or law wherever the example leaves the author to pick one."""
    chosen, other = examples()[example], world.starting_at(author)[-1]
    owners = {tile: land.owner for tile, land in world.land.items() if land.owner != author}
    mines = [tile for tile in owners if world.land[tile].district is District.MINING]
    tile = max(mines or world.land, key=lambda tile: len(world.tiles(owners.get(tile) or "")))
    law = world.statutes[-1].id if world.statutes else c.TARGET
    clauses = [c.addressed(clause, author, other, tile, law) for clause in chosen.clauses]
    return structs.replace(chosen, clauses=clauses)


def foreseen(world: World, clauses: Sequence[c.Clause]) -> World:
    """The world with the notes that these clauses would issue."""
    notes = {id_of(clause.name): Stuff.NOTE for clause in clauses if isinstance(clause, c.Currency)}
    return structs.replace(world, wares=world.wares | notes)


def _bodies(world: World, clauses: Sequence[c.Clause], kind: type[c.Body] = c.Body) -> list[str]:
    founding = [*(clause for _law, clause in world.clauses(kind)), *clauses]
    return [id_of(clause.name) for clause in founding if isinstance(clause, kind)]


def parties(world: World, clauses: Sequence[c.Clause]) -> list[str]:
    """Whom a law can name: groups, offices, societies and seats."""
    return list(dict.fromkeys([*c.GROUPS, *_bodies(world, clauses), *world.people]))


def subjects(world: World, action: str) -> list[str]:
    """What can narrow a rule about this act."""
    land = [*District, *world.land]
    match action:
        case c.Act.ATTACK | c.Act.REACH:
            return [c.NEUTRAL, *land]
        case c.Act.MARCH:
            return land
    made = list(world.precedents) if action == c.Act.PRODUCE else []
    return list(dict.fromkeys([*world.wares, *made, *land])) if action in WITH_SUBJECTS else []


def check_condition(world: World, condition: c.Condition) -> None:
    require(condition.figure is not c.Figure.PRICE, N_("A price can be capped, but it is no condition."))
    _check_subject(world, condition.figure, condition.what)


def _check_subject(world: World, figure: c.Figure, what: str | None) -> None:
    known = subjects_of(world, figure)
    require(not what or known is None or what in known, N_("That figure cannot count “{word}”."), word=what)


def check_new_law(world: World, clauses: Sequence[c.Clause]) -> None:
    is_full = len(world.laws) + len(world.bills) >= MOST_LAWS
    require(not is_full, N_("The statute book is full. Repeal something first."))
    check_clauses(world, clauses)


def check_clauses(before: World, clauses: Sequence[c.Clause]) -> None:
    world, known = foreseen(before, clauses), parties(before, clauses)
    has_treasury = treasury_of(world) or any(isinstance(clause, c.Treasury) for clause in clauses)
    for clause in clauses:
        if isinstance(clause, c.Binding):
            _check_party(known, clause.who)
            if clause.when:
                check_condition(world, clause.when)
                figure = clause.when.figure
                require(figure not in c.SECRET_FIGURES, N_("No law can turn on what is secret."), "R20")
                require(figure not in ABOUT_UPRISINGS, N_("No law may touch an uprising."), "R19")
        match clause:
            case c.Rule():
                _check_rule(world, known, clause)
            case c.Tax(good=good, to=to):
                _check_good(world, good)
                require(not clause.percent or clause.amount <= 100, N_("A share is at most 100 per cent."))
                if is_treasury(world, to):
                    text = N_("The government can own nothing until a law gives it a treasury.")
                    require(has_treasury, text, "R19")
                elif to == c.HUNGRY:
                    require(good == FOOD, N_("The hungry can be given only food."))
                else:
                    _check_party(known, to)
            case c.Cap(figure=figure):
                require(figure in c.CAPPED, N_("Only tiles, units, goods, actions and prices can be capped."))
                _check_subject(world, figure, clause.what)
                text = N_("Every seat must be left an action.")
                require(clause.most or figure is not c.Figure.ACTIONS, text, "R19")
            case c.Set(value=name):
                require(name in VALUES, N_("The rules have no number called “{word}”."), word=name)
                least, most = VALUES[name].least, VALUES[name].most
                text = N_("That number must be from {least} to {most}.")
                require(least <= clause.number <= most, text, least=least, most=most)
                is_for_all = clause.who == c.EVERYONE and not clause.when
                require(is_for_all or name not in TABLE_WIDE, N_("That number is the same for everyone."))
            case c.Currency(name=name):
                _check_name(name, {*RESERVED, *before.of_stuff(Stuff.GOOD), *before.of_stuff(Stuff.UNIT)})
                pending = foreseen(world, [each for bill in world.bills for each in bill.clauses])
                require(len(pending.of_stuff(Stuff.NOTE)) <= MOST_NOTES, N_("There are too many currencies."))
            case c.Body(name=name):
                unlike = _bodies(world, clauses, c.Society if isinstance(clause, c.Office) else c.Office)
                _check_name(name, {*PARTY_WORDS, *world.people, *unlike})
                require(clause.who != id_of(name), N_("An office or a society cannot found itself."))
            case c.Treasury():
                require(clause.signatures <= len(world.people), N_("There are not so many seats to sign."))
            case c.Seize(tile=tile, to=to):
                require(tile in world.land, N_("There is no tile called “{word}”."), word=tile)
                require(to in known and to not in c.GROUPS, N_("A tile can go to one seat only."))
                _check_good(world, clause.good)
            case c.Repeal(law=law):
                require(law in world.repealable(), N_("There is no such law to repeal."))


def _check_rule(world: World, known: Collection[str], rule: c.Rule) -> None:
    require(rule.action not in OF_UPRISINGS, N_("No law may touch an uprising."), "R19")
    require(rule.action not in PROTECTED, N_("No law may take that action from a seat."), "R19")
    require(rule.action in list(c.Act), N_("No law can govern “{word}”."), "R19", word=rule.action)
    text = N_("That act never concerns “{word}”.")
    require(not rule.what or rule.what in subjects(world, rule.action), text, word=rule.what)
    require(not rule.against or rule.action in WITH_OTHERS, N_("That act has no other side."))
    for who in filter(None, (rule.against, rule.permit if isinstance(rule, c.Forbid) else None)):
        _check_party(known, who)


def _check_party(known: Collection[str], who: str) -> None:
    require(who in known, N_("There is no seat, group or office called “{word}”."), word=who)


def _check_good(world: World, good: str) -> None:
    require(good in world.wares, N_("There is no good called “{word}”."), word=good)
    require(good != MILITIA, N_("Militia never changes hands."), "R6")


def _check_name(name: str, taken: Collection[str]) -> None:
    require(id_of(name)[:1].isalpha(), N_("A name must start with a letter."))
    require(id_of(name) not in taken, N_("“{word}” already means something else."), word=name)
