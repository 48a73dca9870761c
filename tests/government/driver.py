"""Plays Government step by step, through the referee, with the dice that a test gives."""

import msgspec
import pytest

from stateroom.engine import MODERATOR, Refused, Scene, View, referee
from stateroom.engine.dice import Dice
from stateroom.engine.header import Header
from stateroom.engine.library import actions_of, read_action

WIN, LOSE, STALEMATE = (6, 6, 1, 1), (1, 1, 6, 6), (3, 3, 3, 3)


def dice_for(total):
    return total // 2, total - total // 2


class Table:
    """`Table("west republic ann bo", "north autocracy")`: each seat's id, government and members.

    The game has started. Unless `elect` is false, each country has elected its first member.
    """

    def __init__(self, *seats, elect=True, one_device=(), **options):
        given = [
            {"id": seat, "government": form, "members": members or [seat], "one_device": seat in one_device}
            for seat, form, *members in map(str.split, seats)
        ]
        self.game, self.names = Header("government", given, options).ready()
        self.story = []
        self.moderator("start")
        while elect and self.game.races:
            self.elect(next(iter(self.game.races.values())).candidates[0])

    def __getitem__(self, measure):
        return self.view(MODERATOR).measures[measure]

    def measures(self, seat, names):
        return tuple(self[f"{seat}.{name}"] for name in names.split())

    def view(self, viewer):
        return View(self.game, viewer, referee.awaited(self.game))

    def waiting(self):
        """Each action that the table is waiting for, and from whom."""
        return {offer.action.do(): list(offer.who) for offer in referee.awaited(self.game)}

    def do(self, by, do, *dice, **fields):
        """One action, which must roll exactly these dice."""
        source = Dice(dice)
        scene = Scene(self.game, source)
        referee.act(self.game, by, read_action({"do": do, **fields}, actions_of(type(self.game))), scene)
        assert not source.unused
        self.story = [told.event.sentence(self.names) for told in scene.story]

    def refusal(self, by, do, **fields):
        """The reason why the action is refused. It must change nothing."""
        before = msgspec.msgpack.encode(self.game)
        with pytest.raises(Refused) as refused:
            self.do(by, do, **fields)
        assert msgspec.msgpack.encode(self.game) == before
        return refused.value.refusal.sentence(self.names)

    def moderator(self, do, *dice, **fields):
        self.do(MODERATOR, do, *dice, **fields)

    def adjust(self, measure, to):
        self.moderator("adjust", measure=measure, to=to)

    def event(self, total=7):
        self.moderator("roll_event", *dice_for(total))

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
            self.moderator("skip")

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
            self.moderator("close_vote", *dice)

    def conquer(self, seat, target):
        self.play(seat, "invade", *WIN, target=target)

    def adopt(self, seat, target):
        self.play(seat, "adopt", target=target)
        self.vote("+" + (self[f"{target}.leader"] or self.game.team(target).members[0]))
        if self[f"{target}.parent"] is None:
            self.moderator("close_vote")

    def policies(self):
        """The policies that the country whose turn it is may propose."""
        return {policy for offer in referee.awaited(self.game) for policy in offer.fields["policy"]}

    def reseat(self, seat, members):
        self.game.team(seat).members = members.split()
        self.game.reseated(Scene(self.game, Dice()))


def autocracies(seats="a b c", **options):
    return Table(*(f"{seat} autocracy" for seat in seats.split()), **options)
