"""The game master's summaries of sessions."""

from typing import Annotated, Any

from slagbord.core.state.documents import Between, Notes, Record
from slagbord.core.state.world import World

EntryNumber = Annotated[int, Between(0, 2**53)]


class Summary(Record):
    """It belongs to whichever session has its `entry`, and so outlasts an undo that joins two sessions."""

    folder = "summary"
    entry: EntryNumber
    text: Notes
    secret: bool = False


def summaries_in(world: World[Any, Any], first: int, last: int) -> list[Summary]:
    stored = world.stored_records(Summary)
    found = (
        world.record(Summary, key) for key, body in stored.items() if first <= body.get("entry", 0) <= last
    )
    return sorted(filter(None, found), key=lambda each: each.entry)


def joined(summaries: list[Summary]) -> str:
    return "\n\n".join(each.text for each in summaries)
