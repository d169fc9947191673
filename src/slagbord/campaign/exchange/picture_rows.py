"""Writes a picture as a row of JSON, and checks one that comes back."""

import binascii
from base64 import b64decode, b64encode

from slagbord.campaign.adventure.pictures import Picture, altered, as_stored


def row_of(picture: Picture) -> dict[str, str]:
    return {"id": picture.id, "webp": b64encode(picture.content).decode()}


def picture_in(row: object) -> Picture:
    if not isinstance(row, dict) or row.keys() != {"id", "webp"}:
        raise altered()
    try:
        content = b64decode(row["webp"], validate=True)
    except (binascii.Error, TypeError, ValueError):
        raise altered() from None
    if Picture(content).id != row["id"]:
        raise altered()
    return as_stored(content)
