"""Writes the summary of a session."""

from typing import Annotated, Any

from slagbord.campaign.adventure.summaries import EntryNumber, Summary, joined, summaries_in
from slagbord.campaign.commands.merging import merged
from slagbord.core.actions.events import Event
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.model import plain_newlines
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import Notes
from slagbord.core.state.world import World
from slagbord.messages import Message, msg


class SummaryWritten(Event):
    topic, text = "routine", msg("The game master has summed up the session.")


class WriteSummary(Command[Any, Any]):
    """Gives a summary to the session that runs from entry `first` to `last`. An empty text removes it.

    With the text that its writer began from as `expected`, what was written meanwhile is merged in.
    """

    id = "summary"
    title = msg("Write a summary")
    public = False
    text: Annotated[Notes, Ask(msg("Summary"))] = ""
    first: Annotated[EntryNumber, Ask(msg("The session's first entry"), offered=False)]
    last: Annotated[EntryNumber, Ask(msg("The session's last entry"), offered=False)]
    expected: Annotated[str | None, Ask(msg("Values before the change"), offered=False)] = None

    def headline(self, world: World[Any, Any]) -> Message:
        return msg("Summary")

    def play(self, world: World[Any, Any], run: Run) -> None:
        earlier, text = summaries_in(world, self.first, self.last), _tidy(self.text)
        if self.expected is not None:
            text = merged(_tidy(self.expected), joined(earlier), text)
        for each in earlier[bool(text) :]:
            world.drop_record(each)
        if text:
            summary = (
                earlier[0] if earlier else world.add_record(Summary(entry=self.first, text=""), "summary")
            )
            summary.text, summary.secret = text, run.secrecy != "open"
        run.emit(SummaryWritten())


def _tidy(text: str) -> str:
    return plain_newlines(text).strip()
