"""Promises, and what each viewer may know (K9)."""

import msgspec
import pytest

from stateroom.engine import Scene, referee
from stateroom.engine.dice import Dice
from stateroom.games.forbidden_kingdom.actions import Ballot, Promise
from tests.forbidden_kingdom.driver import FACTIONS, Table, calm, issue

NO_SUCH_PROMISE = "A promise is to other factions, about a vote that you have yet to cast."


def promises(table, viewer):
    return [(word.seat, word.to, word.choice) for word in table.view(viewer).details.promises]


def everything(table, viewer):
    view = table.view(viewer)
    offers = [(offer.action.do(), offer.fields, offer.question) for offer in view.awaited + view.optional]
    return msgspec.to_builtins([view.measures, view.details, view.papers, offers])


def test_a_promise_is_known_to_its_two_factions_and_the_moderator_and_a_new_one_replaces_it():
    table = Table()
    table.promise("ann", "military social military")
    table.promise("government", "social", "A")
    both = [("government", "military", "B"), ("government", "social", "A")]
    assert promises(table, "ann") == promises(table, "moderator") == both
    assert [promises(table, seat) for seat in (*FACTIONS[1:], None)] == [both[:1], both[1:], [], []]


def test_a_ballot_and_a_promise_are_told_only_to_their_factions():
    game = Table().reach("voting").game
    scene = Scene(game, Dice())
    referee.act(game, "ann", Promise(3, 2, "B", ["social", "military"]), scene)
    referee.act(game, "ann", Ballot(["A", "B"]), scene)
    audiences = [("government", "social"), ("government", "military"), ("government",)]
    assert [told.audience for told in scene.story] == audiences


def test_nothing_enforces_a_promise():
    table = Table()
    table.promise("ann", "military social entrepreneurs")
    assert table.vote("AA BA BA BA").positions == "green_b yellow_a yellow_a yellow_a"


@pytest.mark.parametrize(
    ("to", "reason"),
    [([], "Choose whom to promise."), (["government"], NO_SUCH_PROMISE), (["nobody"], NO_SUCH_PROMISE)],
)
def test_a_promise_is_to_other_factions(to, reason):
    assert Table().refusal("ann", "promise", to=to, round=1, issue=1, choice="B") == reason


def test_a_promise_is_about_any_vote_that_its_faction_has_yet_to_cast():
    def rounds():
        offers = [offer for offer in table.view("ann").optional if offer.action is Promise]
        return [number for number in range(9) for offer in offers if number in offer.fields["round"]]

    table = Table(key=calm(4))
    assert rounds() == [1, 2, 3, 4]
    table.vote("BB")
    assert rounds() == [2, 3, 4]
    assert table.refusal("ann", "promise", to=["social"], round=1, issue=1, choice="B") == NO_SUCH_PROMISE
    table.roll(5, 5, 5, 5)
    table.vote("BB")  # into disgrace, for round 3
    assert rounds() == [4]
    table.roll(5, 5, 5, 5)
    assert rounds() == [4]
    table.vote()
    assert rounds() == [4]


def test_a_promise_invites_one_in_return_until_it_is_answered_or_the_vote_is_past():
    table = Table()
    waiting = referee.awaited(table.game)
    table.promise("ann", "military social")
    assert [offer.who for offer in referee.invited(table.game)] == [["military"], ["social"]]
    assert referee.awaited(table.game) == waiting
    table.promise("social", "government", "A")
    assert [offer.who for offer in referee.invited(table.game)] == [["military"]]
    assert referee.invited(table.vote().game) == []


def test_k9_a_faction_reads_only_its_own_brief_and_only_once_play_starts():
    table = Table(start=False)
    assert table.view("ann").papers.briefs == {}
    assert list(table.view("moderator").papers.briefs) == FACTIONS
    table.gm("start")
    scenario = table.game.scenario
    assert table.view(None).papers.briefs == {}
    for seat in FACTIONS:
        ((owner, brief),) = table.view(seat).papers.briefs.items()
        assert (owner, brief.text) == (seat, getattr(scenario.factions, seat).brief)
        assert brief.stances == [[each.stances[seat] for each in issues] for issues in scenario.rounds]


def test_k9_all_read_the_guidance_for_every_round_and_only_the_moderator_the_key():
    table = Table()
    for viewer in ("ann", None):
        papers = table.view(viewer).papers
        assert papers.key is None
        assert [len(issues) for issues in papers.agenda] == [2, 2, 2]
        assert papers.agenda[2][0].estimates == table.game.scenario.rounds[2][0].estimates
    assert table.view("moderator").papers.key[2][0].A == (-3, -2, 2, -2)


def test_k9_teammates_see_the_ballot_and_who_last_changed_it_and_others_only_that_it_is_cast():
    table = Table().reach("voting")
    table.do("government", "ballot", choices=["A", "A"])
    table.do("ann", "ballot", choices=["B", "A"])
    for viewer in ("government", "moderator"):
        view = table.view(viewer)
        assert view.measures["government.ballot"] == ["B", "A"]
        assert view.details.ballots[0]["government"].member == "ann"
    for viewer in ("social", None):
        view = table.view(viewer)
        assert (view.measures["government.voted"], view.measures["social.voted"]) == (True, False)
        assert ("government.ballot" in view.measures, view.details.ballots) == (False, [{}])


def test_k9_other_ballots_promises_stances_and_unplayed_effects_change_nothing_even_after_the_end():
    def views(choice):
        stances = {"government": {"choice": choice}}
        table = Table(key=[[issue(B=(ord(choice), 0, 0, 0), stances=stances), issue()]]).reach("voting")
        table.promise("ann", "military", choice)
        table.do("ann", "ballot", choices=["B", choice])
        during = [everything(table, viewer) for viewer in ("social", None, "ann")]
        table.vote()
        return during, [everything(table, viewer) for viewer in ("social", None, "ann")]

    for one, another in zip(views("A"), views("B"), strict=True):
        assert [a == b for a, b in zip(one, another, strict=True)] == [True, True, False]
