"""Movement: the second step of a turn's end, and so also the turn of an arrival."""

from math import ceil, dist

from msgspec import structs

from stateroom.games.nationgame.printed import SLOW_GROUND
from stateroom.games.nationgame.realm import Party, Realm, position
from stateroom.games.nationgame.world import World

HAIR = 1e-7
"""Distances that are equal on paper can differ by less than this in floating point."""
FARTHEST_SIGHT = 200


def move(realm: Realm, world: World, party: Party) -> None:
    party.to, party.redirected = party.redirected or party.to, None
    party.turns_out += 1
    left, pace = dist(party.at, party.to), world.options.km_per_turn
    party.has_arrived = left <= pace + HAIR and not party.is_held
    if party.is_held:
        party.is_held = False
    elif party.has_arrived:
        party.at = position(party.to)
    else:
        (x, y), part = party.at, pace / left
        party.at = x + (party.to[0] - x) * part, y + (party.to[1] - y) * part
        pixel = round(party.at[0]), round(party.at[1])
        if party.id and world.ground(pixel)[0] in SLOW_GROUND and (landlord := world.landlord(pixel)):
            party.is_held = not realm.are_friends(party.owner, landlord)


def arrival(realm: Realm, world: World, party: Party) -> int:
    """The turn at whose end it arrives, if alliances hold. Far ahead, the ground is taken to be easy."""
    scout = structs.replace(party, turns_out=0)
    while not scout.turns_out or (not scout.has_arrived and scout.turns_out < FARTHEST_SIGHT):
        move(realm, world, scout)
    beyond_sight = ceil(dist(scout.at, scout.to) / world.options.km_per_turn - HAIR)
    return realm.turn - 1 + scout.turns_out + beyond_sight
