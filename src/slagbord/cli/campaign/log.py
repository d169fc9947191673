"""The commands that read a campaign's log, and tell what a session came to."""

from contextlib import suppress
from datetime import datetime
from itertools import islice

import click
from click.core import ParameterSource

from slagbord.campaign.commands.summaries import WriteSummary
from slagbord.campaign.seats.recap import HEADINGS, Recap, last_time, recap_of
from slagbord.campaign.seats.search import Wanted, found_in_log
from slagbord.campaign.seats.sessions import sessions_called, sessions_of
from slagbord.campaign.storage.records import Entry
from slagbord.campaign.visibility.seen import SeenEntry
from slagbord.campaign.visibility.sight import ANY_PLAYER, Sight
from slagbord.campaigns import Campaign, open_campaign
from slagbord.cli.flags import json_flag
from slagbord.cli.output import print_json, show, show_line
from slagbord.errors import InputError
from slagbord.messages import msg
from slagbord.text.campaigns import entry_view, recap_view
from slagbord.text.language import printable, say
from slagbord.text.search import Words

_session_flag = click.option(
    "--session", metavar="N|DATE", help=say(msg("One session, by its number or its date."))
)


@click.command(help=say(msg("Show what has happened, the newest last.")))
@click.argument("file")
@click.option(
    "--last",
    type=click.IntRange(1, 10**9),
    default=20,
    show_default=True,
    metavar="N",
    help=say(msg("How many entries.")),
)
@click.option("--before", type=int, metavar="N", help=say(msg("Only entries before this one.")))
@click.option("--search", metavar="WORDS", help=say(msg("Only entries that have all these words.")))
@click.option("--character", metavar="NAME", help=say(msg("Only entries about this character.")))
@_session_flag
@click.option(
    "--routine/--no-routine",
    default=None,
    help=say(msg("Keep or leave out turn changes and what was undone. A session is read without them.")),
)
@json_flag
def log(
    file: str,
    last: int,
    before: int | None,
    search: str | None,
    character: str | None,
    session: str | None,
    routine: bool | None,
    as_json: bool,
) -> None:
    with open_campaign(file) as campaign:
        wanted = Wanted(
            Words[SeenEntry](search) if search else None,
            None if character is None else campaign.world().find(character, "character").id,
            routine=session is None if routine is None else routine,
        )
        limited = click.get_current_context().get_parameter_source("last") != ParameterSource.DEFAULT
        if session is not None:
            sessions = sessions_called(campaign, session)
            wanted = wanted._replace(first=sessions[0].first, last=sessions[-1].last)
        if wanted == Wanted():
            entries, more = campaign.log(last, before), False
        else:
            entries, more = _found(campaign, wanted, before, last if limited or session is None else None)
    if as_json:
        print_json({"entries": [entry.to_json(say) for entry in entries]})
    elif entries:
        if more:
            show_line(
                msg("There are older ones. See them with: {flag}", flag=f"--before {entries[0].number}")
            )
        show(*(entry_view(each.number, _local(each.time), each.report, each.undone) for each in entries))
    else:
        show_line(
            msg("Nothing has happened yet.") if wanted == Wanted() else msg("Nothing in the log fits that.")
        )


@click.command(
    help=say(msg("Tell what happened last time: the summary, what was shown, found and spent, and who fell."))
)
@click.argument("file")
@click.option("--players", is_flag=True, help=say(msg("Only what the players saw.")))
@click.option("--player", metavar="NAME", help=say(msg("Only what this character's player saw.")))
@_session_flag
@click.option("--summary", metavar="TEXT", help=say(msg("First write its summary, which all players read.")))
@json_flag
def recap(
    file: str, players: bool, player: str | None, session: str | None, summary: str | None, as_json: bool
) -> None:
    with open_campaign(file) as campaign:
        reader = _player(campaign, player) if player is not None else ANY_PLAYER if players else None
        chosen = None if session is None else sessions_called(campaign, session)[-1]
        if summary is not None:
            latest = None if chosen else last_time(campaign, None)
            chosen = chosen or (latest.session if latest else sessions_of(campaign)[-1])
            campaign.do(WriteSummary(text=summary, first=chosen.first, last=chosen.last))
        told = recap_of(campaign, reader, chosen) if chosen else last_time(campaign, reader)
    if as_json:
        print_json(_as_json(told))
    elif told:
        news = {heading: [each.text for each in told.under(topic)] for topic, heading in HEADINGS.items()}
        show(recap_view(told.session.title, told.summary, news))
        if told.is_cut:
            show_line(msg("What came before this is in the log."))
    else:
        show_line(msg("Nothing has happened yet."))


def _found(
    campaign: Campaign, wanted: Wanted, before: int | None, limit: int | None
) -> tuple[list[Entry], bool]:
    """Give the newest entries that are wanted, oldest first, and whether there are more."""
    if before is not None:
        wanted = wanted._replace(last=before - 1 if wanted.last is None else min(wanted.last, before - 1))
    found = found_in_log(campaign, Sight(None), wanted)
    entries = [
        entry.model_copy(update={"report": entry.report.model_copy(update={"lines": seen.lines})})
        for entry, seen in islice(found, limit)
    ]
    return entries[::-1], next(found, None) is not None


def _player(campaign: Campaign, name: str) -> str:
    if not (who := campaign.world().find(name, "player")).is_pc:
        raise InputError(msg("{name} has no player. Choose a player’s character.", name=who.name), "player")
    return str(who.id)


def _as_json(told: Recap | None) -> dict[str, object]:
    return {
        "session": told and told.session.number,
        "date": (told and told.session.evening) or None,
        "summary": told.summary if told else "",
        **{topic: [say(each.text) for each in told.under(topic)] if told else [] for topic in HEADINGS},
    }


def _local(time: str) -> str:
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(time).astimezone().strftime("%Y-%m-%d %H:%M")
    return printable(time)
