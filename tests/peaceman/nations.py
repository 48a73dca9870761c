"""Three like nations, 400 miles apart in a row, and a table for them."""

from tests.driver import Driver

SEATS = ("ann", "bo", "cy")
STATS = [
    "population",
    "industry",
    "technology",
    "resilience",
    "ground",
    "naval",
    "air",
    "deployment",
    "offensive",
]
CARD = dict.fromkeys(STATS, 3) | {"population": 4, "industry": 4, "ground": 4}
GOODS = ["Oil", "Iron", "Fish", "Salt", "Wool", "Coal", "Tea", "Rice", "Tin", "Silk", "Wine", "Gold"]


def orbat(seat):
    return [
        {"id": f"{seat}army", "branch": "ground", "soldiers": 100_000, "vehicles": 100},
        {"id": f"{seat}fleet", "branch": "naval", "ships": 10},
    ]


def charter(seat="ann", **changes):
    """Its modifiers cancel out. Ann exports what the others import, and imports what they export."""
    goods = GOODS if seat == "ann" else GOODS[::-1]
    constitution = {"government": "fascism", "economy": "participatory"}
    constitution |= {
        "place": [100 + 100 * SEATS.index(seat), 100],
        "exports": goods[:5],
        "imports": goods[5:],
    }
    story = {"leader": "A life.", "location": "A coast", "background": "A past."}
    whole = {
        "constitution": constitution,
        "leader": {"name": "Ida", "trait": "fertile"},
        "story": story | {"leader_names": "Eve, Max", "city_names": "Port\nFort"},
        "goals": [{"text": "Peace", "is_long": True}, {"text": "A canal"}, {"aim": "trade"}, {"aim": "win"}],
        "orbat": orbat(seat),
        # Fascism and a participatory economy raise Resilience and lower Industry.
        "card": CARD | {"industry": 5, "resilience": 2},
    }
    return whole | {
        name: whole[name] | new if isinstance(new, dict) else new for name, new in changes.items()
    }


def founding(seat, **changes):
    return [
        (seat, {"do": "submit_charter", "charter": charter(seat, **changes)}),
        ("moderator", {"do": "judge_charter", "nation": seat, "accept": True}),
    ]


def peaceman(**options):
    return {
        "game": "peaceman",
        "seats": [{"id": seat} for seat in SEATS],
        "options": options,
        "seed": "fixed",
    }


FOUNDINGS = [step for seat in SEATS for step in founding(seat)]
SHEETS = {
    **{
        name: {} for name in ("found", "map", "build", "invest", "aid", "trade", "petition", "recruit", "war")
    },
    **{name: {} for name in ("battle", "terms", "calamity")},
    **{name: {"nation": "ann"} for name in ("nation", "charter")},
    "force": {"force": "annarmy"},
}


class Table(Driver):
    """In its first month. Each has `CARD` for its stats, unless `changes` gives it another charter."""

    def __init__(self, founders=SEATS, options=None, **changes):
        super().__init__("peaceman", SEATS, options, start=False)
        self.world = self.game.world
        for seat in founders:
            self.found(seat, **changes.get(seat, {}))
        self.gm("start")

    def found(self, seat, **changes):
        dice = [1] * changes.get("constitution", {}).get("hereditary", 0)
        self.do(seat, "submit_charter", charter=charter(seat, **changes))
        return self.gm("judge_charter", *dice, nation=seat, accept=True)

    def months(self, count=1):
        for _month in range(count):
            self.gm("end_month")
        return self

    def agree(self, seat, other, good, price):
        self.do(seat, "offer_trade", good=good, price=price, **{"with": other})
        return self.do(other, "accept_deal", deal=list(self.world.deals)[-1])

    def decree(self, seat, *effects, dice=()):
        return self.gm("name_terms", *dice, nation=seat, terms={"effects": list(effects)})

    def battle(self, *dice, attacker="annarmy", defender="boarmy", **fields):
        return self.gm("battle", *dice, attacker=attacker, defender=defender, **fields)

    def factors(self, side="attacker"):
        """Of the last round."""
        scored = [told.event for told in self.story if type(told.event).__name__ == "Scored"][-1]
        return {factor.reason: factor.points for factor in getattr(scored, side).factors}

    @property
    def newest(self):
        return list(self.world.forces)[-1]
