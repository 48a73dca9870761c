"""Plays Forbidden Kingdom with the dice that a test gives."""

from stateroom.engine.header import Header
from tests.driver import Driver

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


class Table(Driver):
    def __init__(self, *, start=True, **options):
        super().__init__("forbidden-kingdom", header().seats, options, start=start)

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
        super().adjust(f"table.{track}", to)

    def reach(self, phase):
        while self["table.phase"] != phase:
            self.gm("advance")
        return self

    def vote(self, ballots=""):
        """`vote("AB - BB")`: each faction's ballot in turn, a dash or nothing for none. Then the tally."""
        self.reach("voting")
        for seat, choices in zip(FACTIONS, ballots.split(), strict=False):
            if choices != "-":
                self.do(seat, "ballot", choices=list(choices))
        self.gm("tally")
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
