"""The board and the tables of the rulebook."""

from stateroom.engine import N_, Term

TRACKS = ("face", "authority", "wealth", "populace")
CORNERS = {"government": "face", "military": "authority", "social": "populace", "entrepreneurs": "wealth"}
"""Each faction, and the track for which it rolls (K5)."""
COLLAPSE, TOP = -5, 5
EVENT_DIE = {1: -2, 2: -1, 3: -1, 4: -1, 5: 0, 6: 2}

PARTY_RULE, REGIME_CHANGE = "party_rule", "regime_change"


class Phase(Term):
    STRATEGY = "strategy", N_("Strategy")
    NEGOTIATION = "negotiation", N_("Negotiation")
    VOTING = "voting", N_("Voting")
    EVENT = "event", N_("Event")


# The author times the first two. The others are ours.
MINUTES = {Phase.STRATEGY: 5, Phase.NEGOTIATION: 15, Phase.VOTING: 3, Phase.EVENT: 1}


class Position(Term):
    GREEN_A = "green_a", N_("Green A")
    GREEN_B = "green_b", N_("Green B")
    GREEN_C = "green_c", N_("Green C")
    YELLOW_A = "yellow_a", N_("Yellow A")
    YELLOW_B = "yellow_b", N_("Yellow B")
    YELLOW_C = "yellow_c", N_("Yellow C")
    INNER_CIRCLE = "inner_circle", N_("Inner Circle")
    DISGRACE = "disgrace", N_("Disgrace")


STEPS = {
    Position.GREEN_A: (Position.GREEN_B, Position.YELLOW_A),
    Position.GREEN_B: (Position.GREEN_C, Position.YELLOW_B),
    Position.GREEN_C: (Position.INNER_CIRCLE, Position.YELLOW_C),
    Position.YELLOW_A: (Position.GREEN_B, Position.DISGRACE),
    Position.YELLOW_B: (Position.GREEN_C, Position.DISGRACE),
    Position.YELLOW_C: (Position.INNER_CIRCLE, Position.DISGRACE),
    Position.INNER_CIRCLE: (Position.INNER_CIRCLE, Position.YELLOW_C),
}
"""Where a voter goes on advancing, and on stepping back (K3)."""


def on_the_track(level: int) -> int:
    return max(COLLAPSE, min(TOP, level))
