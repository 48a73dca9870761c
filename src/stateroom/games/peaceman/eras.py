"""An era gives a table its year, its speeds, and what each level of Technology can field."""

from typing import Annotated

from msgspec import Meta, Struct

from stateroom.engine import N_, Data, _
from stateroom.engine.limits import Name
from stateroom.games.peaceman.printed import HIGHEST, Mobility, Weapon

Year = Annotated[int, Meta(ge=1, le=9999)]
Speed = Annotated[int, Meta(ge=1, le=1_000_000)]
Level = Annotated[int, Meta(ge=1, le=HIGHEST + 1)]
"""One above the highest is beyond everyone."""


class Era(Data):
    title: Annotated[str, Meta(min_length=1, max_length=60)]
    year: Year
    ship_speed: Speed
    speeds: Annotated[dict[Mobility, Speed], Meta(min_length=len(Mobility))]
    """In miles a day."""
    mobilities: dict[Mobility, Level]
    weapons: dict[Weapon, Level]
    """The Technology that each needs."""
    equipment: Annotated[list[Name], Meta(min_length=HIGHEST, max_length=HIGHEST)]

    def needs(self, item: Mobility | Weapon) -> int:
        return self.weapons.get(item, 1) if isinstance(item, Weapon) else self.mobilities.get(item, 1)


def _era(title: str, year: int, ships: int, speeds: list[int], levels: list[int], *equipment: str) -> Era:
    mobilities = zip(Mobility, levels, strict=False)
    weapons = zip(Weapon, levels[len(Mobility) :], strict=True)
    by_mobility = dict(zip(Mobility, speeds, strict=True))
    return Era(title, year, ships, by_mobility, dict(mobilities), dict(weapons), list(equipment))


ERAS = {
    "cold_war": _era(
        N_("The Cold War"),
        1960,
        600,
        [20, 35, 150, 120, 600, 1500, 2500, 4000, 10_000],
        [1, 1, 2, 3, 3, 1, 3, 4, 6, 3, 4, 5],
        N_("Bolt-action rifles, horses, gunboats and biplanes"),
        N_("Lorries, towed guns, destroyers and piston fighters"),
        N_("Medium tanks, cruisers, diesel submarines and helicopters"),
        N_("Battle tanks, carriers and the first jets"),
        N_("Guided missiles, supersonic jets and nuclear shells"),
        N_("Nuclear submarines, satellites and long-range rockets"),
    ),
    "great_war": _era(
        N_("The Great War"),
        1914,
        400,
        [15, 30, 60, 25, 200, 400, 1000, 2000, 5000],
        [1, 1, 3, 5, 7, 3, 7, 7, 7, 4, 6, 7],
        N_("Muskets, sabres and sailing ships"),
        N_("Repeating rifles, field guns and ironclads"),
        N_("Machine guns, lorries, battleships and scout planes"),
        N_("Heavy artillery, gas, dreadnoughts and submarines"),
        N_("The first tanks, bombers and field radios"),
        N_("Fast tanks, carriers and metal monoplanes"),
    ),
    "present_day": _era(
        N_("The present day"),
        2020,
        600,
        [20, 35, 250, 200, 900, 1500, 3000, 6000, 20_000],
        [1, 1, 1, 2, 2, 1, 2, 3, 5, 2, 4, 5],
        N_("Assault rifles, armed pick-ups and patrol boats"),
        N_("Surplus tanks, frigates and helicopters"),
        N_("Battle tanks, destroyers and older jets"),
        N_("Guided weapons, drones and multirole fighters"),
        N_("Stealth aircraft, nuclear submarines and missile defences"),
        N_("Hypersonic missiles, lasers and weapons in orbit"),
    ),
}
MONTHS = (
    *(N_("January"), N_("February"), N_("March"), N_("April"), N_("May"), N_("June"), N_("July")),
    *(N_("August"), N_("September"), N_("October"), N_("November"), N_("December")),
)


class Month(Struct, array_like=True):
    year: int
    months_later: int

    @property
    def label(self) -> str:
        years, month = divmod(self.months_later, len(MONTHS))
        return _("{month} {year}").format(month=_(MONTHS[month]), year=self.year + years)
