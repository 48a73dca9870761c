"""Opens a picture that someone has sent. Pillow is slow to load, so import this where it is used."""

import struct
import warnings
from io import BytesIO

from PIL import ExifTags, Image, UnidentifiedImageError

from stateroom.engine.limits import PICTURE_BYTES, PICTURE_PIXELS
from stateroom.engine.refusals import Malformed
from stateroom.engine.words import _

FORMATS = ("PNG", "BMP", "GIF", "JPEG", "TIFF", "WEBP")
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

# Our own limit is lower, and a player's odd metadata is nothing for the host to see.
warnings.filterwarnings(
    "ignore", module=r"PIL\.(Image|TiffImagePlugin|JpegImagePlugin)$", category=UserWarning
)
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def open_picture(body: bytes) -> tuple[Image.Image, Image.Transpose | None]:
    """Its pixels, and the turn that sets them upright: that is cheaper once they are fewer."""
    if len(body) > PICTURE_BYTES:
        raise Malformed(_("A picture may have at most {size} MB.").format(size=PICTURE_BYTES >> 20))
    try:
        image = _decode(body)
        image.crop((0, 0, 1, 1)).convert("RGBA")  # Pillow opens some kinds of colour that it cannot convert
        return image, _turn(image)
    except UnidentifiedImageError:
        raise Malformed(_("This is not a picture. Save it as PNG, BMP, GIF, JPEG, TIFF or WebP.")) from None
    except Image.DecompressionBombError:
        text = _("A picture may have at most {count} million pixels, and a WebP half as many.")
        raise Malformed(text.format(count=PICTURE_PIXELS // 10**6)) from None
    except Exception as error:  # each of Pillow's decoders fails in its own way
        raise Malformed(_("This picture is damaged or cut short. Save it again.")) from error


def _decode(body: bytes) -> Image.Image:
    image = Image.open(BytesIO(body), formats=FORMATS)
    # Pillow's decoder of WebP holds three copies of the picture at once.
    if image.width * image.height > PICTURE_PIXELS // (2 if image.format == "WEBP" else 1):
        raise Image.DecompressionBombError
    # Pillow brings these samples to 8 bits, but not the colour that stands for transparent.
    if image.format == "PNG" and (key := image.info.get("transparency")):
        match image.tile[0].args:
            case "RGB;16B":
                image.info["transparency"] = tuple(level >> 8 for level in key)
            case "L;2" | "L;4" as packing if key < 16:
                image.info["transparency"] = key * (85 if packing == "L;2" else 17)
    image.load()
    return image


def _turn(image: Image.Image) -> Image.Transpose | None:
    try:
        return TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except (SyntaxError, struct.error):  # damaged tags do not spoil a picture
        return None
