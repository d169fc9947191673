"""A seat is a token that lets its holder play one character. Seats are not in the journal or in exports."""

import secrets

from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaign.service import Campaign

_TOKEN_BYTES = 16


def new_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


def seat_everyone(campaign: Campaign) -> dict[str, str]:
    """The token of each player character, by the character's id. Those who lack one get one."""
    with campaign.database.transaction():
        snapshot = snapshot_of(campaign)
        held = {character: token for token, character in snapshot.seats.items()}
        tokens = {each.id: held.get(each.id) or new_token() for each in snapshot.characters if each.is_pc}
        campaign.database.connection.executemany(
            "INSERT INTO seats VALUES (?, ?, '{}')",
            [(token, character) for character, token in tokens.items() if character not in held],
        )
    return tokens


def revoke(campaign: Campaign, character_id: str) -> None:
    with campaign.database.transaction():
        character = campaign.world().find(character_id, "character")
        campaign.database.connection.execute("DELETE FROM seats WHERE character = ?", (character.id,))
