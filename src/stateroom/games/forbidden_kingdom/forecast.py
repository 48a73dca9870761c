"""How likely the regime is to fall, going by the Party's estimates."""

from functools import lru_cache
from itertools import product
from math import prod

from stateroom.games.forbidden_kingdom.printed import COLLAPSE, EVENT_DIE, on_the_track
from stateroom.games.forbidden_kingdom.scenario import Effects

# An estimate may be wrong either way, so a track that would only just survive is not safe.
ERRORS = (-2, -1, 0, 1, 2)

Plan = tuple[bool, ...]
"""For each of the issues ahead, whether the Party is defied."""


@lru_cache(maxsize=4096)
def risks(levels: tuple[int, ...], issues: tuple[tuple[Effects, Effects], ...]) -> dict[Plan, float]:
    """The risk of each plan, given what obeying and defying would do on each issue of the rounds ahead."""
    found = {}
    for plan in product((False, True), repeat=len(issues)):
        tracks = zip(*(effects[defied] for effects, defied in zip(issues, plan, strict=True)), strict=True)
        found[plan] = 1 - prod(map(_survival, levels, tracks))
    return found


@lru_cache(maxsize=16_384)
def _survival(level: int, shifts: tuple[int, ...]) -> float:
    """One track's chance of lasting through these shifts, two to a round, with a die between the rounds."""
    tallied = [on_the_track(level + shifts[0] + shifts[1] + error) for error in ERRORS]
    return sum(_after_tally(each, shifts[2:]) for each in tallied if each != COLLAPSE) / len(tallied)


def _after_tally(level: int, later: tuple[int, ...]) -> float:
    if not later:
        return 1
    rolled = [on_the_track(level + change) for change in EVENT_DIE.values()]
    return sum(_survival(each, later) for each in rolled if each != COLLAPSE) / len(rolled)
