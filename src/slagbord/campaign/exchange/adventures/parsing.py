"""Turns bytes into an adventure file of the right shape, or says what they are instead."""

import json
import re
from collections import Counter

from slagbord.campaign.exchange import exports
from slagbord.campaign.exchange.adventures.shape import (
    FORMAT,
    MARK,
    MAX_MEGABYTES,
    MAX_VALUES,
    AdventureFile,
    Version,
)
from slagbord.campaign.exchange.long_json import refuse_deep
from slagbord.campaign.exchange.text_files import naming_source, too_large
from slagbord.core.model import validated
from slagbord.errors import InputError, LimitError, quoted
from slagbord.messages import msg

_CAMPAIGNS = re.compile(rb'SQLite format 3\0|.{0,20}"type": *"%b"' % exports.MARK.encode(), re.DOTALL)


def parsed(source: str, content: bytes) -> AdventureFile:
    if _CAMPAIGNS.match(content):
        raise _whole_campaign(source)
    if len(content) > MAX_MEGABYTES * 10**6:
        raise too_large(source, MAX_MEGABYTES)
    # Each value that is parsed takes many times its room in the file.
    if sum(map(content.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise LimitError(
            msg("{path} holds more than the limit of {limit} values.", path=source, limit=MAX_VALUES)
        )
    raw = _json(source, content)
    kind = raw.get("type") if isinstance(raw, dict) else None
    if not isinstance(raw, dict) or kind != MARK:
        raise _whole_campaign(source) if kind == exports.MARK else _no_adventure(source)
    with naming_source(source):
        # Before the rest is looked at: a newer format may have any shape.
        if validated(Version, {"format": raw.get("format")}).format > FORMAT:
            raise InputError(msg("This adventure is from a newer slagbord. Upgrade slagbord to import it."))
        return validated(AdventureFile, raw)


def _json(source: str, content: bytes) -> object:
    repeated: list[str] = []

    def table(pairs: list[tuple[str, object]]) -> dict[str, object]:
        # JSON itself keeps only the last value of a repeated key.
        if len(found := dict(pairs)) < len(pairs):
            repeated.append(Counter(key for key, _ in pairs).most_common(1)[0][0])
        return found

    try:
        refuse_deep(raw := json.loads(content, object_pairs_hook=table))
        json.dumps(raw, ensure_ascii=False, allow_nan=False).encode()  # Half a character cannot be stored.
    except (ValueError, RecursionError) as error:
        if MARK.encode() not in content:
            raise _no_adventure(source) from None
        refusal = msg(
            "{path} is not whole JSON: {cause}. Use the file as it was exported.",
            path=source,
            cause=str(error),
        )
        raise InputError(refusal) from None
    if repeated and MARK.encode() in content:
        raise InputError(
            msg(
                "{path} has the key “{key}” twice in one place. Keep one.",
                path=source,
                key=quoted(repeated[0]),
            )
        )
    return raw


def _no_adventure(source: str) -> InputError:
    return InputError(msg("{path} is not an adventure file. Check that it is the right file.", path=source))


def _whole_campaign(source: str) -> InputError:
    return InputError(
        msg(
            "{path} is a whole campaign. Open or restore it, and export its adventure from there.",
            path=source,
        )
    )
