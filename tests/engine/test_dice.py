"""The committed seed. The fixed values come from `sha256sum` and, reduced modulo the sides, from

printf 'north:0' | openssl dgst -sha256 -hmac stateroom
"""

import pytest

from stateroom.engine import Scene
from stateroom.engine.dice import Dice, OutOfDice, Wanted, commitment, new_seed, seeded_face
from stateroom.engine.events import Started
from stateroom.engine.header import Header


@pytest.fixture
def game():
    return Header("ballot", [{"id": "north"}, {"id": "south"}]).ready()[0]


def test_the_commitment_is_the_sha256_of_the_seed():
    assert commitment("stateroom") == "39186ddf7fb80a2fad29174ee4dd7083487607a0bcfb77b0e788f8a4ed28256f"


def test_a_new_seed_is_256_fresh_bits():
    assert len(bytes.fromhex(new_seed())) == 32
    assert new_seed() != new_seed()


@pytest.mark.parametrize(
    ("audience", "sides", "faces"),
    [
        ("", 6, [6, 6, 1, 5, 4, 6]),
        ("", 100, [28, 16, 3, 59, 90, 8]),
        ("north", 6, [5, 1, 4, 3, 6, 4]),
        ("north", 100, [69, 69, 84, 89, 14, 32]),
    ],
)
def test_a_face_is_an_hmac_of_the_seed_the_audience_and_its_count_of_rolls(audience, sides, faces):
    assert [seeded_face("stateroom", audience, number, sides) for number in range(6)] == faces


def test_a_secret_roll_neither_shifts_the_public_dice_nor_shows_with_them(game):
    Scene(game, Dice(seed="stateroom")).roll(2, "public")
    scene = Scene(game, Dice(seed="stateroom"))
    assert scene.roll(2, "secret", audience="north") == 5 + 1
    assert scene.roll(2, "public") == 1 + 5
    scene.tell(Started())
    assert scene.story[0].dice == [1, 5]


def test_given_faces_come_before_the_seed_and_are_marked_as_thrown_by_hand(game):
    scene = Scene(game, Dice([2], seed="stateroom"))
    scene.roll(3, "public")
    assert [(roll.face, roll.by_hand) for roll in scene.rolls] == [(2, True), (6, False), (1, False)]


def test_without_a_seed_the_dice_say_what_is_still_wanted(game):
    with pytest.raises(OutOfDice) as short:
        Scene(game, Dice([2])).roll(3, "The event", "north")
    assert short.value.wanted == Wanted(2, 6, "The event", "north")


def test_dice_are_shown_to_the_audience_that_they_were_rolled_for(game):
    scene = Scene(game, Dice([1, 2]))
    scene.roll(1, "open")
    scene.roll(1, "hidden", audience="north")
    for audience in ("south", "", "north"):
        scene.tell(Started(), audience)
    assert [told.dice for told in scene.story] == [[], [1], [2]]
