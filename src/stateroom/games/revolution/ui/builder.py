"""Turns a half-filled form into clauses and conditions, and says what each blank may hold."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, get_args

from msgspec import ValidationError, convert, structs

from stateroom.engine import _, snake_case
from stateroom.games.revolution.law import clauses as c
from stateroom.games.revolution.law import drafting
from stateroom.games.revolution.law.figures import subjects_of
from stateroom.games.revolution.printed import MILITIA, VALUES, id_of
from stateroom.games.revolution.ui.sentences import KINDS, Phrased
from stateroom.games.revolution.world import World
from stateroom.web.forms import form_value

KIND_CALLED: dict[str, type[Phrased]] = {snake_case(kind.__name__): kind for kind in KINDS}


class Filled(NamedTuple):
    subject: Any
    choices: dict[str, Sequence[Any]]
    """A blank that has none takes a number or a name."""
    when: "Filled | None" = None


class Builder:
    """For terms, the `petitioners` come first among the choices, and there are `stand_ins` too."""

    def __init__(
        self,
        world: World,
        things: Sequence[str],
        petitioners: Sequence[str] = (),
        stand_ins: Sequence[str] = (),
    ) -> None:
        self.world, self.things, self.petitioners, self.stand_ins = world, things, petitioners, stand_ins
        self.written: list[c.Clause] = []

    def conditions(self, given: object, change: object) -> list[Filled]:
        return [self._fill(c.Condition, row, barred=()) for row in _rows(given, change, c.Conditions)]

    def clauses(self, given: object, change: object) -> list[Filled]:
        """Twice over, so that a clause can name the body or the money that another founds."""
        rows = _rows(given, change, c.Clauses)
        for _pass in range(2):
            filled = [self._fill(KIND_CALLED.get(str(row.get("kind")), c.Forbid), row) for row in rows]
            self.written = [each.subject for each in filled]
        return filled

    def _fill(self, kind: type[Phrased], form: Any, barred: Sequence[str] = drafting.NOT_FOR_LAWS) -> Filled:
        """What no longer fits, once another blank has changed, gives way to the first thing that does."""
        form, fields, choices = form if isinstance(form, Mapping) else {}, dict[str, Any](), {}
        founded = [id_of(each.name) for each in self.written if isinstance(each, c.Body | c.Currency)]
        names: dict[type, str] = {c.Office: _("Sheriff"), c.Society: _("Guild"), c.Currency: _("Crowns")}
        when = None
        for field in structs.fields(kind):
            given = form_value(form.get(field.name))
            if field.name == "when":
                when = self._fill(c.Condition, form["when"]) if form.get("when") else None
                fields["when"] = when and when.subject
            elif allowed := [each for each in self._choices(kind, field.name, fields) if each not in barred]:
                choices[field.name] = allowed
                # A body or a currency that has been renamed must not turn into everyone, or into food.
                likely = [given, *founded] if given and field.name != "what" else [given]
                fitting = (each for value in likely for each in allowed if form_value(each) == value)
                fields[field.name] = next(fitting, allowed[0])
            else:
                fields[field.name] = names[kind] if field.name == "name" else 1
                with suppress(ValidationError):
                    fields[field.name] = convert(given, field.type, strict=False)
        return Filled(kind(**fields), dict(choices), when)

    def parties(self) -> list[str]:
        known = drafting.parties(self.world, self.written)
        return list(dict.fromkeys([*self.petitioners, *known, *self.stand_ins]))

    def _choices(self, kind: type, field: str, chosen: Mapping[str, Any]) -> Sequence[Any]:
        world, target = drafting.foreseen(self.world, self.written), [c.TARGET] * bool(self.stand_ins)
        match field:
            case "who":
                return self.parties()
            case "permit":
                return [None, *self.parties()]
            case "against":
                return [None, *self.parties()] if chosen["action"] in drafting.WITH_OTHERS else [None]
            case "to" if kind is c.Seize:
                return [each for each in self.parties() if each not in c.GROUPS]
            case "to":
                likely = [*self.petitioners[1:], *reversed(c.GROUPS), c.GOVERNMENT, c.HUNGRY]
                return list(dict.fromkeys([*likely, *self.parties()]))
            case "figure":
                return c.CAPPED if kind is c.Cap else [each for each in c.Figure if each != c.Figure.PRICE]
            case "what" if "action" in chosen:
                found = drafting.subjects(world, chosen["action"])
                return [None, *target * bool(found), *found]
            case "what":
                known = subjects_of(world, chosen["figure"])
                return [None, *(self.things if known is None else known)]
            case "law":
                return world.repealable()[::-1] or ["none"]
            case "good":
                return [ware for ware in world.wares if ware != MILITIA]
            case "tile":
                return [*world.land, *target]
            case "percent" | "at_most" | "by_lot":
                return [False, True]
        return [*{"action": c.Act, "occasion": c.Occasion, "value": VALUES}.get(field, ())]  # type: ignore[misc]


def _rows(given: object, change: object, kind: Any) -> list[dict[str, Any]]:
    """A list in a form, after the button that was pressed has added to it, or taken from it."""
    found = [row for row in given if isinstance(row, dict)] if isinstance(given, list | tuple) else []
    numbered = {str(at): row for at, row in enumerate(found)}
    match str(change).split():
        case ["add", *tag]:
            found.append({"kind": "".join(tag)} if tag else {"amount": 3})
        case ["drop", at] if at in numbered:
            del found[int(at)]
        case ["when", at] if at in numbered:
            numbered[at]["when"] = None if numbered[at].get("when") else {"figure": c.Figure.TILES}
    return found[: get_args(kind)[1].max_length]
