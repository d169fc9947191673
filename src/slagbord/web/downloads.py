"""Sends files to be saved. A long one is sent as it is made."""

from collections.abc import Iterable, Iterator
from urllib.parse import quote

from fastapi.responses import Response, StreamingResponse

from slagbord.campaign.exchange.exports import encoded

_CHUNK = 1 << 16


def attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='', errors='replace')}"}


def streamed(pieces: Iterable[str], media_type: str, name: str | None = None) -> Response:
    return StreamingResponse(
        _chunks(pieces), media_type=media_type, headers=attachment(name) if name else None
    )


def _chunks(pieces: Iterable[str]) -> Iterator[bytes]:
    """Gather small pieces, since each one that is sent costs a change of threads."""
    chunk = bytearray()
    for piece in pieces:
        chunk += encoded(piece)
        if len(chunk) >= _CHUNK:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)
