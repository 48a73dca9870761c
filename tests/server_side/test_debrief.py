"""The debrief's pages, and who may see which."""

import asyncio
import re
import threading

from stateroom.web.pages import debrief
from tests.server_side.clients import words
from tests.server_side.headers import MARKUP, ballot, government, kingdom
from tests.server_side.records import sheets_of


def ended(api, header):
    table = api.table(header)
    for _phase in range(3):
        table.do("moderator", "skip")
    table.do("moderator", "end")
    return table


def read(browser, table, path=""):
    return words(browser.get(f"{table.page}/debrief{path}").raise_for_status().text)


def test_there_is_no_debrief_before_the_end_or_after_a_rewind(api, browser):
    table, watcher = ended(api, ballot()), browser()
    assert "For discussion" in read(watcher, table, "/slides")
    table.do("moderator", "rewind", to=1)
    assert [watcher.get(f"{table.page}/debrief{path}").status_code for path in ("", "/slides")] == [404, 404]


def test_only_the_moderator_opens_the_secrets_and_until_then_her_slides_hold_none(api, browser):
    table = ended(api, kingdom())
    ann, moderator = browser().sit(table, "ann"), browser().sit(table, "moderator")
    assert "The secrets are still shut" in read(moderator, table, "/slides")
    assert "other vote would have done." in read(moderator, table, "/slides")
    assert "Had this passed" not in read(moderator, table, "/slides")
    assert ann.submit(f"{table.page}/debrief/slides").status_code == 403
    opener = moderator.form(f"{table.page}/debrief/slides")
    assert [opener().status_code for _tap in range(2)] == [200, 200]
    assert "Had this passed" in read(ann, table)


def test_a_player_has_their_own_summary_and_the_projector_has_nobodys_part(api, browser, host):
    table = ended(api, government())
    ann = browser().sit(table, "ann")
    assert "Your game: south" in read(ann, table)
    assert "Your game: north" not in read(ann, table)
    assert "Missed turns" in read(ann, table)
    assert "Missed turns" not in read(browser(), table) + read(ann, table, "/slides") + read(
        host, table, "/slides"
    )
    assert "north north 0 0 0 0 1" in read(host, table, "/teacher")
    for path in ("teacher", "class"):
        assert ann.get(f"{table.page}/debrief/{path}").status_code == 403


def test_a_players_answers_reach_only_the_teacher_and_outlast_a_change_of_question(api, browser, host):
    table = ended(api, government())
    ann, bo, teachers = (
        browser().sit(table, "ann"),
        browser().sit(table, "bo"),
        f"{table.page}/debrief/teacher",
    )
    assert ann.submit(teachers, questions="Mine?").status_code == 403
    assert host.form(teachers)(questions="\n".join(map(str, range(11)))).status_code == 422
    host.form(teachers)(questions=f"Who led? {MARKUP}\r\n\r\nWhy?").raise_for_status()
    sent = ann.form(f"{table.page}/debrief")(**{"answers.0.words": f"Zoë {MARKUP}"})
    assert f"Zoë {MARKUP}" in words(sent.text)
    assert "Zoë" not in read(bo, table) + read(host, table, "/slides")
    assert browser().submit(f"{table.page}/debrief", **{"answers.0.question": "Why?"}).status_code == 403
    assert ann.form(f"{table.page}/debrief")(**{"answers.0.words": "x" * 2001}).status_code == 422
    host.form(teachers)(questions="And now?").raise_for_status()
    ann.form(f"{table.page}/debrief")(**{"answers.0.words": "Peace"}).raise_for_status()
    assert "<x-y" not in host.get(teachers).text
    assert f"And now? ann Peace Who led? {MARKUP} ann Zoë {MARKUP}" in read(host, table, "/teacher")


def test_a_class_has_its_tables_side_by_side_and_one_set_of_questions(open_class, host, browser):
    lesson = open_class(
        "\n".join(f"{name} Stone" for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")), tables=2
    )
    first, second = lesson.tables
    student = browser()
    student.join(lesson.door, place=lesson.place("Bo Stone"))
    lesson.direct("start")
    assert "No table has finished yet" in read(host, first, "/class")
    second.do("moderator", "adjust", measure="table.face", to=-5)
    first.do("moderator", "end")
    compared = read(host, first, "/class")
    assert "different endings" in compared
    assert compared.index("1 The Party holds on to power") < compared.index("2 The regime falls")
    assert "Stone" not in compared
    host.form(f"{first.page}/debrief/teacher")(questions="Whom did you trust?")
    assert "Whom did you trust?" in read(student, second)
    assert re.search(r"Bo Stone Table 2: \D+ 0 0 0 0 0", read(host, first, "/teacher"))
    assert read(host, first, "/teacher").count("Never joined") == 7
    student.form(f"{second.page}/debrief")(**{"answers.0.words": "=Nobody"}).raise_for_status()
    book = sheets_of(host.form(f"{second.page}/export")(format="xlsx").content)
    assert book["Answers"][1:] == [["Bo Stone", "Whom did you trust?", "=Nobody"]]
    parts = {name: actions for name, _seat, _team, _bot, actions, *_rest in book["People"] if "Stone" in name}
    assert (parts.pop("Bo Stone"), list(parts.values())) == (0, ["Never joined"] * 3)
    assert "Bo Stone" not in read(browser().sit(first, "moderator"), first, "/teacher")


def test_other_tables_play_on_while_it_is_made_and_it_is_made_once(venue, monkeypatch):
    table, other = venue.table(kingdom()), venue.table(government())
    table.moderate("end")
    begun, may_finish, make = [], threading.Event(), debrief.debrief_of

    def slowly(*arguments):
        begun.append(may_finish.wait(60))
        return make(*arguments)

    async def ask():
        return [asyncio.ensure_future(debrief.kept_debrief(table.table)) for _reader in range(3)]

    monkeypatch.setattr(debrief, "debrief_of", slowly)
    readers = venue.run(ask())
    for _turn in range(5):
        other.moderate("skip")
    assert not any(reader.done() for reader in readers)
    may_finish.set()
    venue.until(lambda: all(reader.done() for reader in readers))
    table.do("ann", "say", text="Good game", to=["table"])
    assert venue.run(debrief.kept_debrief(table.table)) is readers[0].result()
    assert begun == [True]
