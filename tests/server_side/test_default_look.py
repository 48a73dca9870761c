"""A game with no look of its own is played from its pages, whatever its size and its offers."""

from tests.engine.plugging import write_package
from tests.server import Server
from tests.server_side.clients import Browser, words

DUEL = """
from stateroom.engine import *

class Stake(Action):
    cards: list[str]
    guesses: list[SeatId]
    coins: int

class Staked(Event):
    text = "{cards}; {guesses}; {coins}."
    cards: list[str]
    guesses: list[SeatId]
    coins: int

class Duel(Game):
    title = "Duel"
    seat_counts = range(2, 3)

    def offers(self):
        cards, guesses = ListOf(["ace", "king", "jack"], 1, 2), ListOf(["s1", "s2"], 2, 2)
        fields = {"cards": cards, "guesses": guesses, "coins": Between(3, 9)}
        yield Offer(Stake, self.seats[0].members, fields)

    def apply(self, by, action, scene):
        scene.tell(Staked(action.cards, action.guesses, action.coins))

    def measures(self):
        return {}
"""


def test_a_game_for_two_with_lists_in_its_offer_can_be_tried(tmp_path):
    (tmp_path / "duel.py").write_text(DUEL)
    write_package(tmp_path, games={"duel": "duel:Duel"})
    with Server(tmp_path, env={"PYTHONPATH": str(tmp_path)}) as server, Browser(server) as host:
        page = host.become_host().submit("/games/duel/try")
        assert all(part in page.text for part in ('name="cards[]" value="jack"', 'placeholder="3 to 9"'))
        stake = host.form(page.url.path, do="stake")
        assert "not one of the choices" in stake(**{"cards[]": ["ace", "king", "jack"], "coins": 4}).text
        answer = stake(**{"cards[]": ["ace", "jack"], "guesses.1": "s2", "coins": 4})
        assert "ace, jack; Seat 1, Seat 2; 4." in words(answer.text)
