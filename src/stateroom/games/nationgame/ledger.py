"""Why a nation's numbers changed. The turn writes it, for the report and for the forecast alike."""

from stateroom.engine import N_, Term


class Cause(Term):
    BIRTHS = "births", N_("Births")
    CONQUEST = "conquest", N_("Changed hands")
    BATTLE = "battle", N_("Fell in battle")
    DISASTER = "disaster", N_("Killed by disaster")
    ROAD = "road", N_("Died on the road")
    DISBANDED = "disbanded", N_("Lost to overpopulation")
    DESERTED = "deserted", N_("Deserted")
    COLLAPSE = "collapse", N_("Lost with the nation")
    ARRIVED = "arrived", N_("Arrived")
    WORKERS = "workers", N_("Workers")
    OUTPUT = "output", N_("Settlements’ own output")
    ZONES = "zones", N_("Terrain")
    RATE = "rate", N_("Technology")
    DROUGHT = "drought", N_("Drought")
    EATEN = "eaten", N_("Eaten")
    HUNGER = "hunger", N_("Went without")
    RESEARCH = "research", N_("Research")
    LEVEL = "level", N_("A new level")


Ledger = dict[Cause, dict[str, int]]
"""The amounts, by the name of the place. Those of the road, or of the whole nation, have an empty name."""

_LOSSES = (Cause.BATTLE, Cause.DISASTER, Cause.ROAD, Cause.DISBANDED, Cause.DESERTED, Cause.COLLAPSE)
_MADE = (Cause.WORKERS, Cause.OUTPUT, Cause.ZONES, Cause.RATE)
FIGURES = {
    "people": (Cause.BIRTHS, Cause.CONQUEST, *_LOSSES),
    "resources": (*_MADE, Cause.DROUGHT, Cause.EATEN, Cause.HUNGER),
    "tech_points": (Cause.RESEARCH, Cause.LEVEL),
}
"""An arrival changes no total."""


def totals(ledger: Ledger, figure: str) -> dict[Cause, int]:
    return {cause: sum(ledger[cause].values()) for cause in FIGURES[figure] if cause in ledger}
