"""A seat is a token that lets its holder play one character. Seats are not in the journal or in exports."""

import secrets
from collections.abc import Container

from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaign.service import Campaign
from slagbord.campaign.visibility.sight import ANY_PLAYER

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


def seat_watcher(campaign: Campaign, revoked: Container[str] = ()) -> str:
    """Give the token of the shared screen, which is made anew if it is missing or revoked."""
    with campaign.database.transaction():
        if held := [token for token in snapshot_of(campaign).watchers if token not in revoked]:
            return held[0]
        sql = campaign.database.connection.execute
        sql("DELETE FROM seats WHERE character = ?", (ANY_PLAYER,))
        sql("INSERT INTO seats VALUES (?, ?, '{}')", (token := new_token(), ANY_PLAYER))
    return token


def revoke(campaign: Campaign, character_id: str) -> set[str]:
    """Take away the token of a character or of the shared screen, and give it if there was one."""
    with campaign.database.transaction():
        if character_id != ANY_PLAYER:
            character_id = campaign.world().find(character_id, "character").id
        sql, whose = campaign.database.connection.execute, (character_id,)
        tokens = {token for (token,) in sql("SELECT token FROM seats WHERE character = ?", whose)}
        sql("DELETE FROM seats WHERE character = ?", whose)
    return tokens
