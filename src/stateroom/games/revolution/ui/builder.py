"""Turns a half-filled form into clauses and conditions, and says what each blank may hold."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import ValidationError, convert, structs

from stateroom.engine import snake_case
from stateroom.games.revolution import clauses as c
from stateroom.games.revolution import drafting
from stateroom.games.revolution.figures import subjects_of
from stateroom.games.revolution.printed import MILITIA, VALUES, id_of
from stateroom.games.revolution.ui.sentences import KINDS, Phrased
from stateroom.games.revolution.world import World
from stateroom.web.forms import form_value

P = TypeVar("P", bound=Phrased)
KIND_CALLED = {snake_case(kind.__name__): kind for kind in KINDS}
FIRST_WORDS = {c.Office: "sheriff", c.Currency: "crowns"}


class Filled(NamedTuple, Generic[P]):
    subject: P
    choices: dict[str, Sequence[Any]]
    """A blank that has none takes a number or a name."""
    when: "Filled[c.Condition] | None" = None


class Builder:
    def __init__(self, world: World, known_things: Sequence[str], clauses: Sequence[c.Clause] = ()) -> None:
        self.world, self.known_things = drafting.foreseen(world, clauses), known_things
        self.parties = drafting.parties(world, clauses)
        self.founded = [id_of(each.name) for each in clauses if isinstance(each, c.Office | c.Currency)]

    def fill(self, kind: type[P], form: Any, is_for_a_law: bool = True) -> Filled[P]:
        """What no longer fits, once another blank has changed, gives way to the first thing that does."""
        form, fields, choices = form if isinstance(form, Mapping) else {}, dict[str, Any](), {}
        when = None
        for field in structs.fields(kind):
            given = form_value(form.get(field.name))
            if field.name == "when":
                when = self.fill(c.Condition, form["when"]) if form.get("when") else None
                fields["when"] = when and when.subject
            elif allowed := self._choices(kind, field.name, fields, is_for_a_law):
                choices[field.name] = allowed
                # An office or a currency that has been renamed must not turn into everyone, or into food.
                likely = [given, *self.founded] if given and field.name != "what" else [given]
                fitting = (each for value in likely for each in allowed if form_value(each) == value)
                fields[field.name] = next(fitting, allowed[0])
            else:
                fields[field.name] = FIRST_WORDS[kind] if field.name == "name" else 1  # type: ignore[index]
                with suppress(ValidationError):
                    fields[field.name] = convert(given, field.type, strict=False)
        return Filled(kind(**fields), choices, when)

    def _choices(
        self, kind: type, field: str, chosen: Mapping[str, Any], is_for_a_law: bool
    ) -> Sequence[Any]:
        world, parties = self.world, self.parties
        match field:
            case "who":
                return parties
            case "permit":
                return [None, *parties]
            case "against":
                return [None, *parties] if chosen["action"] in drafting.WITH_OTHERS else [None]
            case "to":
                return (
                    parties[len(c.GROUPS) :]
                    if kind is c.Seize
                    else [*reversed(c.GROUPS), c.GOVERNMENT, c.HUNGRY, *parties[len(c.GROUPS) :]]
                )
            case "action":
                return list(c.Act)
            case "figure":
                barred = [c.Figure.PRICE, *(drafting.NOT_FOR_LAWS if is_for_a_law else ())]
                return c.CAPPED if kind is c.Cap else [figure for figure in c.Figure if figure not in barred]
            case "what":
                found = (
                    drafting.subjects(world, chosen["action"])
                    if "action" in chosen
                    else subjects_of(world, chosen["figure"])
                )
                return [None, *(self.known_things if found is None else found)]
            case "law":
                return [law.id for law in reversed([*world.laws, *world.bills])] or ["none"]
        return {
            "good": [ware for ware in world.wares if ware != MILITIA],
            "tile": list(world.land),
            "value": list(VALUES),
            "occasion": list(c.Occasion),
            "percent": [False, True],
            "at_most": [False, True],
        }.get(field, [])  # type: ignore[return-value]


def rows(form: Mapping[str, Any], name: str, most: int) -> list[dict[str, Any]]:
    """A list in a form, after the button that was pressed has added to it, or taken from it."""
    given = form.get(name)
    found = [row for row in given if isinstance(row, dict)] if isinstance(given, list) else []
    numbered = {str(at): row for at, row in enumerate(found)}
    match str(form.get("change", "")).split():
        case ["add", *kind]:
            found.append({"kind": "".join(kind)})
        case ["drop", at] if at in numbered:
            del found[int(at)]
        case ["when", at] if at in numbered:
            numbered[at]["when"] = None if numbered[at].get("when") else {"figure": c.Figure.TILES}
    return found[:most]


def clauses_of(world: World, known_things: Sequence[str], forms: list[dict[str, Any]]) -> list[Filled[Any]]:
    """Twice over, so that a clause can name the office or the money that another founds."""
    filled: list[Filled[Any]] = []
    for _pass in range(2):
        builder = Builder(world, known_things, [each.subject for each in filled])
        filled = [builder.fill(KIND_CALLED.get(str(form.get("kind")), c.Forbid), form) for form in forms]
    return filled
