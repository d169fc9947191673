"""Writes the journal's pages, shows them to the players and takes them back."""

from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from slagbord.campaign.adventure import pages
from slagbord.campaign.adventure.pages import MAX_PICTURES_ON_A_PAGE, Handout, Page, SharedScreen
from slagbord.campaign.commands.merging import merged
from slagbord.campaign.world import use_picture
from slagbord.core.actions.events import Event
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run, Secrecy
from slagbord.core.model import plain_newlines
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import Row, folded
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import MAX_NOTES, Name
from slagbord.core.state.world import MAX_CHARACTERS, World
from slagbord.errors import InputError, RuleError
from slagbord.messages import Message, msg


def _listed(value: object) -> object:
    return (value,) if isinstance(value, str) else value


_Several = Annotated[tuple[str, ...], BeforeValidator(_listed)]
_Text = Annotated[str, Field(max_length=MAX_NOTES), BeforeValidator(plain_newlines)]


class PageWritten(Event):
    text = msg("“{title}” is saved.")
    title: str


class PageRemoved(Event):
    text = msg("“{title}” is removed from the journal.")
    title: str


class PageShown(Event):
    """Everyone has been shown a page."""

    topic, text = "shown", msg("“{title}” is shown to all.")
    title: str


class PageHanded(Event):
    """One player has been shown a page. Only the game master's log has it."""

    topic, text = "shown", msg("“{title}” is shown to {name}.")
    title: str
    name: str


class PageTakenBack(Event):
    text = msg("“{title}” is taken back.")
    title: str


class ScreenCleared(Event):
    text = msg("The page is taken off the shared screen.")


class _OnPage(Command[Any, Any]):
    """A command about one page. `title` is the page's, so the command's own is its `label`."""

    label: ClassVar[Message]
    in_menus = False
    reaches_absent = True
    title: Annotated[Name, Ask(msg("Title"))]  # type: ignore[misc, assignment]

    @classmethod
    def heading(cls, rules: Rules[Any]) -> Row:
        return Row(id=cls.id, label=cls.label)

    @property
    def named_page(self) -> str:
        return str(self.title)

    def secrecy(self, world: World[Any, Any]) -> Secrecy:
        return "secret"


class WritePage(_OnPage):
    """Write a new page, or change the one with this title. What is left out stays as it is."""

    id = "page"
    label = msg("Write a page")
    text: Annotated[_Text | None, Ask(msg("Text, in Markdown"))] = None
    image: Annotated[
        _Several, Ask(msg("Picture"), picture=True), Field(max_length=MAX_PICTURES_ON_A_PAGE)
    ] = ()

    def play(self, world: World[Any, Any], run: Run) -> None:
        page = self._opened(world)
        if self.text is not None:
            page.text = self._in_place_of(page.text, self.text)
        for each in self.image:
            use_picture(world, each)
        if "image" in self.model_fields_set:
            page.pictures = list(dict.fromkeys(self.image))
        run.emit(PageWritten(page.title))

    def _opened(self, world: World[Any, Any]) -> Page:
        title = self.named_page
        return pages.page_called(world, title) or pages.add_page(world, Page(title=title))

    def _in_place_of(self, stored: str, typed: str) -> str:
        return typed


class SavePage(WritePage):
    """Save the `page` that an editor has open, empty for a new one. It never writes over another.

    `expected` is the text that the editor began from, and what others have changed since is merged in.
    """

    public = False
    page: Annotated[str, Ask(msg("Page"))]
    expected: Annotated[_Text | None, Ask(msg("Values before the change"))] = None

    def _opened(self, world: World[Any, Any]) -> Page:
        title, page = self.named_page, world.record(Page, self.page)
        if (namesake := pages.page_called(world, title)) is not None and namesake is not page:
            refusal = msg(
                "There is already a page called “{title}”. Use another title.", title=namesake.title
            )
            raise RuleError(refusal, "title")
        if page is None:
            return pages.add_page(world, Page(title=title))
        page.title = title
        return page

    def _in_place_of(self, stored: str, typed: str) -> str:
        return merged(self.expected, stored, typed) if self.expected is not None and stored else typed


class ShowPage(_OnPage):
    """Give the players a copy of a page as it is now. What is on the shared screen is shown to all."""

    id = "show-page"
    label = msg("Show a page")
    to: Annotated[_Several, Ask(msg("Only to"), character=True), Field(max_length=MAX_CHARACTERS)] = ()
    screen: Annotated[bool, Ask(msg("Put it on the shared screen too"))] = False

    def secrecy(self, world: World[Any, Any]) -> Secrecy:
        return "secret" if self.to or self.hide else "open"

    def play(self, world: World[Any, Any], run: Run) -> None:
        page, readers = pages.find_page(world, self.named_page), [world.characters[key] for key in self.to]
        if readers and self.screen:
            raise InputError(
                msg("Everyone sees the shared screen. Show it to all, or leave it off."), "screen"
            )
        for reader in readers:
            if not reader.is_pc:
                raise RuleError(
                    msg("{name} has no player. Choose a player’s character.", name=reader.name), "to"
                )
            run.emit(PageHanded(page.title, reader.name))
        pages.hand_out(world, page, list(self.to) or None)
        if self.screen:
            world.get(SharedScreen).page = page.id
        if not readers:
            run.emit(PageShown(page.title))


class HidePage(_OnPage):
    """Take back what the players have of a page, also of one that has been removed."""

    id = "hide-page"
    label = msg("Take a page back")
    who: Annotated[_Several, Ask(msg("Only from"), character=True), Field(max_length=MAX_CHARACTERS)] = ()

    def play(self, world: World[Any, Any], run: Run) -> None:
        copies = self._copies(world)
        if not any(each.is_for(key) for each in copies for key in self.who) and (self.who or not copies):
            raise RuleError(msg("It has not been shown, so there is nothing to take back."), "title")
        if self.who and any(each.readers is None for each in copies):
            raise RuleError(msg("It was shown to all, and can be taken back only from all."), "who")
        pages.take_back(world, copies[0].page, self.who or None)
        if world.get(SharedScreen).page == copies[0].page:
            world.get(SharedScreen).page = None
        run.emit(PageTakenBack(copies[0].title))

    def _copies(self, world: World[Any, Any]) -> list[Handout]:
        if pages.page_called(world, self.named_page) is None:
            for body in world.stored_records(Handout).values():
                if folded(self.named_page) in (body["page"], folded(body["title"])):
                    return pages.handouts_of(world, body["page"])
        return pages.handouts_of(world, pages.find_page(world, self.named_page).id)


class RemovePage(_OnPage):
    """Remove a page from the journal. The players keep what they were shown of it."""

    id = "remove-page"
    label = msg("Remove a page")

    def play(self, world: World[Any, Any], run: Run) -> None:
        world.drop_record(page := pages.find_page(world, self.named_page))
        run.emit(PageRemoved(page.title))


class ClearScreen(Command[Any, Any]):
    id = "clear-screen"
    title = msg("Take the page off the shared screen")
    in_menus = False

    def secrecy(self, world: World[Any, Any]) -> Secrecy:
        return "secret"

    def play(self, world: World[Any, Any], run: Run) -> None:
        if (screen := world.get(SharedScreen)).page is None:
            raise RuleError(msg("No page is on the shared screen."))
        screen.page = None
        run.emit(ScreenCleared())
