"""What must hold for any game, whatever is played. Its author calls `check_game` from a test."""

from pathlib import Path
from random import Random
from tempfile import NamedTemporaryFile

from stateroom.conformance.examination import Examination
from stateroom.conformance.faults import Fault
from stateroom.engine.header import header_of
from stateroom.engine.library import find_game
from stateroom.engine.match import Match
from stateroom.engine.script_text import script_text

__all__ = ["Nonconforming", "check_game"]


class Nonconforming(AssertionError):
    """The game breaks the rule of this `kind`. The `script` plays up to the step that shows it."""

    def __init__(self, message: str, kind: str, script: Path) -> None:
        super().__init__(message)
        self.kind, self.script = kind, script


def check_game(name: str, games: int = 20, options: dict[str, object] | None = None) -> None:
    """Plays the installed game at random, and raises `Nonconforming` at the first fault.

    The same arguments play the same games. `options` are laid over its `short_options`.
    """
    __tracebackhide__ = True  # pytest then shows the message alone
    for number in range(games):
        rng = Random(number)
        examination = Examination(_any_table(name, options or {}, rng), rng)
        try:
            examination.run()
        except Fault as fault:
            raise _report(name, fault.kind, str(fault), examination) from None
        except Exception as error:
            raise _report(name, "rules", f"It raised {error!r}.", examination) from error


def _any_table(name: str, options: dict[str, object], rng: Random) -> Match:
    """Small, with teams of several sizes."""
    kind = find_game(name)
    header = header_of(name, kind.short_options | options, rng.choice(kind.seat_counts[:5]))
    for given, seat in zip(header.seats, header.lay_out()[0].seats, strict=True):
        size = seat.team_size()
        count = rng.randint(size.fewest, min(size.most, size.fewest + 2))
        given["members"] = [f"{seat.id}m{number}" for number in range(count)]
    if not kind.fixed_seats:
        rng.shuffle(header.seats)
    return Match(name, header.seats, header.options, seed=rng.randrange(10**6), start=False)


def _report(name: str, kind: str, cause: str, examination: Examination) -> Nonconforming:
    match, steps = examination.match, examination.match.history + examination.trying
    header = {"game": name, "options": match.header.options, "seats": match.header.seats, "seed": match.seed}
    with NamedTemporaryFile(prefix=f"{name}-", suffix=".yaml", delete=False) as file:
        file.write(script_text(header, steps, None))
    last = f"At step {len(steps)}: {steps[-1]}" if steps else "Before the start."
    message = f"{name} fails on {kind}. {cause}\n{last}\nTo play up to there: stateroom play {file.name}"
    return Nonconforming(message, kind, Path(file.name))
