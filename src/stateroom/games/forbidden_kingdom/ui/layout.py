"""Where things are on the board. One corner is laid out, and the other three mirror it."""

from stateroom.games.forbidden_kingdom.printed import CORNERS, Position

SIZE = 800
CELL = 32
# In the top left corner.
_SPACES = {
    Position.DISGRACE: (62, 205),
    Position.YELLOW_A: (172, 205),
    Position.YELLOW_B: (256, 205),
    Position.YELLOW_C: (340, 205),
    Position.GREEN_A: (98, 340),
    Position.GREEN_B: (180, 326),
    Position.GREEN_C: (262, 310),
    Position.INNER_CIRCLE: (371, 351),
}


def mirrored(seat: str, x: int, y: int) -> tuple[int, int]:
    row, column = divmod(list(CORNERS).index(seat), 2)
    return SIZE - x if column else x, SIZE - y if row else y


def space(seat: str, position: Position) -> tuple[int, int]:
    return mirrored(seat, *_SPACES[position])


def way(seat: str, start: Position, end: Position) -> str:
    """A path between two spaces, with a point halfway for its arrowhead."""
    (x, y), (last_x, last_y) = space(seat, start), space(seat, end)
    return f"M{x} {y} {(x + last_x) // 2} {(y + last_y) // 2} {last_x} {last_y}"


def cell(seat: str, level: int) -> tuple[int, int]:
    """Every track runs from left to right."""
    x, y = mirrored(seat, 200, 122)
    return x + level * CELL, y
