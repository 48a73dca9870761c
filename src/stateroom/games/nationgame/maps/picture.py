"""Any file that a paint program saves, as plain colours."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from stateroom.engine.pictures import open_picture
from stateroom.games.nationgame.maps.terrain import SHOWN, Terrain

Packed = NDArray[np.uint32]  # colours as 0xBBGGRR

SAMPLE_PIXELS = 400_000
SEA = int.from_bytes(ImageColor.getrgb(SHOWN[Terrain.OCEANIC]), "little")


class Picture:
    """Converted a piece at a time, and turned only once it is a grid, so that it is never in memory twice."""

    def __init__(self, body: bytes) -> None:
        self.image, self.turn = open_picture(body)
        self.sample = _sample(self.image)
        self.is_lossless = _is_lossless(self.image, body)

    def piece(self, left: int, top: int, right: int, bottom: int) -> Packed:
        box = max(left, 0), max(top, 0), min(right, self.image.width), min(bottom, self.image.height)
        # Compression leaves only noise in the last bits, which would break up the runs.
        return _packed(self.image.crop(box), 0xFFFFFF if self.is_lossless else 0xF8F8F8)

    def upright(self, pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
        return pixels if self.turn is None else np.asarray(Image.fromarray(pixels).transpose(self.turn))


def channels(colours: Packed) -> NDArray[np.uint8]:
    """Red, green and blue, along a new last axis."""
    return colours.astype("<u4")[..., None].view(np.uint8)[..., :3]


def _is_lossless(image: Image.Image, body: bytes) -> bool:
    if image.format == "WEBP":
        at = 12
        while at < len(body) and body[at : at + 4] not in (b"VP8 ", b"VP8L"):
            size = int.from_bytes(body[at + 4 : at + 8], "little")
            at += 24 if body[at : at + 4] == b"ANMF" else 8 + size + size % 2  # into a frame, or past a chunk
        return body[at : at + 4] == b"VP8L"
    return image.format not in ("JPEG", "MPO") and "jpeg" not in str(image.info.get("compression"))


def _sample(image: Image.Image) -> Packed:
    """Evenly spaced pixels, none of them blended."""
    scale = min(1, (SAMPLE_PIXELS / (image.width * image.height)) ** 0.5)
    width, height = (max(1, round(side * scale)) for side in image.size)
    return _packed(image.resize((width, height), Image.Resampling.NEAREST))


def _packed(image: Image.Image, bits: int = 0xFFFFFF) -> Packed:
    """What is more than half transparent comes out as sea."""
    if image.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip rather than scale
        grey = np.asarray(image)
        colours = (grey >> 8).clip(0, 255).astype(np.uint32) * 0x010101
        return np.where(grey == image.info.get("transparency", -1), SEA, colours)
    is_opaque = not image.has_transparency_data
    if image.mode == "RGB" and is_opaque:
        raw = image.tobytes("raw", "RGBX")
    else:
        raw = image.convert("RGBA").tobytes()
    pixels: Packed = np.frombuffer(raw, "<u4").reshape(image.height, image.width)
    colours = pixels & np.uint32(bits)
    if not is_opaque:
        colours[pixels < 128 << 24] = SEA
    return colours
