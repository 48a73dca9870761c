"""A class at several tables, run from the teacher's page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.kingdom import (
    FACTIONS,
    STUDENTS,
    card,
    claim,
    mark,
    move_on,
    open_class,
    open_the_vote,
    upload_list,
    vote,
    wall_of,
)
from tests.browser.room import UNREACHABLE, Room, button, classroom_server, controls, press, sees

PHONES = 30


def seat_of(phone):
    faction, table = re.match(r"(.+)\n+Table (\d)", phone.locator("#me p").inner_text()).groups()
    return int(table), faction


@pytest.mark.long
def test_a_class_list_becomes_three_tables_that_play_to_their_ends_through_a_crash(browser, tmp_path):
    with classroom_server(tmp_path) as server, Room(browser, server) as room:
        room.expected.append(UNREACHABLE)
        teacher = open_class(room, upload_list(room, STUDENTS[:PHONES]), 3)
        wall, phones = wall_of(room), [claim(room, name) for name in STUDENTS[:PHONES]]
        sees(f"{PHONES} players have joined", teacher)
        speakers = {seat_of(phone): phone for phone in phones}
        assert set(speakers) == {(table, faction) for table in (1, 2, 3) for faction in FACTIONS}
        move_on(teacher, "Start the game")
        sees("Your secret brief", *phones)

        # Whatever the dice, the regime survives two rounds of A and B.
        open_the_vote(teacher)
        for phone in speakers.values():
            vote(phone, "AB")
        move_on(teacher, "Count the ballots", "Roll the remaining dice")
        open_the_vote(teacher)
        *early, late = speakers.values()
        for phone in early:
            vote(phone, "AB")
        mark(controls(late), "AB")

        server.kill()
        for page in (teacher, wall, *phones):
            expect(page.locator("#offline")).to_be_visible()
        server.start()
        for page in (teacher, wall, *phones):
            expect(page.locator("#offline")).to_be_hidden()
        sees("Your faction’s ballot", *early)
        expect(teacher.get_by_text("deciding")).to_have_count(1)
        press(late, "Cast the ballot")
        expect(button(teacher.locator("#helm"), "Count the ballots")).to_have_text(re.compile("every table"))
        move_on(teacher, "Count the ballots", "Roll the remaining dice")

        open_the_vote(teacher)
        last_ballots = {1: "AA", 2: "BA", 3: "BB"}
        for (table, _faction), phone in speakers.items():
            vote(phone, last_ballots[table])
        move_on(teacher, "Count the ballots")
        sees("Every table has finished", teacher)
        for table, choices in last_ballots.items():
            expect(card(wall, table).locator(".letter")).to_have_text(list(choices))
            fell = "−5" in card(wall, table).locator(".gauges").inner_text()
            places = card(wall, table).locator(".position")
            expect(places).to_have_text(["Disgrace" if fell else "Inner Circle"] * 4)
            own = [phone for phone in phones if seat_of(phone)[0] == table]
            sees("No winner" if fell else "Everyone wins", *own, part="#status")
    assert not server.faults


def test_one_page_shows_every_table_with_its_phase_its_clock_and_who_is_stuck(room):
    teacher = open_class(room, upload_list(room, STUDENTS[:8]), 2)
    latecomer = "Li Wei"
    phones = [claim(room, name) for name in STUDENTS[:8] if name != latecomer]
    phones = {seat_of(phone): phone for phone in phones}
    move_on(teacher, "Start the game")
    press(card(teacher, 2), "Open the negotiations")
    for table, phase in ((1, "Strategy"), (2, "Negotiation")):
        expect(card(teacher, table)).to_contain_text(phase)
        expect(card(teacher, table).get_by_role("timer")).to_have_text(re.compile(r"^\d+:\d\d$"))

    press(phones[1, "Military"], "We are ready")
    waited_for = card(teacher, 1).get_by_role("listitem").filter(has_text="deciding").locator("b")
    expect(waited_for).to_contain_text(["Government", "Social Groups", "Entrepreneurs"])
    expect(waited_for).to_have_count(3)
    expect(card(teacher, 2)).to_contain_text("Stuck: nobody is here to answer for Military")
    sees("1 table needs you: Table 2", teacher)
    expect(card(teacher, 1)).not_to_contain_text("Stuck")
    claim(room, latecomer)
    sees("Nothing needs you", teacher)

    move_on(teacher, "Pause all")
    sees("The game is paused", phones[1, "Government"], phones[2, "Government"])
    card(teacher, 2).get_by_role("link", name="Step in").click()
    expect(teacher.get_by_role("heading", level=1)).to_contain_text("Table 2")
