"""What laws can found: licences, offices, societies, inspections and a treasury."""

from collections import Counter

from stateroom.engine import MODERATOR, N_, Scene, require
from stateroom.games.revolution import actions, events
from stateroom.games.revolution.events import Bundle, Thing
from stateroom.games.revolution.law.clauses import REVOLUTIONARIES, Act, Body, Forbid, Office, Society
from stateroom.games.revolution.law.levies import shares, signatories, treasury_of
from stateroom.games.revolution.law.statutes import binds, bound_by, is_among, obey
from stateroom.games.revolution.printed import Phase, id_of, some
from stateroom.games.revolution.world import Holder, Leave, World


def licensable(world: World, seat: str) -> list[str]:
    """The laws from which this seat, or the moderator, can excuse someone."""
    if seat == MODERATOR:
        return [law.id for law in world.laws]
    rules = world.clauses(Forbid)
    laws = (law.id for law, rule in rules if rule.permit and is_among(world, seat, rule.permit))
    return list(dict.fromkeys(laws))


def permit(world: World, seat: str, action: actions.Permit, scene: Scene) -> None:
    law, hand = world.law(action.law), world.hands[action.seat]
    assert law
    uses = action.uses if law.clauses or action.uses == 0 else 1
    hand.leaves = [old for old in hand.leaves if old.law != law.id or old.kind == "crime"]
    hand.leaves += [Leave(law.id, uses, "licence" if law.clauses else "waiver")] if uses != 0 else []
    scene.tell(events.Permitted(action.seat, law.title, uses), *law.circle)


def elections(world: World, by_lot: bool = False) -> dict[str, list[str]]:
    """The offices that are vacant or whose term is up, and those who vote or draw for each."""
    charters = {id_of(clause.name): clause for _law, clause in reversed(world.clauses(Office))}
    return {
        office: bound_by(world, charter)
        for office, charter in charters.items()
        if charter.by_lot == by_lot
        and (office not in world.offices or world.round >= world.offices[office].since + charter.term)
    }


def draw_lots(world: World, scene: Scene) -> None:
    for office, seats in elections(world, by_lot=True).items():
        world.offices.pop(office, None)
        if seats:
            winner = seats[scene.roll(1, N_("Draw lots"), sides=len(seats)) - 1 if seats[1:] else 0]
            world.offices[office] = Holder(winner, world.round)
            scene.tell(events.Elected(winner, Thing(office), by_lot=True))


def elect(world: World, seat: str, action: actions.Elect, scene: Scene) -> None:
    world.hands[seat].votes[action.office] = action.seat


def count_elections(world: World, scene: Scene) -> None:
    """The most votes win, and of equals the first from the button. With none cast, nothing changes."""
    for office in elections(world):
        votes = Counter(hand.votes.get(office) for hand in world.hands.values())
        if candidates := [seat for seat in world.starting_at() if votes[seat] and world.people[seat].alive]:
            winner = max(candidates, key=votes.__getitem__)
            world.offices[office] = Holder(winner, world.round)
            scene.tell(events.Elected(winner, Thing(office)))
    for hand in world.hands.values():
        hand.votes = {}


def enrolments(world: World, seat: str) -> dict[str, bool]:
    """What the seat may join, and what it may leave. That is only in the lawmaking, once dues are paid."""
    open_to_it = {id_of(each.name) for _law, each in world.clauses(Society) if binds(world, seat, each)}
    return {
        name: seat not in members
        for name, members in world.societies.items()
        if (world.phase is Phase.LAWMAKING if seat in members else name in open_to_it)
    }


def enrol(world: World, seat: str, action: actions.Enrol, scene: Scene) -> None:
    members = world.societies[action.society]
    members.append(seat) if action.member else members.remove(seat)
    scene.tell(events.Enrolled(seat, Thing(action.society), action.member))


def inspect(world: World, seat: str, action: actions.Inspect, scene: Scene) -> None:
    obey(world, seat, Act.INSPECT, action.seat)
    world.people[seat].marks.append("inspected")
    scene.tell(events.Inspected(seat, action.seat))
    world.show_books(action.seat, [seat], scene)


def signatures_needed(world: World) -> int:
    treasury = treasury_of(world)
    return min(treasury.signatures, len(signatories(world))) if treasury else 0


def spend(world: World, seat: str, action: actions.Spend, scene: Scene) -> None:
    """Each signatory has one signature out at a time. When enough are on the same payment, it is made."""
    payment = actions.Spend(action.to, some(action.goods))
    is_held = all(world.treasury.get(good, 0) >= count for good, count in payment.goods.items())
    require(is_held, N_("The treasury does not hold that."))
    world.signatures.pop(seat, None)
    world.signatures |= {seat: payment} if payment.goods else {}
    signed = [signer for signer in signatories(world) if world.signatures.get(signer) == payment]
    if signed and len(signed) >= signatures_needed(world):
        world.signatures = {signer: other for signer, other in world.signatures.items() if other != payment}
        _pay_out(world, payment.to, payment.goods, scene)


def _pay_out(world: World, to: str, goods: dict[str, int], scene: Scene) -> None:
    for good, count in goods.items():
        world.treasury[good] -= count
    world.hands[to].add(goods)
    scene.tell(events.Paid(to, Bundle(goods)), to, *signatories(world))


def wind_up(world: World, scene: Scene) -> None:
    """A body ends with its law, and an office with its holder too. A treasury goes to the revolutionaries."""
    if world.offices or world.societies:
        chartered = {id_of(clause.name) for _law, clause in world.clauses(Body)}
        held = {name: holder for name, holder in world.offices.items() if world.people[holder.seat].alive}
        world.offices = {name: holder for name, holder in held.items() if name in chartered}
        world.societies = {name: members for name, members in world.societies.items() if name in chartered}
    if world.treasury and not treasury_of(world):
        for good, count in list(world.treasury.items()):
            for to, share in shares(world, REVOLUTIONARIES, count).items():
                _pay_out(world, to, {good: share}, scene)
