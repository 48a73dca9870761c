"""The print kit, on paper."""

import re

import pytest

from tests.browser.kingdom import STUDENTS, open_class, open_kingdom, upload_list
from tests.browser.looks import CUT_OFF, barriers
from tests.browser.revolution import open_revolution
from tests.length import LONG

SCENARIOS = ["China, 2008", "The Republic of Calvessa", "The Soviet Union, 1987 to 1990"]
PIXELS_PER_MM = 96 / 25.4
# What the margins leave of A4's width, and of Letter's height.
ROOM_MM = 182, 251


def pages_of(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def check_kit(page, link, sheets):
    """Only the rules may run to several pages."""
    page.goto(f"{link}/print")
    for box in page.get_by_role("checkbox").all():
        box.check()
    assert list(barriers("the print kit", page)) == []
    page.emulate_media(media="print")
    page.evaluate("document.fonts.ready")
    assert page.evaluate(CUT_OFF, False) == []
    boxes = [sheet.bounding_box() for sheet in page.locator(".sheet:not(.prose), .sheet:has(.ledger)").all()]
    sizes = [(round(box["width"] / PIXELS_PER_MM), round(box["height"] / PIXELS_PER_MM)) for box in boxes]
    assert [size for size in sizes if size[0] > ROOM_MM[0] or size[1] > ROOM_MM[1]] == []
    assert len(sizes) == sheets
    page.emulate_media(media="screen")
    page.get_by_label("Rules").uncheck()
    page.emulate_media(media="print")
    assert [pages_of(page, paper) for paper in ("A4", "Letter")] == [sheets] * 2


@pytest.mark.parametrize("scenario", SCENARIOS if LONG else SCENARIOS[:1])
def test_each_sheet_of_forbidden_kingdom_fills_one_page_of_a4_or_letter(room, scenario):
    desk = open_kingdom(room, scenario=scenario)
    cards, guidance, briefs, ballots, key, board = 1, 4, 4, 2, 1, 1
    check_kit(desk, room.link, cards + guidance + briefs + ballots + key + board)


def test_a_class_of_government_gets_a_card_for_each_student_and_papers_for_each_table(room):
    names = [*STUDENTS[:8], "Maximiliane Wolfeschlegelsteinhausen-Berg"]
    teacher = open_class(room, upload_list(room, names, "government"), 2)
    cards, ballots, boards = 2, 2, 2
    check_kit(teacher, room.link, cards + ballots + boards)
    assert sorted(teacher.locator(".join-card h3").all_inner_texts()) == sorted(names)


def test_revolution_gets_a_ledger_for_each_player_and_each_sheet_fills_one_page(room):
    desk = open_revolution(room)
    cards, ledgers, laws, goals, catalogue, board = 1, 7, 1, 1, 1, 1
    check_kit(desk, room.link, cards + ledgers + laws + goals + catalogue + board)
