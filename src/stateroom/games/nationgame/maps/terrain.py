"""The seven terrains, their colours, and how large a map may be."""

from msgspec import Struct

from stateroom.engine import N_, Term, _

RGB = tuple[int, int, int]


class Terrain(Term):
    MOUNTAIN = "mountain", N_("Mountain")
    OCEANIC = "oceanic", N_("Oceanic")
    RIVER = "river", N_("River")
    SAND = "sand", N_("Sand")
    SNOW = "snow", N_("Snow")
    TEMPERATE = "temperate", N_("Temperate")
    VOLCANIC = "volcanic", N_("Volcanic")

    @property
    def code(self) -> int:
        """What a pixel of this terrain holds in a grid."""
        return TERRAINS.index(self)


class Swatch(Struct, frozen=True):
    colour: str  # as #rrggbb
    terrain: Terrain
    pixels: int


TERRAINS = tuple(Terrain)

# N2: from Paint's palettes, old and new.
COLOURS: dict[Terrain, tuple[RGB, ...]] = {
    Terrain.MOUNTAIN: ((127, 127, 127), (195, 195, 195)),
    Terrain.OCEANIC: ((63, 72, 204), (0, 0, 255), (0, 0, 128)),
    Terrain.RIVER: ((0, 162, 232), (153, 217, 234), (0, 255, 255), (64, 224, 208)),
    Terrain.SAND: (
        (239, 228, 176),
        (185, 122, 87),
        (210, 180, 140),
        (255, 255, 128),
        (255, 242, 0),
        (255, 201, 14),
    ),
    Terrain.SNOW: ((255, 255, 255),),
    Terrain.TEMPERATE: ((34, 177, 76), (181, 230, 29), (0, 128, 0), (0, 255, 0)),
    Terrain.VOLCANIC: ((0, 0, 0),),
}

# Each reads by N2 as its own terrain, so that our maps can be edited and uploaded again.
# In greyscale they are seven even steps.
SHOWN: dict[Terrain, str] = {
    Terrain.MOUNTAIN: "#786a62",
    Terrain.OCEANIC: "#284e8a",
    Terrain.RIVER: "#7cc4e8",
    Terrain.SAND: "#e8d6a4",
    Terrain.SNOW: "#fcfcfa",
    Terrain.TEMPERATE: "#5eb05a",
    Terrain.VOLCANIC: "#401a16",
}

# N1, in square kilometres, which are pixels.
LEAST_LAND = 207_200
MOST_LAND = 17_093_921


def size_fault(land_km2: int) -> str | None:
    if LEAST_LAND <= land_km2 <= MOST_LAND:
        return None
    text = _("This map has {land:,} km² of land, and a nation needs {least:,} to {most:,}.")
    return text.format(land=land_km2, least=LEAST_LAND, most=MOST_LAND)
