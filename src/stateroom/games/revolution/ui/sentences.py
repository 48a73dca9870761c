"""A clause as a sentence. The statute book reads it out, and the builder puts a control in each blank."""

from collections.abc import Iterable, Iterator, Mapping
from string import Formatter

from stateroom.engine import N_, Names, Term, _, signed
from stateroom.games.revolution.inventions import IMPERSONAL, Effect, Special
from stateroom.games.revolution.law import clauses as c
from stateroom.games.revolution.printed import POINTS, TABLE_WIDE, VALUES, District, title_of

Phrased = c.Clause | c.Condition

_WHAT = "what", N_("where it concerns {what}")
_AGAINST = "against", N_("where the other side is {against}")
_PERMIT = "permit", N_("unless licensed by {permit}")
_COUNTING = "what", N_("counting {what}")
PHRASES: dict[type[Phrased], list[tuple[str | None, str]]] = {
    c.Forbid: [(None, N_("It is forbidden for {who} to {action}")), _WHAT, _AGAINST, _PERMIT],
    c.Allow: [(None, N_("{who} may {action}")), _WHAT, _AGAINST],
    c.Tax: [(None, N_("{who} must give {amount} {percent} {good} to {to}, {occasion}"))],
    c.Cap: [(None, N_("For {who}, the limit on {figure} is {most}")), _COUNTING],
    c.Set: [(None, N_("For {who}, set {value} to {number}"))],
    c.Seize: [(None, N_("{tile} goes to {to}, who pays its owner {compensation} {good}"))],
    c.Treasury: [
        (None, N_("There is a treasury, kept by {who}. Signatures needed to spend from it: {signatures}"))
    ],
    c.Office: [(None, N_("The office of {name} is filled {by_lot} {who}. Its term in rounds: {term}"))],
    c.Society: [(None, N_("{who} may join a society, called {name}"))],
    c.Currency: [(None, N_("{who} shall be issued {amount} notes each, called {name}"))],
    c.Repeal: [(None, N_("{law} is repealed"))],
    c.Condition: [(None, N_("count of {figure} is {at_most} {amount}")), _COUNTING],
}
"""Each with the field without which it is left unsaid."""
KINDS: dict[type[Phrased], str] = {
    c.Forbid: N_("Forbid"),
    c.Allow: N_("Allow"),
    c.Tax: N_("Tax or payment"),
    c.Cap: N_("Cap"),
    c.Set: N_("Change a number"),
    c.Seize: N_("Seize land"),
    c.Treasury: N_("Found a treasury"),
    c.Office: N_("Found an office"),
    c.Society: N_("Found a society"),
    c.Currency: N_("Issue money"),
    c.Repeal: N_("Repeal"),
}
BLANKS = {
    **dict.fromkeys(("amount", "most", "number", "compensation", "signatures", "term"), N_("How many")),
    **dict.fromkeys(("percent", "at_most"), N_("How it is counted")),
    **dict.fromkeys(("figure", "value", "good"), N_("Of what")),
    "by_lot": N_("How it is filled"),
    "who": N_("Who"),
    "to": N_("To whom"),
    "against": N_("With or against whom"),
    "permit": N_("Who licenses it"),
    "action": N_("Which act"),
    "what": N_("Concerning what"),
    "occasion": N_("When"),
    "tile": N_("Which tile"),
    "law": N_("Which law"),
    "name": N_("Name"),
}
"""What a screen reader calls them."""
_NOTHING = {"what": N_("anything"), "against": N_("anyone or no one"), "permit": N_("nobody")}
_FLAGS = {
    "percent": (N_("of their"), N_("per cent of their")),
    "at_most": (N_("at least"), N_("at most")),
    "by_lot": (N_("by the votes of"), N_("by lot from among")),
}
_PARTIES = {
    c.EVERYONE: N_("everyone"),
    c.CITIZENS: N_("citizens"),
    c.REVOLUTIONARIES: N_("revolutionaries"),
    c.GOVERNMENT: N_("the treasury"),
    c.HUNGRY: N_("the hungry"),
    c.NEUTRAL: N_("neutral land"),
    c.SELF: N_("whoever does it"),
    c.TARGET: N_("the chosen tile’s owner"),
}
_TERMS: dict[str, Term] = {term: term for term in (*District, *c.Act)}


def pieces(phrase: str) -> Iterator[tuple[str, str | None]]:
    """Its words, each run with the blank that follows it."""
    return ((words, blank) for words, blank, _spec, _conversion in Formatter().parse(_(phrase)))


def thing(name: str) -> str:
    return _(title_of(name))


def word(field: str, value: object, names: Names, titles: Mapping[str, str]) -> str:
    match value:
        case None:
            return _(_NOTHING[field])
        case bool():
            return _(_FLAGS[field][value])
        case Term():
            return value.label
        case str() if field == "value":
            return _(VALUES[value].text)
        case str() if field == "law" or (field == "what" and value in titles):
            return f"“{_(titles[value])}”" if value in titles else _("An earlier law")
        case c.TARGET if field in ("what", "tile"):
            return _("the chosen tile")
        case c.EVERYONE if field == "against":
            return _("any other player")
        case str() if field == "name":
            return _(value)
        case str() if field == "good":
            return thing(value).lower()
        case str() if value in names.seats and field != "action":
            return names.seat(value)
        case str() if value in _PARTIES:
            return _(_PARTIES[value])
        case str() if value in _TERMS:
            return _TERMS[value].label
        case str():
            return thing(value)
    return names.show(value)


def phrase(subject: Phrased, names: Names, titles: Mapping[str, str]) -> str:
    said = [text for needs, text in PHRASES[type(subject)] if not needs or getattr(subject, needs)]
    blanks = (name for name in subject.__struct_fields__ if name != "when")
    fields = {name: word(name, getattr(subject, name), names, titles) for name in blanks}
    return ", ".join(_(text).format_map(fields) for text in said)


def sentence(clause: c.Clause, names: Names, titles: Mapping[str, str]) -> str:
    text = phrase(clause, names, titles)
    if isinstance(clause, c.Binding) and clause.when:
        when = phrase(clause.when, names, titles)
        text = _("{clause}, if their {condition}").format(clause=text, condition=when)
    return f"{_capitalised(text)}."


def condition(each: c.Condition, names: Names, titles: Mapping[str, str]) -> str:
    return _("The {condition}").format(condition=phrase(each, names, titles))


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sites(owners: Mapping[str, str | None], names: Names) -> list[tuple[str, str]]:
    holders = {tile: names.seat(owner) if owner else _("neutral") for tile, owner in owners.items()}
    return [(tile, f"{thing(tile)} ({holder})") for tile, holder in holders.items()]


def effect_menu(wares: Iterable[str]) -> dict[str, list[str]]:
    return {
        _("Give, or take with a minus"): [*wares, POINTS],
        _("Spies and land"): [*Special, *District],
        _("Change a number for good"): [name for name in VALUES if name not in TABLE_WIDE],
    }


def effect_name(what: str) -> str:
    if what in list(District):
        return _("The chosen tile becomes: {district}").format(district=District(what).label)
    if what in list(Special):
        return Special(what).label
    return _capitalised(_(VALUES[what].text)) if what in VALUES else thing(what)


def effect(effect: Effect, names: Names) -> str:
    name, who = effect_name(effect.what), word("who", effect.who, names, {})
    if effect.what in (*Special, *District):
        return name if effect.what in IMPERSONAL else f"{name} {who}"
    return f"{name} {signed(effect.amount)}" + f" ({who})" * (effect.who != c.SELF)
