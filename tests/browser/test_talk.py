"""Messages, promises and ballots between people, and the moderator's hold over names and words."""

from playwright.sync_api import expect

from tests.browser.kingdom import (
    HELD_NAMES,
    STUDENTS,
    chat,
    claim,
    mark,
    move_on,
    open_class,
    open_kingdom,
    open_the_vote,
    promise,
    say,
    upload_list,
    vote,
    wall_of,
)
from tests.browser.room import button, controls, panel, person, press, sees


def knock(room, name):
    phone = room.device()
    phone.goto(room.link)
    phone.get_by_role("textbox").fill(name)
    button(phone, "Join").click()
    sees("Waiting for the moderator", phone)
    return phone


def test_rude_words_never_reach_a_projector_and_can_be_hidden_and_muted(room):
    teacher = open_class(room, upload_list(room, STUDENTS[:2]), 1)
    zoe, jose = claim(room, "Zoë Müller"), claim(room, "José Núñez")
    projectors = room.projector(), wall_of(room)
    teacher.get_by_role("link", name="Step in").click()
    move_on(teacher, "Start the game")
    say(zoe, "Knickers", to="Everyone")
    expect(chat(jose)).to_contain_text("Knickers")
    teacher.get_by_label("Tell every screen").fill("Five minutes")
    press(teacher, "Announce")
    sees("Five minutes", *projectors, part="#notice")
    for page in projectors:
        assert "Knickers" not in page.content()

    press(chat(teacher).get_by_role("listitem").filter(has_text="Knickers"), "Hide")
    press(person(teacher, "Zoë"), "Mute")
    sees("The moderator has muted you", zoe, part="#chat")
    expect(button(zoe, "Send")).to_have_count(0)
    for page in (zoe, jose, teacher):
        expect(page.locator("#talk")).not_to_contain_text("Knickers")
    press(person(teacher, "Zoë"), "Unmute")
    say(zoe, "Sorry", to="Everyone")
    sees("Sorry", jose, part="#talk")


def test_a_held_name_reaches_the_projector_only_once_approved_and_can_be_changed(room):
    desk, wall = open_kingdom(room, HELD_NAMES), room.projector()
    rude, ana = knock(room, "Knickers"), knock(room, "Ana Banana")
    press(desk.locator(".knock", has_text="Ana Banana"), "Let in")
    sees("Ana Banana", ana, part="#me")
    sees("Ana Banana", wall)
    assert "Knickers" not in wall.content() + ana.content()
    press(desk.locator(".knock", has_text="Knickers"), "Turn away")
    sees("the moderator turned it away", rude)

    person(desk, "Ana").get_by_role("textbox").fill("Ana")
    press(person(desk, "Ana"), "Rename")
    expect(wall.locator("#teams p").first).to_have_text("Ana")
    assert "Banana" not in wall.content()


def test_a_second_claim_to_a_name_waits_for_the_teacher(room):
    teacher = open_class(room, upload_list(room, STUDENTS[:4]), 1)
    first, second = claim(room, "Li Wei"), knock(room, "li wei")
    sees("Another device claims the place of Li Wei", teacher)
    press(teacher, "Move it to that device")
    sees("Li Wei", second, part="#me")
    sees("This device has no place", first)


def test_teammates_see_their_ballot_and_who_changed_it_and_rivals_only_that_it_is_cast(room):
    desk = open_kingdom(room)
    ana, ben, dev = room.join("Ana", "Military"), room.join("Ben", "Military"), room.join("Dev", "Government")
    move_on(desk, "Start the game")
    open_the_vote(desk)
    vote(ana, "BA")
    ballot = "section > .policy-line .letter"
    expect(controls(ben).locator(ballot)).to_have_text(["B", "A"])
    sees("Last changed by Ana", ben)

    mark(panel(ben, "Change it"), "AB")
    press(ben, "Replace the ballot")
    sees("Last changed by Ben", ana)
    expect(controls(ana).locator(ballot)).to_have_text(["A", "B"])
    expect(dev.locator(".progress .done")).to_contain_text(["Military"])
    assert "set the ballot" not in dev.content()


def test_a_promise_reaches_only_those_to_whom_it_is_made_and_is_shown_on_their_ballot(room):
    desk = open_kingdom(room)
    ana, ben = room.join("Ana", "Military"), room.join("Ben", "Government")
    dev = room.join("Dev", "Entrepreneurs")
    move_on(desk, "Start the game")
    panel(ana.locator(".issue").first, "Make a promise").get_by_label("Entrepreneurs").uncheck()
    promise(ana, "B")
    sees("You promised Government, Social Groups B", ana, part="#extras")
    sees("Military promised you B", ben, part="#extras")
    open_the_vote(desk)
    expect(controls(ben).get_by_role("group", name="Internet access")).to_contain_text(
        "Military promised you B"
    )
    sees("Your secret ballot", dev)
    assert "promised" not in dev.content()


def test_typed_talk_ticked_recipients_and_a_half_filled_ballot_survive_pushes(room):
    desk = open_kingdom(room)
    ana, dev = room.join("Ana", "Military"), room.join("Dev", "Government")
    move_on(desk, "Start the game")
    open_the_vote(desk)
    mark(controls(ana), "B")
    talk = chat(ana)
    talk.get_by_label("My team").uncheck()
    talk.get_by_label("Government").check()
    talk.get_by_label("Message", exact=True).fill("Shall we")

    promise(dev, "A")
    vote(dev, "AA")
    say(dev, "Well?", to="Military")
    sees("Government promised you", ana, part="#controls")
    expect(talk).to_contain_text("Well?")

    ana.keyboard.type(" defy them?")
    expect(talk.locator(".pick:has(:checked)")).to_have_text(["Government"])
    press(talk, "Send")
    sees("Shall we defy them?", dev, part="#talk")
    expect(talk.get_by_label("Message", exact=True)).to_have_value("")
    expect(talk.locator(".pick:has(:checked)")).to_have_text(["Government"])
    expect(controls(ana).locator("label:has(:checked) .letter")).to_have_text(["B"])
