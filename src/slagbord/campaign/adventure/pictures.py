"""Makes a picture fit to be stored and sent to phones. Pillow is loaded only when one arrives."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from io import BytesIO
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import Field

from slagbord.errors import InputError, LimitError, SlagbordError
from slagbord.messages import msg

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PICTURE_MEGABYTES = 20
MAX_MEGAPIXELS = 64
LONGEST_SIDE = 2_048
MEDIA_TYPE = "image/webp"
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_METADATA = ("exif", "xmp", "icc_profile")
# A large picture takes hundreds of megabytes while it is open.
_one_at_a_time = threading.Lock()

PictureId = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]


class Picture(NamedTuple):
    """A picture as it is stored: WebP, without metadata."""

    content: bytes

    @property
    def id(self) -> str:
        return sha256(self.content).hexdigest()[:32]


def saved_anew(content: bytes, longest_side: int = LONGEST_SIDE) -> Picture:
    """Decode a file and keep only its pixels, turned upright and scaled down."""
    from PIL import ImageOps

    with _opened(content) as image:
        # A JPEG can be decoded at a fraction of its size, which is much faster.
        scale = min(1, longest_side / max(image.size))
        image.draft(None, (max(1, round(image.width * scale)), max(1, round(image.height * scale))))
        ImageOps.exif_transpose(image, in_place=True)
        pixels = _in_full_colour(image)
        pixels.thumbnail((longest_side, longest_side))
        pixels.info.clear()
        pixels.save(saved := BytesIO(), "WEBP", quality=85, method=2)
    return Picture(saved.getvalue())


def megapixels_in(content: bytes) -> float:
    """Measure a picture without decoding it."""
    with _opened(content) as image:
        return image.width * image.height / 10**6


def as_stored(content: bytes) -> Picture:
    """Check a picture that comes back from an export. It keeps its bytes, and so its id."""
    with _opened(content) as image:
        plain = not getattr(image, "is_animated", False) and not any(map(image.info.get, _METADATA))
        if image.format != "WEBP" or max(image.size) > LONGEST_SIDE or not plain:
            raise altered()
        image.load()
    return Picture(content)


def altered() -> InputError:
    return InputError(msg("A picture is not as slagbord saved it. Use the file as it was exported."))


def too_heavy() -> LimitError:
    return LimitError(
        msg("The picture is over {limit} MB. Choose a smaller one.", limit=MAX_PICTURE_MEGABYTES), "image"
    )


def _too_many_pixels() -> LimitError:
    return LimitError(
        msg("The picture has over {limit} megapixels. Choose a smaller one.", limit=MAX_MEGAPIXELS), "image"
    )


@contextmanager
def _opened(content: bytes) -> Iterator["Image"]:
    """Open a picture, and refuse one past the limits before its pixels are read."""
    from PIL.Image import DecompressionBombError, open

    if len(content) > MAX_PICTURE_MEGABYTES * 10**6:
        raise too_heavy()
    try:
        with (
            _one_at_a_time,
            warnings.catch_warnings(action="ignore"),
            open(BytesIO(content), formats=_FORMATS) as image,
        ):
            if image.width * image.height > MAX_MEGAPIXELS * 10**6:
                raise _too_many_pixels()
            yield image
    except DecompressionBombError:
        raise _too_many_pixels() from None
    except SlagbordError:
        raise
    except Exception:  # Pillow's decoders raise errors of many kinds at a damaged file.
        refusal = msg("That file cannot be read as a picture. Choose a JPEG, PNG, WebP or GIF.")
        raise InputError(refusal, "image") from None


def _in_full_colour(image: "Image") -> "Image":
    if image.mode.startswith("I"):  # Grey in 16 bits, which would otherwise be clipped to white.
        image = image.convert("I").point(lambda value: value / 256)
    return image.convert("RGBA" if image.has_transparency_data else "RGB")
