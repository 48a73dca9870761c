"""Where things are on the board. One corner is laid out, and the other three mirror it."""

from stateroom.games.forbidden_kingdom.printed import CORNERS, Position

SIZE = 800
CELL = 32
# In the top left corner.
_SPACES = {
    Position.DISGRACE: (68, 205),
    Position.YELLOW_A: (160, 205),
    Position.YELLOW_B: (240, 205),
    Position.YELLOW_C: (320, 205),
    Position.GREEN_A: (110, 330),
    Position.GREEN_B: (185, 310),
    Position.GREEN_C: (260, 290),
    Position.INNER_CIRCLE: (368, 362),
}


def mirrored(seat: str, x: int, y: int) -> tuple[int, int]:
    row, column = divmod(list(CORNERS).index(seat), 2)
    return SIZE - x if column else x, SIZE - y if row else y


def space(seat: str, position: Position) -> tuple[int, int]:
    return mirrored(seat, *_SPACES[position])


def cell(seat: str, level: int) -> tuple[int, int]:
    """Every track runs from left to right."""
    x, y = mirrored(seat, 200, 122)
    return x + level * CELL, y
