"""The journal: the game master's pages, and the copies of them that the players have been shown."""

from collections.abc import Collection
from typing import Annotated, Any

from pydantic import Field

from slagbord.campaign.adventure.pictures import PictureId
from slagbord.core.rules.tables import folded
from slagbord.core.state.documents import Name, Notes, Record, Singleton, Whole
from slagbord.core.state.world import World, folded_name
from slagbord.errors import LimitError, unknown
from slagbord.messages import msg

MAX_PAGES = 2_000
MAX_PICTURES_ON_A_PAGE = 12


class Written(Record):
    """What a page and its copies have in common. The text is Markdown."""

    title: Name
    text: Notes = ""
    pictures: Annotated[list[PictureId], Field(max_length=MAX_PICTURES_ON_A_PAGE)] = []

    def reads_as(self, other: "Written") -> bool:
        return (self.title, self.text, self.pictures) == (other.title, other.text, other.pictures)


class Page(Written):
    """A page as the game master has it. No player ever reads this document."""

    folder = "page"


class Handout(Written):
    """A page as it was when it was shown. It stays so, whatever then becomes of the page."""

    folder = "handout"
    page: str
    readers: list[str] | None = None
    """The ids of the characters whose players have it. None is everyone, also those who join later."""
    number: Whole = 0
    """Higher for one that was shown later."""

    def is_for(self, player: str) -> bool:
        return self.readers is None or player in self.readers


class SharedScreen(Singleton):
    key = "shared-screen"
    page: str | None = None
    """The id of the page whose handout for everyone is on it."""


def page_called(world: World[Any, Any], title: str) -> Page | None:
    """Find a page by its id, or by its title in any case."""
    wanted, stored = folded(title), world.stored_records(Page)
    named = (key for key, body in stored.items() if folded_name(str(body.get("title"))) == wanted)
    return world.record(Page, title if title in stored else next(named, ""))


def find_page(world: World[Any, Any], title: str) -> Page:
    if (page := page_called(world, title)) is None:
        titles = sorted(str(body.get("title")) for body in world.stored_records(Page).values())
        raise unknown(msg("Page"), title, titles, "title")
    return page


def add_page(world: World[Any, Any], page: Page) -> Page:
    if len(world.stored_records(Page)) >= MAX_PAGES:
        raise LimitError(msg("A journal holds at most {limit} pages. Remove some.", limit=MAX_PAGES))
    return world.add_record(page, page.title)


def handouts_of(world: World[Any, Any], page_id: str) -> list[Handout]:
    stored = world.stored_records(Handout)
    found = (world.record(Handout, key) for key, body in stored.items() if body.get("page") == page_id)
    return [each for each in found if each is not None]


def hand_out(world: World[Any, Any], page: Page, readers: list[str] | None) -> None:
    """Give these players, or all, the page as it is now, in place of what they had of it."""
    take_back(world, page.id, readers)
    numbers = (body.get("number", 0) for body in world.stored_records(Handout).values())
    copy = page.model_dump(exclude={"id"})
    handout = Handout(**copy, page=page.id, readers=readers, number=max(numbers, default=0) + 1)
    world.add_record(handout, f"{page.id} {handout.number}")


def take_back(world: World[Any, Any], page_id: str, readers: Collection[str] | None) -> None:
    """Take away every copy of a page, or those that were made for these players."""
    for handout in handouts_of(world, page_id):
        if readers is None:
            world.drop_record(handout)
        else:
            _leave_out(world, handout, readers)


def forget_reader(world: World[Any, Any], character_id: str) -> None:
    for key, body in world.stored_records(Handout).items():
        if character_id in (body.get("readers") or ()) and (handout := world.record(Handout, key)):
            _leave_out(world, handout, [character_id])


def _leave_out(world: World[Any, Any], handout: Handout, readers: Collection[str]) -> None:
    if handout.readers is not None:
        handout.readers = [each for each in handout.readers if each not in readers]
        if not handout.readers:
            world.drop_record(handout)
