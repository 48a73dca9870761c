"""What each viewer may know, as a realm of its own, so that the rules can be run on it."""

from msgspec import Struct

from stateroom.games.nationgame import naming
from stateroom.games.nationgame.lobby import Lobby
from stateroom.games.nationgame.realm import Nation, Party, Realm, Settlement


class Situation(Struct):
    realm: Realm
    """Of other nations it holds only what is public. Their secret figures read as zero."""
    ready: list[str] = []
    new_city: str = ""
    new_army: str = ""
    """Ids that the viewer's nation can use next."""
    lobby: Lobby | None = None


def situation(realm: Realm, seat: str | None) -> Situation:
    nations = {
        other: nation if other == seat else _from_outside(realm, other, seat)
        for other, nation in realm.nations.items()
    }
    places = {
        id: each
        if each.owner == seat
        else Settlement(id, each.name, each.owner, each.at, each.zones, each.building)
        for id, each in realm.places.items()
    }
    # Once a turn has ended on it, an army is seen, with its heading but not its size.
    sighted = [
        Party(army.owner, 0, 0, army.at, army.to, "army", is_held=army.is_held, has_arrived=army.has_arrived)
        for army in realm.armies()
        if army.turns_out and army.owner != seat
    ]
    own = [party for party in realm.parties if party.owner == seat]
    known = Situation(Realm(nations, places, own + sighted, [], realm.turn))
    if seat:
        place, used = list(nations).index(seat), realm.taken_names()
        known.new_city = naming.town(place, used)
        known.new_army = naming.numbered(f"{naming.town(place)}_", used)
    return known


def _from_outside(realm: Realm, seat: str, viewer: str | None) -> Nation:
    nation = realm.nations[seat]
    named = [other for other in nation.named if other == viewer or realm.are_friends(seat, other)]
    return Nation(nation.level, 0, nation.capitol, named=named)
