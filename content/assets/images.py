"""Textures: PNG, JPEG, DDS and TGA."""

import io
import warnings

from PIL import Image, UnidentifiedImageError

from content.shelf import Unreadable

MAX_SIDE = 8192
_FORMATS = ("PNG", "JPEG", "DDS", "TGA")


def decode_image(data: bytes) -> Image.Image:
    """As RGBA."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if max(image.size) <= MAX_SIDE:
            return image.convert("RGBA")
    except UnidentifiedImageError:
        raise Unreadable("it is not a PNG, JPEG, DDS or TGA picture") from None
    except Image.DecompressionBombError:
        pass
    except Exception as error:  # Each of Pillow's decoders has errors of its own.
        raise Unreadable(f"the picture is damaged, or of a rare kind ({error})") from None
    raise Unreadable(f"the picture is more than {MAX_SIDE:,} pixels a side")


def as_png(data: bytes) -> bytes:
    """Which every reader of glTF knows."""
    image, file = decode_image(data), io.BytesIO()
    opaque = image.getchannel("A").getextrema()[0] == 255
    (image.convert("RGB") if opaque else image).save(file, "PNG", compress_level=1)
    return file.getvalue()
