"""`check_game` catches a fault of each kind, says what it is, and gives a script that reaches it."""

import itertools
import tempfile

import pytest
import yaml
from stateroom_ballot import Ballot, Tallied, Vote

from stateroom import Nonconforming, check_game
from stateroom.engine import MODERATOR, Advance, Between, Offer, Outcome, Refusal, Refused
from stateroom.engine.library import convert
from stateroom.engine.script import Failed, Playthrough, Script
from tests.engine.plugging import plug_in

COUNTER = itertools.count()


class OffersToSeats(Ballot):
    def offers(self):
        yield Offer(Vote, self.seats[0].id, {"choice": [0]})


class OffersTheModeratorsAction(Ballot):
    def offers(self):
        yield Offer(Advance, self.seats[0].members)


class OffersTooMuch(Ballot):
    def offers(self):
        yield Offer(Vote, self.seats[0].members, {"choice": Between(30, 40)})


class OffersNoValues(Ballot):
    def offers(self):
        yield Offer(Vote, self.seats[0].members)


class RefusesItsOffer(Ballot):
    def apply(self, by, action, scene):
        if self.round == 2:
            raise Refused("Not today.")
        super().apply(by, action, scene)


class RefusesTooLate(Ballot):
    def offers(self):
        yield Offer(Vote, self.seats[0].members, {"choice": [0, 1]}, open_ended=True)

    def apply(self, by, action, scene):
        self.votes += 1
        raise Refused("Not today.")


class MistypesItsState(Ballot):
    def start(self, scene):
        self.votes = 0.5


class LosesItsState(Ballot):
    order: list[int] = []

    def start(self, scene):
        self.order = (1, 2)


class MistypesAnEvent(Ballot):
    def start(self, scene):
        scene.tell(Tallied("many"))


class UsesAGlobal(Ballot):
    def start(self, scene):
        self.votes = next(COUNTER)


class ChangesItsOptions(Ballot):
    def start(self, scene):
        self.options.rounds += 1


class ChangesItsSeats(Ballot):
    def start(self, scene):
        self.seats[0].members.append("ghost")


class NeedsItsSeatsToLoad(Ballot):
    def __post_init__(self):
        self.choices.pop(self.seats[0].id + "'s ghost", None)


class LeaksInAMeasure(Ballot):
    def measures(self):
        return {"table.sum": sum(self.choices.values())}


class LeaksInDetails(Ballot):
    def details(self, viewer):
        return self.choices if viewer else None


class PublishesASecret(Ballot):
    def measures(self):
        return {f"{seat}.choice": choice for seat, choice in self.choices.items()} if self.round > 1 else {}

    def secrets(self, seat):
        return {f"{seat}.choice": 0}

    def apply(self, by, action, scene):
        super().apply(by, Vote(0), scene)


class SharesEverySecret(Ballot):
    def secrets(self, seat):
        return {f"{each.id}.choice": self.choices.get(each.id) for each in self.seats}


class GivesASecretToANeighbour(Ballot):
    def secrets(self, seat):
        first, second = (each.id for each in self.seats[:2])
        return super().secrets(seat) | (super().secrets(first) if seat == second else {})


class DealsInTheOpen(Ballot):
    card: int = 0

    def start(self, scene):
        self.card = scene.roll(1, "A card", sides=1000)

    def secrets(self, seat):
        return {f"{seat}.card": self.card}


class ShowsASecretDie(Ballot):
    def start(self, scene):
        self.votes = scene.shuffled(range(20), "A deck", audience=MODERATOR)[0]


class WaitsForNobody(Ballot):
    def offers(self):
        return super().offers() if self.round < 3 else ()


class NeverEnds(Ballot):
    short_options = {}


class IgnoresItsRounds(Ballot):
    def skip(self, scene):
        self.choices, self.round = {}, self.round + 1


class CannotBeEnded(Ballot):
    def end(self, scene):
        pass


class CrownsAMember(Ballot):
    def end(self, scene):
        self.outcome = Outcome("won", self.seats[0].members)


class MisnamesAMeasure(Ballot):
    def measures(self):
        return {"votes": self.votes}


class Mumbles(Ballot):
    def why_not(self, by, action):
        return Refusal("not_your_turn")


class Raises(Ballot):
    def apply(self, by, action, scene):
        super().apply(by, action, scene)
        self.votes //= 3 - self.round


FAULTS = {
    OffersToSeats: ("offers", "not a list of members"),
    OffersTheModeratorsAction: ("offers", "is a ModeratorAction"),
    OffersTooMuch: ("offers", "which its type does not"),
    OffersNoValues: ("offers", "gives no values for ['choice']"),
    RefusesItsOffer: ("offers", "was refused: Not today."),
    RefusesTooLate: ("refusals", "game.votes is 0 and then 1"),
    MistypesItsState: ("saving", "`$.votes`"),
    LosesItsState: ("saving", "game.order is (1, 2) and then [1, 2]"),
    MistypesAnEvent: ("saving", "Tallied(tally='many') does not fit"),
    UsesAGlobal: ("saving", "two results: game.votes"),
    ChangesItsOptions: ("saving", "options.rounds is 5"),
    ChangesItsSeats: ("saving", "Seats belong to the table"),
    NeedsItsSeatsToLoad: ("saving", "without its seats"),
    LeaksInAMeasure: ("secrecy", "No event tells a watcher"),
    LeaksInDetails: ("secrecy", "view['details']"),
    PublishesASecret: ("secrecy", "measures() shows everyone"),
    SharesEverySecret: ("secrecy", "gives every seat the same"),
    GivesASecretToANeighbour: ("secrecy", "view['measures']"),
    DealsInTheOpen: ("secrecy", "Roll them with `audience=`"),
    ShowsASecretDie: ("secrecy", "how a secret die fell"),
    WaitsForNobody: ("ending", "waits for nobody"),
    NeverEnds: ("ending", "no outcome after"),
    IgnoresItsRounds: ("ending", "reaches round 6"),
    CannotBeEnded: ("ending", "end() must set"),
    CrownsAMember: ("ending", "seats' ids"),
    MisnamesAMeasure: ("words", "['votes']"),
    Mumbles: ("words", "'not_your_turn'"),
    Raises: ("rules", "ZeroDivisionError"),
}


@pytest.fixture
def fault_of(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr("stateroom.conformance.examination.MOST_STEPS", 200)

    def check(game):
        plug_in(monkeypatch, tmp_path, faulty=f"{__name__}:{game.__name__}")
        with pytest.raises(Nonconforming) as caught:
            check_game("faulty")
        return caught.value

    return check


def playthrough_of(fault):
    return Playthrough(convert(yaml.safe_load(fault.script.read_bytes()), Script))


@pytest.mark.parametrize("game", FAULTS)
def test_a_faulty_game_is_caught_and_the_cause_named(game, fault_of):
    fault, (kind, cause) = fault_of(game), FAULTS[game]
    assert (fault.kind, cause in str(fault)) == (kind, True), str(fault)
    assert str(fault).endswith(f"stateroom play {fault.script}")


@pytest.mark.parametrize(("game", "error"), [(Raises, ZeroDivisionError), (RefusesItsOffer, Failed)])
def test_the_script_meets_the_fault_at_its_last_step(game, error, fault_of):
    playthrough = playthrough_of(fault_of(game))
    with pytest.raises(error):
        list(playthrough.play())
    assert playthrough.step == len(playthrough.script.steps) - 1 > 1


def test_the_script_ends_in_the_faulty_state(fault_of):
    playthrough = playthrough_of(fault_of(WaitsForNobody))
    list(playthrough.play())
    assert (playthrough.game.playing, list(playthrough.game.offers())) == (True, [])
