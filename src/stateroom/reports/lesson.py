"""What a game may add to its debrief. Every part has a default, so any game gets one."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar, cast

from stateroom.engine import MODERATOR, N_, Event, Game, Measures, View, _
from stateroom.engine.events import AnyTold
from stateroom.reports.luck import Gain, Stake, Throw, throws_of
from stateroom.reports.record import Record
from stateroom.reports.slides import Cell, Slide

G = TypeVar("G", bound=Game)
E = TypeVar("E", bound=Event)


class Lesson(Generic[G]):
    """Its slides go on a projector. So they use only `story` and public measures, unless it `is_open`."""

    charted: ClassVar[tuple[str, ...]] = ()
    """The measures to chart, the one that says who leads first. By default, a few that changed."""
    scale: ClassVar[tuple[int, ...]] = (0,)
    """What every chart makes room for."""
    listed: ClassVar[tuple[str, ...]] = ()
    """Those in the final standings. By default, the charted ones."""
    stakes: ClassVar[dict[str, Stake]] = {}
    """Those of `gains` to show. By default, the charted measures."""
    luck_is_public: ClassVar[bool] = False
    """No secret bears on what a die can do, so luck need not wait for the secrets."""
    sealed: ClassVar[str] = N_("What the seats kept from each other, and so their luck too.")
    """What is left out until the secrets are opened."""
    votes: ClassVar[tuple[str, ...]] = ("vote",)
    proposals: ClassVar[tuple[str, ...]] = ("propose",)
    """The actions that count as such in a student's part."""
    formalities: ClassVar[tuple[str, ...]] = ("ready",)
    """Those that decide nothing. Someone who leaves out only these has not missed a turn."""

    def __init__(self, record: Record) -> None:
        self.record, self.names = record, record.names
        self.game = cast(G, record.now.game)
        self.is_open = record.now.room.debrief
        self.story = record.story(None)
        self.seats = {seat.id: self.names.seat(seat.id) for seat in self.game.seats}
        self.questions: list[str] = []
        """For the discussion, besides those of its slides."""

    # What a game may write.

    def slides(self) -> Iterable[Slide]:
        """The game's own."""
        return ()

    def glance(self) -> dict[str, str]:
        """What to set beside the other tables of a class, by heading."""
        return {}

    def weight(self, event: Event) -> int:
        """How much of a turning point it is, from 0 to about 5."""
        return 4 if event.momentous else int(not event.minor)

    @staticmethod
    def gains(before: Any, after: Any, story: list[AnyTold]) -> Iterable[Gain]:
        """What an action that rolled dice brought each seat. By default, the change in its measures."""
        old = View(before, MODERATOR, ()).measures
        for measure, value in View(after, MODERATOR, ()).measures.items():
            if type(value) is int and type(was := old.get(measure)) is int:
                seat, name = measure.split(".")
                yield name, seat, value - was

    @staticmethod
    def likeness(before: Any, story: list[AnyTold]) -> Hashable:
        """Throws that give the same, unless it is None, have the same odds, which are worked out once."""
        return None

    # What every lesson is given.

    @cached_property
    def measures(self) -> dict[int, Measures]:
        """By round."""
        return self.record.measures_by_round(None)

    @cached_property
    def throws(self) -> dict[int, Throw]:
        is_known = self.is_open or self.luck_is_public
        return throws_of(self.record, self.gains, self.likeness) if is_known else {}

    def game_at(self, step: int) -> G:
        return cast(G, self.record.game_at(step))

    def events(self, kind: type[E]) -> Iterator[E]:
        return (entry.told.event for entry in self.story if isinstance(entry.told.event, kind))

    def count(self, kind: type[Event]) -> str:
        return str(sum(1 for _event in self.events(kind)))

    def who(self, seat: str) -> Cell:
        return Cell(self.names.seat(seat), seat)

    def label(self, measure: str) -> str:
        return _(self.game.measure_text(measure))
