"""The rulebook's tables, as data. The rules, the odds and the rules page all read these."""

from msgspec import Struct

from stateroom.engine import N_, Term, _, ngettext, signed


class Form(Term):
    AUTOCRACY = "autocracy", N_("Autocracy")
    DEMOCRACY = "democracy", N_("Democracy")
    REPUBLIC = "republic", N_("Republic")
    COMMUNIST = "communist", N_("Communist")


class Office(Term):
    RULER = "ruler", N_("ruler")
    PRESIDENT = "president", N_("president")
    CHAIRMAN = "chairman", N_("chairman")


class Policy(Term):
    DEVELOP = "develop", N_("Develop")
    RESEARCH = "research", N_("Research")
    CIVIL_LIBERTIES = "civil_liberties", N_("Adjust civil liberties")
    HARBOUR_CRIMINALS = "harbour_criminals", N_("Harbour criminals")
    EXTRADITE = "extradite", N_("Extradite criminals")
    WEAPONS_TEST = "weapons_test", N_("Test weapons")
    REVOLUTION = "revolution", N_("National revolution")
    DEMOCRATIC_REFORMS = "democratic_reforms", N_("Democratic reforms")
    PERSONAL_FREEDOMS = "personal_freedoms", N_("Grant freedoms")
    PROMOTE_BUSINESS = "promote_business", N_("Promote business")
    MORE_GOVERNMENT = "more_government", N_("More government")
    LESS_GOVERNMENT = "less_government", N_("Less government")
    SOCIALIST_REFORMS = "socialist_reforms", N_("Socialist reforms")
    ADOPT = "adopt", N_("Offer statehood")
    DISRUPT = "disrupt", N_("Disrupt")
    STRIKE = "strike", N_("Surgical strike")
    INVADE = "invade", N_("Invade")
    REBEL = "rebel", N_("Rebel")
    PASS = "pass", N_("Pass")


class Happening(Term):
    NOTHING = "nothing", N_("A quiet season")
    DISASTER = "disaster", N_("Natural disaster")
    HARVEST = "harvest", N_("A rich harvest")
    TERROR = "terror", N_("Terrorist attack")
    PLAGUE = "plague", N_("Plague")
    DEPRESSION = "depression", N_("Economic depression")
    BOOM = "boom", N_("Economic boom")
    MELTDOWN = "meltdown", N_("Nuclear accident")
    AID = "aid", N_("Technical aid from abroad")


class Effect(Struct, frozen=True, omit_defaults=True):
    points: int = 0
    tech: int = 0
    becomes: Form | None = None
    target_points: int = 0
    target_event: bool = False

    @property
    def label(self) -> str:
        parts = [
            self.points and _points(self.points),
            self.tech and _("{change} technology").format(change=signed(self.tech)),
            self.becomes and _("new government: {form}").format(form=self.becomes.label),
            self.target_points and _("{points} for the target").format(points=_points(self.target_points)),
            self.target_event and _("an event for the target"),
        ]
        return ", ".join(part for part in parts if part) or _("no change")


def _points(change: int) -> str:
    return ngettext("{change} point", "{change} points", abs(change)).format(change=signed(change))


NOTHING = Effect()

EVENTS = {
    2: (Happening.DISASTER, Effect(-1)),
    3: (Happening.NOTHING, NOTHING),
    4: (Happening.HARVEST, Effect(+1)),
    5: (Happening.TERROR, Effect(tech=-1)),
    6: (Happening.PLAGUE, Effect(-1)),
    7: (Happening.NOTHING, NOTHING),
    8: (Happening.DEPRESSION, Effect(-2)),
    9: (Happening.BOOM, Effect(+2)),
    10: (Happening.MELTDOWN, Effect(-1)),
    11: (Happening.NOTHING, NOTHING),
    12: (Happening.AID, Effect(tech=+1)),
}

Bands = dict[int, Effect]
"""What two dice bring. Each key is the highest total of its band; a policy without bands has its own rule."""

DOMESTIC: dict[Policy, Bands] = {
    Policy.DEVELOP: {6: NOTHING, 12: Effect(+1)},
    Policy.RESEARCH: {9: NOTHING, 12: Effect(tech=+1)},
}
MATTERS_OF_WAR: dict[Policy, Bands] = {
    Policy.DISRUPT: {9: NOTHING, 12: Effect(target_event=True)},
    Policy.STRIKE: {6: Effect(-1), 9: NOTHING, 12: Effect(target_points=-1)},
    Policy.INVADE: {},
    Policy.REBEL: {},
}
_WEAPONS_TEST = {5: Effect(-1, tech=-1), 9: Effect(-1), 12: Effect(tech=+1)}
_OF_THE_PEOPLE: dict[Policy, Bands] = {
    Policy.PROMOTE_BUSINESS: {6: NOTHING, 9: Effect(+1), 12: Effect(+2)},
    Policy.PERSONAL_FREEDOMS: {6: NOTHING, 12: Effect(+1)},
    Policy.MORE_GOVERNMENT: {5: Effect(-1), 9: NOTHING, 12: Effect(+2)},
    Policy.LESS_GOVERNMENT: {5: Effect(-1), 9: NOTHING, 12: Effect(+1)},
    Policy.SOCIALIST_REFORMS: {6: Effect(-1), 9: Effect(+2), 12: Effect(becomes=Form.COMMUNIST)},
    Policy.ADOPT: {},
}
OWN_POLICIES: dict[Form, dict[Policy, Bands]] = {
    Form.AUTOCRACY: {
        Policy.CIVIL_LIBERTIES: {5: Effect(-1), 9: NOTHING, 12: Effect(+1)},
        Policy.HARBOUR_CRIMINALS: {5: Effect(-2), 9: NOTHING, 12: Effect(+1)},
        Policy.EXTRADITE: {5: Effect(-1), 9: NOTHING, 12: Effect(+2)},
        Policy.WEAPONS_TEST: _WEAPONS_TEST,
    },
    Form.DEMOCRACY: _OF_THE_PEOPLE,
    Form.REPUBLIC: _OF_THE_PEOPLE,
    Form.COMMUNIST: {
        Policy.CIVIL_LIBERTIES: {5: Effect(-1), 9: Effect(+1), 12: Effect(+2)},
        Policy.WEAPONS_TEST: _WEAPONS_TEST,
        Policy.REVOLUTION: {6: Effect(-2), 9: NOTHING, 12: Effect(+2)},
        Policy.DEMOCRATIC_REFORMS: {
            6: Effect(-1),
            9: Effect(+2),
            11: Effect(becomes=Form.DEMOCRACY),
            12: Effect(becomes=Form.REPUBLIC),
        },
    },
}
POLICIES: dict[Form, dict[Policy, Bands]] = {
    form: DOMESTIC | own | MATTERS_OF_WAR | {Policy.PASS: {}} for form, own in OWN_POLICIES.items()
}
TARGETED = frozenset({Policy.DISRUPT, Policy.STRIKE, Policy.INVADE, Policy.ADOPT})

OFFICES = {Form.AUTOCRACY: Office.RULER, Form.REPUBLIC: Office.PRESIDENT, Form.COMMUNIST: Office.CHAIRMAN}
TERMS = {Form.REPUBLIC: 5, Form.COMMUNIST: 8}
RULED_BY_ONE = frozenset({Form.AUTOCRACY, Form.COMMUNIST})
STALEMATE_GAP = 3
FAILED_MOTIONS = 3


def effect_of(bands: Bands, total: int) -> Effect:
    return next(effect for highest, effect in bands.items() if total <= highest)
