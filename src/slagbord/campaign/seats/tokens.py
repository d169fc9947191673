"""A seat is a token that lets its holder play one character. Seats are not in the journal or in exports."""

import secrets
from collections.abc import Container

from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaign.service import Campaign

_TOKEN_BYTES = 16


def new_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


def seat_everyone(campaign: Campaign, revoked: Container[str] = ()) -> dict[str, str]:
    """The token of each player character, by the character's id. A missing or revoked one is made anew."""
    with campaign.database.transaction():
        snapshot = snapshot_of(campaign)
        held = {character: token for token, character in snapshot.seats.items() if token not in revoked}
        tokens = {each.id: held.get(each.id) or new_token() for each in snapshot.characters if each.is_pc}
        campaign.database.connection.executemany(
            "INSERT OR REPLACE INTO seats VALUES (?, ?, '{}')",
            [(token, character) for character, token in tokens.items() if character not in held],
        )
    return tokens


def revoke(campaign: Campaign, character_id: str) -> set[str]:
    """Takes away the character's token, and returns it if there was one."""
    with campaign.database.transaction():
        sql, whose = (
            campaign.database.connection.execute,
            (campaign.world().find(character_id, "character").id,),
        )
        tokens = {token for (token,) in sql("SELECT token FROM seats WHERE character = ?", whose)}
        sql("DELETE FROM seats WHERE character = ?", whose)
    return tokens
