"""Where the game stands."""

from msgspec import Struct, field, structs

from stateroom.engine import Game
from stateroom.games.forbidden_kingdom.events import BallotSet, Moved, Promised
from stateroom.games.forbidden_kingdom.printed import CORNERS, TRACKS, Phase, Position
from stateroom.games.forbidden_kingdom.scenario import Choice, Issue, Scenario
from stateroom.games.forbidden_kingdom.setup import KingdomOptions


class Result(Struct):
    """What everyone saw of one round."""

    passed: list[Choice]
    moves: dict[str, Moved]
    changes: dict[str, int]
    """How far the two policies moved each track."""
    dice: dict[str, int] = {}


class State(Game, kw_only=True):
    options: KingdomOptions = field(default_factory=KingdomOptions)
    phase: Phase | None = None
    positions: dict[str, Position] = field(default_factory=lambda: dict.fromkeys(CORNERS, Position.GREEN_A))
    tracks: dict[str, int] = field(default_factory=lambda: dict.fromkeys(TRACKS, 0))
    ready: list[str] = []
    ballots: list[dict[str, BallotSet]] = []
    """Those of each round so far."""
    results: list[Result] = []
    promises: list[Promised] = []

    @property
    def scenario(self) -> Scenario:
        assert isinstance(self.options.scenario, Scenario)
        return self.options.scenario

    @property
    def issues(self) -> tuple[Issue, Issue]:
        return self.scenario.rounds[self.round - 1]

    @property
    def cast(self) -> dict[str, BallotSet]:
        """This round's ballots."""
        return self.ballots[-1] if self.ballots else {}

    def fingerprint(self) -> bytes:
        """A die that has moved its track no longer matters."""
        results = [structs.replace(each, dice=dict.fromkeys(each.dice, 0)) for each in self.results]
        return Game.fingerprint(structs.replace(self, results=results))

    def at(self, position: Position) -> list[str]:
        return [seat for seat in CORNERS if self.positions[seat] is position]

    def has_vote(self, seat: str) -> bool:
        return self.positions[seat] is not Position.DISGRACE

    def next_vote(self, seat: str) -> int:
        """The first round in which this faction will still cast a ballot."""
        if self.phase is Phase.EVENT:
            just_disgraced = not self.has_vote(seat) and seat in self.results[-1].moves
            return self.round + (2 if just_disgraced else 1)
        return self.round + (0 if self.has_vote(seat) else 1)

    def track_name(self, track: str) -> str:
        return str(getattr(self.scenario.tracks, track).name)
