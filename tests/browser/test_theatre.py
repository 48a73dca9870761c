"""The tally and the dice are revealed one at a time, and nothing gives them away."""

import pytest
from playwright.sync_api import expect

from tests.browser.kingdom import (
    FACTIONS,
    REAL_DICE,
    adjust,
    enter_rolls,
    move_on,
    open_kingdom,
    open_the_vote,
    vote,
)
from tests.browser.room import button, controls, enter_dice, press, sees

# Stops each animation as soon as a push has begun it, so that a test can wind them all to any moment.
HOLD = """() => addEventListener("shown", () => document.getAnimations().forEach((each) => each.pause()))"""
VISIBLE_AT = """seconds => {
    document.getAnimations().forEach((each) => (each.currentTime = seconds * 1000));
    const seen = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    const all = (selector) => [...document.querySelectorAll(selector)].filter(seen);
    const where = (piece) => { const { e, f } = piece.getCTM(); return `${Math.round(e)} ${Math.round(f)}`; };
    return {
        text: all("[data-part]:not(#board)").map((part) => part.innerText).join(),
        verdicts: all(".outcome .letter").map((letter) => letter.textContent).join(""),
        moves: all(".moves li").length,
        dice: all(".throws svg").map((die) => die.ariaLabel).join(""),
        pawns: all(".fate").map(where),
        tracks: all(".indicator").map(where),
    };
}"""
THE_END = 60


def film(page, *moments):
    """What is visible at each moment, and at the end. A transition cannot be wound back once it is over."""
    return {seconds: page.evaluate(VISIBLE_AT, seconds) for seconds in (*sorted(moments), THE_END)}


def found(frame, *words):
    return [word for word in words if word in frame["text"]]


def gather(room):
    """Everyone defies the Party on the first issue. Returns the screens that have motion."""
    desk, moving = open_kingdom(room, REAL_DICE), {"reduced_motion": "no-preference"}
    phones = [room.join(name, faction) for name, faction in zip("ABCD", FACTIONS, strict=True)]
    move_on(desk, "Start the game")
    open_the_vote(desk)
    for phone in phones:
        vote(phone, "BA")
    phones[0].emulate_media(**moving)
    screens = room.projector(**moving), phones[0]
    for page in screens:
        page.evaluate(HOLD)
    return desk, screens, phones[1]


def test_a_tally_comes_one_verdict_at_a_time_and_the_fall_of_the_regime_last(room):
    desk, screens, still_phone = gather(room)
    adjust(desk, "Face", -3)
    for page in screens:
        expect(page.locator("#story")).to_contain_text("Face")
    boards = [film(page)[THE_END] for page in screens]
    move_on(desk, "Count the ballots")

    sees("The regime falls", still_phone)
    assert still_phone.evaluate("document.getAnimations().length") == 0
    at_once = film(still_phone, 0)[0]
    assert (at_once["verdicts"], at_once["moves"]) == ("BA", 4)
    for page, before in zip(screens, boards, strict=True):
        expect(page.locator(".fallen")).to_be_attached()
        at = film(page, 0.5, 2, 3.9, 4.4, 4.9, 5.4, 6, 6.7)
        assert [at[seconds]["verdicts"] for seconds in (0.5, 2, 3.9)] == ["", "B", "BA"]
        assert [at[seconds]["moves"] for seconds in (3.9, 4.4, 4.9, 5.4, 6)] == [0, 1, 2, 3, 4]
        assert at[3.9]["pawns"] == before["pawns"]
        assert at[6]["tracks"] == before["tracks"] != at[THE_END]["tracks"]
        # Each pawn advances, and only then falls with the regime.
        journeys = zip(*(at[seconds]["pawns"] for seconds in (3.9, 6.7, THE_END)), strict=True)
        assert [len(set(stops)) for stops in journeys] == [3] * 4
        assert found(at[0.5], "Loosen", "defies", "defied") == []
        assert found(at[3.9], "Green B") == []
        assert found(at[6], "−2", "+4") == []
        ending = ["The regime falls", "Finished", "No winner"]
        assert (found(at[6.7], *ending), found(at[THE_END], *ending)) == ([], ending)


@pytest.mark.long
def test_dice_land_one_at_a_time_before_the_tracks_move_and_those_entered_by_hand_are_marked(room):
    desk, screens, other_phone = gather(room)
    move_on(desk, "Count the ballots")
    roll = button(controls(other_phone), "Roll for Authority")
    place = roll.bounding_box()
    for page in screens:
        expect(page.locator(".tallying")).to_be_attached()
    tracks = [film(page)[THE_END]["tracks"] for page in screens]

    press(screens[1], "Roll for Face")
    enter_dice(desk, 6)
    sees("real dice", other_phone, part="#headline")
    assert roll.bounding_box() == place
    for page, before in zip(screens, tracks, strict=True):
        expect(page.locator(".fresh")).to_have_count(1)
        at = film(page, 0, 0.7)
        assert (at[0]["dice"], at[0.7]["dice"]) == ("", "6")
        assert at[0.7]["tracks"] == before != at[THE_END]["tracks"]
        assert found(at[0.7], "Face rose") == []
    tracks = [film(page)[THE_END]["tracks"] for page in screens]

    enter_rolls(desk, 5, 1, 3)
    for page, before in zip(screens, tracks, strict=True):
        expect(page.locator(".fresh .tag")).to_have_text(["real dice"] * 3)
        at = film(page, 0, 0.5, 1.1, 2.5)
        assert [at[seconds]["dice"] for seconds in (0, 0.5, 1.1, 2.5)] == ["6", "65", "651", "6513"]
        assert at[2.5]["tracks"] == before != at[THE_END]["tracks"]
        assert found(at[2.5], "Round 2", "Nuclear", "Populace fell", "your plan") == []
        assert found(at[THE_END], "Nuclear") == ["Nuclear"]
