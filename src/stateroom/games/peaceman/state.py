"""What is stored at each step, and the long texts that are stored once."""

from functools import lru_cache

from msgspec import field, msgpack

from stateroom.engine import Game, file_name
from stateroom.games.peaceman.chartering.charter import Charter, Story
from stateroom.games.peaceman.setup import Player, Rules
from stateroom.games.peaceman.world import World


class State(Game, kw_only=True):
    seats: list[Player]
    options: Rules = field(default_factory=Rules)
    world: World = field(default_factory=World)

    def write(self, text: Charter | Story) -> str:
        """Returns its name among the `files`."""
        name = file_name(body := msgpack.encode(text), "msgpack")
        self.files = self.files | {name: body}  # earlier steps share the old one
        return name

    def charter_of(self, seat: str) -> Charter:
        return msgpack.decode(self.files[self.world.applications[seat].charter], type=Charter)

    def story_of(self, seat: str) -> Story:
        name = self.world.nations[seat].story
        return _read_story(self.files[name]) if name else Story()


_read_story = lru_cache(maxsize=256)(msgpack.Decoder(Story).decode)
