"""What the moderator does from the desk, and what the others then see."""

import re

from playwright.sync_api import expect

from tests.browser.room import answer, button, enter_dice, panel, person, press, question, sees, set_pace


def test_a_player_can_be_renamed_moved_removed_readmitted_and_given_a_new_phone(room):
    desk = room.open_table()
    phone = room.join("Rude", "Avaria")
    person(desk, "Rude").get_by_role("textbox").fill("Ana")
    press(person(desk, "Rude"), "Rename")
    sees("Ana", phone, part="#me")
    person(desk, "Ana").get_by_label("Move to").select_option(label="Borland")
    press(person(desk, "Ana"), "Move")
    sees("Borland", phone, part="#me")
    expect(desk.get_by_label("Move to")).to_have_text("Avaria")
    press(person(desk, "Ana"), "Remove")
    expect(phone.get_by_label("Your name")).to_be_visible()

    sees("removed", desk, part="#people")
    person(desk, "Ana").get_by_label("Readmit to").select_option(label="Borland")
    button(desk, "Readmit").click()
    first_link = desk.get_by_role("textbox", name="Link", exact=True).input_value()
    phone.goto(first_link)
    sees(re.compile(r"Borland\s*Ana"), phone, part="#me")

    desk.get_by_role("link", name="Back to the desk").click()
    desk.wait_for_url("**/moderator")
    button(person(desk, "Ana"), "New link").click()
    new_phone = room.device()
    new_phone.goto(desk.get_by_role("textbox", name="Link", exact=True).input_value())
    sees(re.compile(r"Borland\s*Ana"), new_phone, part="#me")
    expect(phone.get_by_label("Your name")).to_be_visible()
    room.expected.append("status of 403")
    phone.goto(first_link)
    sees("This link no longer works", phone)


def test_a_wait_can_be_skipped_answered_by_the_moderator_or_handed_to_a_bot(room):
    ana, ben, _chloe, dev = room.begin()
    desk = room.desk
    press(desk, "Roll the event")
    expect(question(ben)).to_have_text("Propose a policy")
    press(desk, "Skip")
    sees("Avaria passes", ben)

    press(desk, "Roll the event")
    desk.locator("#desk").get_by_role("link", name="Dev").click()
    desk.wait_for_url("**?as=*")
    sees("You are viewing as this player", desk, part="body")
    answer(desk, "Research")
    sees("The moderator answers for Dev", dev)
    sees("Borland tries “Research”", dev, ana)
    desk.get_by_role("link", name="Back to the desk").click()
    desk.wait_for_url("**/moderator")

    press(desk, "Roll the event")
    answer(ana, "Develop")
    sees("Waiting for Ben, Chloé", ana)
    set_pace(desk, 0)
    press(person(desk, "Ben"), "Sensible bot")
    sees("A bot plays for Ben", ben)
    sees(re.compile("Avaria carries “Develop”|1 for, 1 against"), ana)
    press(ben, "Take over from the bot")
    sees("Ben takes over from the bot", ana)

    press(person(desk, "Ana"), "Random bot")
    expect(button(ana, "Take over from the bot")).to_be_visible()
    press(person(desk, "Ana"), "Give the place back")
    sees("Ana takes over from the bot", ana)


def test_a_rewind_reopens_the_question_and_everyone_is_told(room):
    phones = ana, ben, _chloe, _dev = room.begin()
    desk, wall = room.desk, room.projector()
    press(desk, "Roll the event")
    answer(ana, "Develop")
    answer(ben, "For")
    sees("Borland’s turn", wall)

    desk.get_by_role("link", name="Rewind").click()
    button(desk.get_by_role("listitem").filter(has_text="Ana proposes “Develop”"), "Back to here").click()
    sees("The moderator has rewound the game to a moment in round 1", desk, wall, *phones, part="#headline")
    answer(ben, "Against")
    sees("1 for, 1 against, 2 needed", wall)


def test_a_ballot_shows_its_count_and_what_it_needed_on_phone_and_projector(room):
    ana, ben, chloe, dev = room.gather()
    screens = ana, dev, room.projector()
    press(room.desk, "Start the game")
    answer(ana, "Ana")
    sees("1 of 3 voted, 2 needed", *screens)
    answer(ben, "Ana")
    press(room.desk, "Roll the event")
    answer(ben, "Develop")
    answer(ana, "Against")
    sees("1 for, 1 against, 2 needed", *screens, part="#status")
    answer(chloe, "For")
    sees("Avaria carries “Develop”: 2 for, 1 against, 2 needed", *screens, part="#headline")
    answer(ana, "Veto")
    answer(ben, "For")
    sees("1 for, 0 against, 2 needed", *screens, part="#status")
    press(room.desk, "Close the vote")
    sees("Avaria overrides the veto: 1 for, 0 against, 1 needed", *screens, part="#headline")


def test_real_dice_are_entered_at_the_desk_and_marked_so(room):
    ana, ben, _chloe, _dev = room.begin(real_dice=True)
    desk, wall = room.desk, room.projector()
    press(desk, "Roll the event")
    sees("Waiting for real dice", ana, wall)
    enter_dice(desk, 4, 5)
    sees("Economic boom in Avaria: +2 points. real dice", ana, wall, desk, part="#headline")
    for face in "45":
        expect(wall.locator("#headline").get_by_role("img", name=face)).to_be_visible()

    answer(ana, "Develop")
    answer(ben, "For")
    press(desk, "Let the computer roll")
    sees("Avaria tries “Develop”", wall, part="#headline")
    expect(wall.locator("#headline")).not_to_contain_text("real dice")


def test_copy_link_works_outside_a_secure_context(room):
    desk = room.open_table()
    assert desk.evaluate("isSecureContext") is False
    button(panel(desk, "The players’ address"), "Copy link").click()
    expect(desk.get_by_role("alert")).to_have_text("Copied.")
    field = desk.get_by_label("Tell every screen")
    field.press("ControlOrMeta+V")
    expect(field).to_have_value(re.compile(rf"{room.link}\?pass=\w+$"))
