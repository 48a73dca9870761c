"""An evening of ideas that the catalogue did not foresee, each put into the game by tapping."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.looks import barriers, cut_off
from tests.browser.revolution import FAMILIES, HOMES, Scripted, close, holds, send, sheet, tile
from tests.browser.room import button, panel, press, sees

SEATS = [name.lower() for name in FAMILIES]


def fill(within, blanks):
    """Each change has the sheet drawn again."""
    for blank, words in blanks.items():
        control = within.get_by_label(blank, exact=True).or_(within.locator(f"select[name$='.{blank}']")).last
        with within.page.expect_response("**/*sheet=*"):
            is_list = control.evaluate("control => control.matches('select')")
            control.select_option(label=words) if is_list else control.fill(words)
            control.blur()


def add(form, kind, **blanks):
    count = form.locator(".clause").count()
    press(form, kind)
    expect(form.locator(".clause")).to_have_count(count + 1)
    fill(form.locator(".clause").last, {name.replace("_", " "): words for name, words in blanks.items()})


def pay(form, when, **blanks):
    add(form, "Tax or payment", When=when, **blanks)


def example(phone, title):
    law = sheet(phone, "Write a law")
    press(panel(law, "Start from an example"), title)
    expect(law.get_by_label("Title")).to_have_value(title)
    send(law, "Announce the law")


def spoken(desk, name, *parties):
    terms = sheet(desk, "Terms for a spoken request")
    for party in parties:
        with desk.expect_response("**/*sheet=*"):
            terms.get_by_label(party, exact=True).check()
    fill(terms, {"Name": name})
    return terms


def agree(terms, *phones):
    send(terms, "Offer these terms")
    for phone in phones:
        press(phone.locator("#business"), "Accept")


def laws(ann):
    lottery = sheet(ann, "Write a law")
    fill(lottery, {"Title": "The raffle"})
    add(lottery, "Found a society", Name="Punters")
    add(lottery, "Found an office", Name="Winner", Who="Punters", How_it_is_filled="by lot from among")
    pay(lottery, "as each round opens", Who="Punters", To_whom="Winner")
    yield "lottery", ann
    send(lottery, "Announce the law")
    for title in ("A guild of swordsmiths", "An exile of two rounds", "An elected sheriff"):
        example(ann, title)


def pacts(table, desk, ann, di):
    loan = spoken(desk, "The bank", "Ann", "Di")
    pay(loan, "when this begins", How_many="2")
    pay(loan, "when this ends", Who="Di", How_many="3", To_whom="Ann")
    fill(loan, {"rounds": "for 2 rounds"})
    expect(loan).to_contain_text("Known only to Ann, Di.")
    yield "loan", desk
    send(loan, "Offer these terms")
    sees("Di must give 3 of their food to Ann, when this ends.", di, part="#business")
    yield "offer", di
    for phone in (ann, di):
        press(phone.locator("#business"), "Accept")
    holds(di, "2 Food")

    table.act("ann", "petition", text="A new faith")
    faith = sheet(panel(desk, "1 petition"), "Name terms")
    add(faith, "Found a society", Who="everyone", Name="Faithful")
    pay(faith, "out of each yield", Who="Faithful", To_whom="Ann")
    add(faith, "Change a number", Who="Faithful", Of_what="food from a farm", How_many="3")
    expect(faith).to_contain_text("Everyone will know of it.")
    agree(faith, ann)
    press(di.locator("#statutes"), "Join")
    sees("Members: Di", ann, part="#statutes")

    insurance = spoken(desk, "Insurance", "Ann", "Di")
    pay(insurance, "to make up for each tile lost to war or famine")
    agree(insurance, ann, di)

    rum = spoken(desk, "Rum", "Di")
    with desk.expect_response("**/*sheet=*"):
        rum.get_by_label("What it is").select_option(label="Good")
    fill(rum, {"Food": "1", "How many it makes": "2"})
    rum.get_by_label("Anyone may do it from now on").check()
    agree(rum, di)

    wall = spoken(desk, "The great wall", "Di")
    add(wall, "Forbid", Who="everyone", Which_act="attack", Concerning_what="the chosen tile")
    agree(wall, di)
    sees("It is forbidden for everyone to attack, where it concerns Wheatfield.", ann, part="#statutes")

    spy = spoken(desk, "A spy", "Di")
    add(spy, "Allow", Which_act="see what others hold", With_or_against_whom="Ann")
    agree(spy, di)
    expect(panel(di, "The open books")).to_contain_text("Ann: 2 food, 1 militia")


def evening(room):
    table = Scripted(room, SEATS, name=str.title)
    table.settle(HOMES)
    desk, wall, ann, di = room.desk, room.projector(), table.phone("ann"), table.phone("di")

    def until(phase):
        while table.view()["measures"]["table.phase"] != phase:
            table.act("moderator", "skip")

    yield from laws(ann)
    sees("The office of Sheriff is filled by the votes of everyone.", wall)
    yield "debate", wall
    until("actions")
    yield from pacts(table, desk, ann, di)
    until("lawmaking")

    for phone in (ann, di):
        press(phone.get_by_role("article").filter(has_text="A guild"), "Join")
    press(di.locator("#controls"), "Ann")
    table.act("di", "enrol", society="punters")
    table.act("bo", "enrol", society="punters")
    yield "societies", di
    until("actions")
    bribe = spoken(desk, "A blind eye", "Ann", "Di")
    pay(bribe, "when this begins", Who="Di", Of_what="rum", To_whom="Ann")
    add(bribe, "Forbid", Which_act="inspect one hand a round", With_or_against_whom="Di")
    agree(bribe, ann, di)
    suspects = ann.locator("form", has_text="Inspect a hand").get_by_role("button")
    expect(suspects).to_have_text(["Bo", "Cy", "Ed", "Flo", "Gus"])
    expect(wall.locator("main")).not_to_contain_text(re.compile("blind eye|bank|spy"))

    table.act("bo", "pass")
    table.act("cy", "pass")
    send(tile(di, "Wheatfield"), "Make 3 food")
    holds(di, "3 Food", "1 Rum")
    exiled = table.phone("gus")
    tavern = tile(exiled, "Tavern")
    expect(button(tavern, "Make 1 food")).to_contain_text("“An exile of two rounds” forbids that.")
    close(tavern)

    until("lawmaking")
    sees("“The bank”, Di pays 3 food to Ann.", di, part="#story")
    sees("Winner: the lot falls on", desk, part="#story")

    locusts = sheet(desk, "Make something happen")
    fill(locusts, {"The news, as everyone will hear it": "Locusts", "Effect": "Food"})
    expect(locusts.get_by_label("Effect")).to_have_count(2)
    fill(locusts.locator(".blanks").first, {"How much": "-9"})
    yield "decree", desk
    send(locusts, "Make it happen")
    sees("News: Locusts", wall, part="#headline")
    holds(di, "1 Rum")


@pytest.mark.long
def test_a_lottery_guild_exile_bank_faith_insurance_good_wall_spy_and_bribe_are_played_by_tapping(room):
    faults = []
    for moment, page in evening(room):
        faults += cut_off(moment, page)
        faults += barriers(moment, page)
    assert not faults, "\n".join(faults)
