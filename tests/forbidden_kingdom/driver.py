"""Plays Forbidden Kingdom step by step, through the referee, with the dice that a test gives."""

from stateroom.engine.header import Header
from tests.government import driver

FACTIONS = ["government", "military", "social", "entrepreneurs"]
TRACKS = ["face", "authority", "wealth", "populace"]
NOTHING = (0, 0, 0, 0)


def issue(party="A", A=NOTHING, B=NOTHING, **more):
    return {"party": party, "A": A, "B": B, **more}


def calm(rounds):
    """A key that moves no track."""
    return [[issue(), issue()]] * rounds


def header(**options):
    """Each faction is one member of the same id, but for the government, which has Ann too."""
    seats = [{"id": "government", "members": ["government", "ann"]}, *({"id": seat} for seat in FACTIONS[1:])]
    return Header("forbidden-kingdom", seats, options)


class Table:
    __getitem__, view, waiting = driver.Table.__getitem__, driver.Table.view, driver.Table.waiting
    do, refusal, moderator = driver.Table.do, driver.Table.refusal, driver.Table.moderator

    def __init__(self, *, start=True, **options):
        self.game, self.names = header(**options).ready()
        if start:
            self.moderator("start")

    @property
    def positions(self):
        return " ".join(self[f"{seat}.position"] for seat in FACTIONS)

    @property
    def tracks(self):
        return tuple(self[f"table.{track}"] for track in TRACKS)

    @property
    def ending(self):
        return self["table.ending"], self["table.winners"]

    def adjust(self, track, to):
        self.moderator("adjust", measure=f"table.{track}", to=to)

    def reach(self, phase):
        while self["table.phase"] != phase:
            self.moderator("advance")
        return self

    def vote(self, ballots=""):
        """`vote("AB - BB")`: each faction's ballot in turn, a dash or nothing for none. Then the tally."""
        self.reach("voting")
        for seat, choices in zip(FACTIONS, ballots.split(), strict=False):
            if choices != "-":
                self.do(seat, "ballot", choices=list(choices))
        self.moderator("tally")
        return self

    def roll(self, *dice):
        for seat, face in zip(FACTIONS, dice, strict=False):
            self.do(seat, "roll", face)

    def play(self, *rounds):
        """Whole rounds, with dice that change nothing."""
        for ballots in rounds:
            if self.vote(ballots).game.playing:
                self.roll(5, 5, 5, 5)
        return self

    def promise(self, by, to, choice="B", round=1, issue=1):
        self.do(by, "promise", to=to.split(), choice=choice, round=round, issue=issue)
