"""Disasters, and the chance that suggests them, births and deaths (P8, P9)."""

from collections import Counter

from stateroom.engine import MODERATOR, N_, Scene
from stateroom.games.peaceman import actions, events, leaders
from stateroom.games.peaceman.events import LeaderStep
from stateroom.games.peaceman.limits import MOST_HEIRS
from stateroom.games.peaceman.printed import DAMAGE, Calamity, Stat, Trait
from stateroom.games.peaceman.state import State
from stateroom.games.peaceman.world import Fate, Fortune

# One of one die comes five times as often as a greater one. Strife is for the moderator to judge.
ODDS = {kind: 5 if DAMAGE[kind][0] == 1 else 1 for kind in Calamity if kind is not Calamity.CIVIL_STRIFE}
DRAWN = [*Counter(ODDS).elements()]


def disaster(game: State, by: str, action: actions.Disaster, scene: Scene) -> None:
    seat, kind = action.nation, action.kind
    nation, (count, sides) = game.world.nations[seat], DAMAGE[kind]
    rolled = scene.roll(count, kind.text, seat, sides=sides)
    damage = max(0, rolled - nation.stats[Stat.RESILIENCE])
    nation.damage += damage
    scene.tell(events.Stricken(seat, kind, damage))


def chances(game: State, seat: str) -> tuple[int, int, int]:
    """In a hundred: of a disaster, a birth and a death."""
    rules, nation = game.options, game.world.nations[seat]
    may_bear = nation.constitution.hereditary and len(nation.heirs) < MOST_HEIRS
    birth = rules.birth_chance * (2 if nation.leader.trait is Trait.FERTILE else 1) * may_bear
    death = rules.death_chance * (1 + max(0, nation.leader.age(game.round) - rules.old_age) // 2)
    return rules.disaster_chance, birth, death if nation.story else 0


def roll(game: State, by: str, action: actions.RollFortunes, scene: Scene) -> None:
    fortunes = game.world.fortunes = {}
    for seat in game.world.nations:
        disaster, birth, death = chances(game, seat)
        face = scene.roll(1, N_("Fortune"), seat, sides=100, audience=MODERATOR)
        if face <= disaster:
            drawn = scene.roll(1, N_("Which disaster"), seat, sides=len(DRAWN), audience=MODERATOR)
            fortunes[seat] = Fortune(DRAWN[drawn - 1])
        elif face <= disaster + birth + death:
            fortunes[seat] = Fortune(fate=Fate.BIRTH if face <= disaster + birth else Fate.DEATH)
    scene.tell(events.FortunesRolled(len(fortunes)), MODERATOR)


def judge(game: State, by: str, action: actions.JudgeFortune, scene: Scene) -> None:
    seat, fortune = action.nation, (game.world.fortunes or {}).pop(action.nation)
    if not action.keep:
        return
    if fortune.calamity:
        disaster(game, by, actions.Disaster(seat, fortune.calamity), scene)
    elif fortune.fate is Fate.BIRTH:
        leaders.bear_heir(game, seat, scene)
    else:
        has_heir = bool(game.world.nations[seat].heirs)
        leaders.succeed(game, seat, LeaderStep.DIED, scene)
        if not has_heir:
            disaster(game, by, actions.Disaster(seat, Calamity.CIVIL_STRIFE), scene)
