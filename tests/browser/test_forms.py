"""Double taps, stale forms, and work in hand while the page changes."""

import re

from playwright.sync_api import expect

from tests.browser.room import REFUSED, answer, button, controls, panel, person, press, question, sees, settle


def middle_of(target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def posts_of(page):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    return posts


def double_click(target):
    settle(target.page)
    target.dblclick()


def test_a_double_click_or_tap_acts_once_and_never_answers_the_next_question(room):
    ana, ben, chloe, dev = room.begin()
    desk = room.desk
    posts = [posts_of(page) for page in (desk, chloe, ana)]
    double_click(button(desk, "Roll the event"))
    answer(ben, "Develop")
    double_click(button(controls(chloe), "For"))

    # With the phone's clock stopped, the second tap follows at once, however slow this machine is.
    settle(ana)
    ana.clock.install(time=0)
    ana.clock.pause_at(3600)
    button(controls(ana), "Veto").tap()
    ana.touchscreen.tap(*middle_of(button(controls(ana), "Against")))
    ana.clock.resume()
    sees("0 for, 0 against, 2 needed", ana, desk)

    double_click(button(desk, "Close the vote"))
    sees("Choosing a policy", desk)
    press(desk, "Skip")
    sees("Borland’s turn", desk)
    # A slow double click: its second half comes when the page is ready for more.
    settle(desk)
    desk.mouse.move(*middle_of(button(desk, "Roll the event")))
    desk.mouse.down(click_count=2)
    desk.mouse.up(click_count=2)

    press(desk, "Roll the event")
    expect(question(dev)).to_have_text("Choose a policy")
    assert [len(sent) for sent in posts] == [4, 1, 1]


def test_a_double_tap_on_join_takes_one_place(room):
    desk, phone = room.open_table(), room.device()
    phone.goto(room.link)
    phone.get_by_label("Your name").fill("Ana")
    # The first tap arrives, but the second cuts off its answer, and so its cookie.
    phone.evaluate("""async () => {
        const [form] = document.forms;
        await fetch(form.action, {method: "POST", body: new URLSearchParams(new FormData(form))});
    }""")
    sees("1 player has joined", desk)
    phone.context.clear_cookies(name=re.compile("-table$"))
    button(phone, "Join any team").dblclick()
    sees("Ana", phone, part="#me")
    assert [line for line in room.story() if "joins" in line] == ["Ana joins Avaria."]


def test_a_tap_whose_answer_was_unsure_counts_once_when_it_is_made_again(room):
    ana, *_others = room.begin()
    ana.evaluate("""() => {
        const real = fetch;
        fetch = async (...request) => {
            await (fetch = real)(...request);
            return Response.json({reason: "The server lost its database."}, {status: 503});
        };
    }""")
    ana.locator("#chat summary").tap()
    ana.get_by_label("Message").fill("Only once")
    button(ana, "Send").tap()
    sees("lost its database", ana, part="#toast")
    settle(ana)
    button(ana, "Send").tap()
    expect(ana.get_by_label("Message", exact=True)).to_have_value("")
    expect(ana.locator("#talk li", has_text="Only once")).to_have_count(1)


def bring_no_news(socket):
    socket.send("{}")
    socket.on_message(lambda _ping: socket.send("{}"))


def test_a_form_from_an_earlier_question_is_refused_with_its_reason(room):
    room.expected.append(REFUSED)
    ana, ben, chloe, _dev = room.begin()
    press(room.desk, "Roll the event")
    answer(ben, "Develop")
    cookies = ana.context.storage_state()
    stale = [room.device(java_script_enabled=scripts, storage_state=cookies) for scripts in (True, False)]
    for page in stale:
        page.route_web_socket(re.compile(""), bring_no_news)
        page.goto(room.link)

    answer(chloe, "For")
    answer(ana, "Veto")
    for page in stale:
        expect(question(page)).to_have_text("Your vote")
        button(controls(page), "For").click()
        expect(page.get_by_text("That question has closed")).to_be_visible()
    sees("0 for, 0 against, 2 needed", ana)


def start_typing(field):
    field.fill("Atlntis")
    for _letter in "ntis":
        field.press("ArrowLeft")


def finish_typing(field):
    """The key goes to wherever the focus and the caret are."""
    field.page.keyboard.type("a")
    expect(field).to_have_value("Atlantis")


def test_work_in_hand_on_a_phone_survives_pushes(room):
    desk = room.open_table(countries=4)
    ana = room.join("Ana", "Avaria")
    move = panel(ana, "Change team").get_by_label("Move to")
    move.select_option(label="Caledor")
    start_typing(name := panel(ana, "Choose your own names").get_by_label("Country’s name"))
    ana.evaluate("scrollTo(0, 150)")

    ben = room.join("Ben", "Avaria")
    panel(ben, "Choose your own names").get_by_label("Country’s name").fill("Mu")
    press(ben, "Save the names")
    press(person(desk, "Caledor"), "Play earlier")
    expect(move.get_by_role("option").first).to_have_text("Caledor")
    sees("Mu", ana, part="#me")

    assert ana.evaluate("scrollY") == 150
    expect(move).to_be_visible()
    expect(move.locator("option:checked")).to_have_text("Caledor")
    finish_typing(name)


def test_work_in_hand_survives_the_pushes_of_play_at_the_desk_and_on_a_phone(room):
    ana, ben, chloe, dev = room.begin()
    desk = room.desk
    desk.set_viewport_size({"width": 1366, "height": 400})
    press(desk, "Roll the event")
    adjusting, settings = panel(desk, "Adjust a figure"), panel(desk, "Clocks, talk and dice")
    adjusting.get_by_label("Figure").select_option(label="Borland: Technology")
    adjusting.get_by_label("New value").fill("7")
    settings.get_by_label("We roll real dice").check()
    start_typing(name := person(desk, "Dev").get_by_label("Name", exact=True))
    name.scroll_into_view_if_needed()
    target = button(panel(dev, "Invade"), "Avaria")
    target.focus()

    answer(ana, "Develop")
    answer(ben, "For")
    sees("Avaria tries “Develop”", desk, dev, chloe)
    chloe.get_by_text("Mark your next policy").click()
    press(ben.locator("#extras"), "Research")
    sees("Your team’s marks", chloe)

    expect(button(chloe, "Research")).to_be_hidden()
    for control in (name, target):
        expect(control).to_be_focused()
        expect(control).to_be_in_viewport()
        assert control.page.evaluate("scrollY") > 0
    finish_typing(name)
    expect(settings.get_by_label("We roll real dice")).to_be_checked()
    press(adjusting, "Adjust")
    borland = ana.locator("#standings").get_by_role("listitem").filter(has_text="Borland")
    expect(borland).to_contain_text("Tech 7")


def test_a_question_that_has_just_appeared_takes_no_tap(room):
    ana, *_others = room.begin()
    press(room.desk, "Roll the event")
    expect(question(ana)).to_have_text("Propose a policy")
    settle(ana)
    taps_pass_through = """(card) => {
      card.replaceWith(card = card.cloneNode(true));
      const atFirst = getComputedStyle(card.querySelector("button")).pointerEvents;
      card.getAnimations({ subtree: true }).forEach((animation) => animation.finish());
      return [atFirst, getComputedStyle(card.querySelector("button")).pointerEvents];
    }"""
    assert ana.locator(".asked").evaluate(taps_pass_through) == ["none", "auto"]
