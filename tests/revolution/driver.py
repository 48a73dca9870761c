"""Revolution on a small board."""

import msgspec

from stateroom.games.revolution.law.drafting import law_from
from tests.driver import Driver

#   palace  fort   wheat
#       mine   forge   rye
#           docks  market
TILES = (
    "palace capital, fort capital, wheat agricultural, mine mining, "
    "forge industrial, rye agricultural, docks red_light, market commercial"
)
BOARD = [
    {"id": tile, "district": district, "q": at % 3, "r": at // 3}
    for at, (tile, district) in enumerate(map(str.split, TILES.split(",")))
]
ROLES = {"ann": "revolutionary", "bo": "revolutionary", "cy": "farmer", "di": "citizen", "ed": "citizen"}
HOMES = {"ann": "palace", "bo": "fort", "cy": "wheat", "di": "mine", "ed": "forge"}
MILITIA, SWORDSMAN = {"militia": 1}, {"swordsmen": 1}
TRADE = {"tile": "market", "give": {"coal": 2}, "get": {"wood": 1}}


def forbid(action, who="everyone", **more):
    return {"kind": "forbid", "action": action, "who": who, **more}


def setting(value, number, who="everyone", **more):
    return {"kind": "set", "who": who, "value": value, "number": number, **more}


def tax(good, amount, to, who="everyone", **more):
    return {"kind": "tax", "good": good, "amount": amount, "who": who, "to": to, **more}


class Table(Driver):
    """Five seats at their `HOMES`, in the first round's lawmaking."""

    def __init__(self, homes=HOMES, roles=ROLES, **options):
        seats = [{"id": seat, "role": role} for seat, role in roles.items()]
        super().__init__("revolution", seats, {"board": BOARD} | options, start=False)
        self.world = self.game.world
        self.gm("start")
        for seat, tile in homes.items():
            self.do(seat, "place", tile=tile)

    def until(self, phase, round=None):
        """Skips to that phase."""
        while self.world.phase != phase or self.game.round < (round or 0):
            self.gm("skip")
        return self

    def turn(self, seat):
        """Hands it the turn, so that nobody has to pass."""
        self.until("actions").world.turn = seat
        return self

    def work(self, seat, tile, recipe, *dice, **fields):
        return self.turn(seat).do(seat, "produce", *dice, tile=tile, recipe=recipe, **fields)

    def attack(self, seat, tile, via=(), **units):
        return self.turn(seat).do(seat, "attack", tile=tile, units=units, via=list(via))

    def deal(self, seat, to, give=None, get=None):
        self.do(seat, "offer_deal", id="deal", to=to, give={"goods": give or {}}, get={"goods": get or {}})
        return self.do(to, "accept_deal", deal="deal")

    def rise(self, seats, *dice, needed=1):
        self.turn(seats[0]).do(seats[0], "uprising", **{"with": seats[1:]})
        for seat in seats[1:]:
            self.do(seat, "join", approve=True)
        self.gm("set_odds", support=4, lose=2, needed=needed)
        for seat in seats:
            self.do(seat, "go_ahead", *dice * (seat == seats[-1]), approve=True)
        return self

    def announce(self, law, by="ann", id="law"):
        """A shipped example by its name, or a list of clauses."""
        if isinstance(law, str):
            return self.do(by, **msgspec.to_builtins(law_from(law, self.world, by)) | {"id": id})
        return self.do(by, "announce_law", id=id, title=id.title(), clauses=law)

    def enact(self, *laws):
        """Ann's laws `law`, `law2`…, and on to the lawmaking of the round in which they are in force."""
        for number, law in enumerate(laws, len(self.world.laws) + 1):
            self.announce(law, id=f"law{number if number > 1 else ''}")
        return self.until("lawmaking", self.game.round + 1)

    @property
    def petition(self):
        return list(self.world.requests)[-1]

    def ask(self, seat, item, keep="no"):
        """Petitions for an entry of the catalogue, and is offered its terms."""
        self.turn(seat).do(seat, "petition", item=item)
        return self.gm("name_terms", petition=self.petition, keep=keep)

    def obtain(self, seat, item, *dice, target=None, keep="no"):
        return self.ask(seat, item, keep).do(
            seat, "accept_terms", *dice, petition=self.petition, target=target
        )


def fed(**options):
    """A table with no upkeep, for what takes several rounds."""
    return Table(**options).set(table_upkeep=0)
