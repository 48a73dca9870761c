"""Plays Government with the dice that a test gives."""

from stateroom.engine import Scene
from stateroom.engine.dice import Dice
from tests.driver import Driver

WIN, LOSE, STALEMATE = (6, 6, 1, 1), (1, 1, 6, 6), (3, 3, 3, 3)


def dice_for(total):
    return total // 2, total - total // 2


class Table(Driver):
    """`Table("west republic ann bo", "north autocracy")`: each seat's id, government and members.

    The game has started. Unless `elect` is false, each country has elected its first member.
    """

    def __init__(self, *seats, elect=True, one_device=(), **options):
        given = [
            {"id": seat, "government": form, "members": members or [seat], "one_device": seat in one_device}
            for seat, form, *members in map(str.split, seats)
        ]
        super().__init__("government", given, options)
        while elect and self.game.races:
            self.elect(next(iter(self.game.races.values())).candidates[0])

    def figures(self, seat, names):
        return tuple(self[f"{seat}.{name}"] for name in names.split())

    def event(self, total=7):
        self.gm("roll_event", *dice_for(total))

    def propose(self, by, policy, *dice, **fields):
        self.do(by, "propose", *dice, policy=policy, **fields)

    def vote(self, votes, *dice):
        """`vote("+ann -bo")`. The dice go with the last vote."""
        *earlier, last = votes.split()
        for vote in earlier:
            self.do(vote[1:], "vote", approve=vote[0] == "+")
        self.do(last[1:], "vote", *dice, approve=last[0] == "+")

    def ballots(self, votes, *dice):
        """`ballots("ann:bo bo:bo")`, each a voter and a candidate. The dice go with the last."""
        *earlier, last = (vote.split(":") for vote in votes.split())
        for voter, candidate in earlier:
            self.do(voter, "elect", candidate=candidate)
        self.do(last[0], "elect", *dice, candidate=last[1])

    def elect(self, candidate):
        self.do(candidate, "elect", candidate=candidate)
        while race := self.game.races.get(self.game.country_of(candidate).id):
            self.do(race.undecided()[0], "elect", candidate=candidate)

    def reach(self, seat):
        """Skips everything until this country's turn opens."""
        while self["table.turn"] != seat:
            self.gm("skip")

    def choosing(self, seat):
        """Goes on to the moment, after a quiet event, at which this country acts."""
        self.reach(seat)
        self.event()

    def play(self, seat, policy, *dice, **fields):
        """The country's next turn: a quiet event, then this policy, proposed by its leader if it has one."""
        self.choosing(seat)
        by = self[f"{seat}.leader"] or self.game.team(seat).members[0]
        if self[f"{seat}.government"] in ("autocracy", "communist"):
            self.propose(by, policy, *dice, **fields)
        else:
            self.propose(by, policy, **fields)
            self.gm("close_vote", *dice)

    def conquer(self, seat, target):
        self.play(seat, "invade", *WIN, target=target)

    def adopt(self, seat, target):
        self.play(seat, "adopt", target=target)
        self.vote("+" + (self[f"{target}.leader"] or self.game.team(target).members[0]))
        if self[f"{target}.parent"] is None:
            self.gm("close_vote")

    def policies(self):
        """The policies that the country whose turn it is may propose."""
        return {policy for offer in self.offers() for policy in offer.fields["policy"]}

    def reseat(self, seat, members):
        self.game.team(seat).members = members.split()
        self.game.reseated(Scene(self.game, Dice()))


def autocracies(seats="a b c", **options):
    return Table(*(f"{seat} autocracy" for seat in seats.split()), **options)
