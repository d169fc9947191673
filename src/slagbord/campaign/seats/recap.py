"""Tells one seat what a session came to: its summary, what was shown, found and spent, and who fell."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple, cast

from slagbord.campaign.adventure.loot_events import LootFound
from slagbord.campaign.adventure.pages import Handout
from slagbord.campaign.adventure.summaries import joined, summaries_in
from slagbord.campaign.seats.finds import Finds, source_of
from slagbord.campaign.seats.handouts import SeenPage, handouts_in
from slagbord.campaign.seats.search import read_entry, topic_of
from slagbord.campaign.seats.sessions import Session, sessions_of
from slagbord.campaign.seats.snapshot import Snapshot, snapshot_of
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage.records import Entry
from slagbord.campaign.visibility.seen import SeenEntry, seen_entry
from slagbord.core.model import validated
from slagbord.messages import Message, msg, verbatim

MAX_NEWS = 500
HEADINGS = {"shown": msg("Shown"), "found": msg("Found"), "spent": msg("Spent"), "fell": msg("Who fell")}
_FOUND_IN = msg("{chest}: {what}.")
_OF_THE_PARTY = ("found", "spent")
"""What the game master's own characters get and pay is no news."""


class News(NamedTuple):
    topic: str
    text: Message
    page: str = ""
    """The key by which the reader opens a page that was shown."""


class Recap(NamedTuple):
    session: Session
    summary: str
    secret: bool
    """The players do not get the summary."""
    news: tuple[News, ...]
    """Oldest first."""
    is_cut: bool
    """There was more news than MAX_NEWS, and the oldest is left out."""

    def under(self, topic: str) -> list[News]:
        return [each for each in self.news if each.topic == topic]


def last_time(campaign: Campaign, player: str | None, last: int | None = None) -> Recap | None:
    """Tell of the latest session, as far as the entry `last`, that was played or has news for this seat."""
    played_since = {each.place for each in sessions_of(campaign) if each.played}
    for session in reversed(sessions_of(campaign, last)):
        recap = recap_of(campaign, player, session)
        # The summary of a session that was first played after `last` is not about an earlier time.
        if session.played or recap.news or (recap.summary and session.place not in played_since):
            return recap
    return None


def recap_of(campaign: Campaign, player: str | None, session: Session) -> Recap:
    with campaign.database.transaction(write=False):
        snapshot = snapshot_of(campaign)
        written = summaries_in(snapshot.world(None), session.first, session.last)
    known = [each for each in written if player is None or not each.secret]
    news = list(islice(_news(campaign, snapshot, player, session), MAX_NEWS + 1))
    secret = any(each.secret for each in known)
    told = tuple(_each_find_once(reversed(news[:MAX_NEWS])))
    return Recap(session, joined(known), secret, told, len(news) > MAX_NEWS)


def _news(
    campaign: Campaign, snapshot: Snapshot, player: str | None, session: Session
) -> Iterator[tuple[News, Entry]]:
    """Give the news newest first. A page or a fall is told once, however often it came."""
    with campaign.database.transaction(write=False):
        numbers = campaign.database.connection.execute(
            "SELECT number FROM journal WHERE number BETWEEN ? AND ? AND notable"
            " AND number NOT IN (SELECT entry FROM undone) ORDER BY number DESC",
            (session.first, session.last),
        ).fetchall()
        held = None if player is None else handouts_in(campaign, snapshot).by_page(player)
    told = set[News]()
    for (number,) in numbers:
        entry, _ = read_entry(campaign, number)
        shown = _pages_shown(entry) if held is None else _pages_given(entry, str(player), held)
        for news in (*shown, *_in_lines(seen_entry(entry, snapshot.sight(player)))):
            if news.topic in _OF_THE_PARTY or news not in told:
                told.add(news)
                yield news, entry


def _each_find_once(oldest_first: Iterable[tuple[News, Entry]]) -> Iterator[News]:
    finds = Finds()
    for news, entry in oldest_first:
        args = dict(news.text.args)
        if news.text.id != LootFound.text.id:
            yield news
        elif new := finds.new_in(source_of(entry), cast(tuple[Message, ...], args["what"])):
            yield News(news.topic, Message(_FOUND_IN.id, (("chest", args["chest"]), ("what", new))))


def _in_lines(seen: SeenEntry | None) -> Iterator[News]:
    for line in reversed(seen.lines if seen else ()):
        topic = str(topic_of(line))
        if topic == "fell" or (topic in _OF_THE_PARTY and line.audience == "public"):
            yield News(topic, line.text)


def _pages_shown(entry: Entry) -> list[News]:
    """Tell the game master what was shown, and to whom."""
    return [News("shown", line.text) for line in reversed(entry.report.lines) if line.topic == "shown"]


def _pages_given(entry: Entry, player: str, held: Mapping[str, SeenPage]) -> Iterator[News]:
    """Give the pages that an entry handed to this player, unless they have been taken back.

    It goes by the handouts, since a page that was shown to one player is in no player's log.
    """
    for key, change in entry.changes.items():
        for body in change.now if key.startswith(Handout.key_of("")) else ():
            handout = validated(Handout, body)
            if handout.is_for(player) and (page := held.get(handout.page)):
                yield News("shown", verbatim(page.title), page.key)
