"""A seat is a token that lets its holder play one character. Seats are not in the journal or in exports."""

import secrets
from collections.abc import Container

from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaign.service import Campaign
from slagbord.campaign.visibility.sight import ANY_PLAYER

THE_TABLE = "table"
"""Holds the table's code, which only lets a phone ask for a seat."""
_TOKEN_BYTES = 16


def new_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


def seat_everyone(campaign: Campaign, revoked: Container[str] = ()) -> dict[str, str]:
    """The token of each player character, by the character's id. A missing or revoked one is made anew."""
    with campaign.database.transaction():
        snapshot = snapshot_of(campaign)
        held = {character: token for token, character in snapshot.links.items() if token not in revoked}
        tokens = {each.id: held.get(each.id) or new_token() for each in snapshot.characters if each.is_pc}
        campaign.database.connection.executemany(
            "INSERT OR REPLACE INTO seats VALUES (?, ?, '{}')",
            [(token, character) for character, token in tokens.items() if character not in held],
        )
    return tokens


def shared_token(campaign: Campaign, holder: str, revoked: Container[str] = ()) -> str:
    """Give the token of the shared screen or of the table, which is made anew if it is missing or revoked."""
    with campaign.database.transaction():
        for token, whose in snapshot_of(campaign).links.items():
            if whose == holder and token not in revoked:
                return token
        sql = campaign.database.connection.execute
        sql("DELETE FROM seats WHERE character = ?", (holder,))
        sql("INSERT INTO seats VALUES (?, ?, '{}')", (token := new_token(), holder))
    return token


def revoke(campaign: Campaign, holder: str) -> set[str]:
    """Take away the tokens of a character, the shared screen or the table, and give them."""
    with campaign.database.transaction():
        if holder not in (ANY_PLAYER, THE_TABLE):
            holder = campaign.world().find(holder, "character").id
        sql, tokens = campaign.database.connection.execute, set[str]()
        for table in ("seats", "phones"):
            tokens |= {token for (token,) in sql(f"SELECT token FROM {table} WHERE character = ?", (holder,))}
            sql(f"DELETE FROM {table} WHERE character = ?", (holder,))
    return tokens
