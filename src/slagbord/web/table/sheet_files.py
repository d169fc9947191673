"""Imports and exports sheets in the browser. An upload is sent again for each preview, so none is kept."""

from collections.abc import AsyncIterator
from pathlib import PurePath
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Request
from fastapi.responses import JSONResponse, RedirectResponse, Response
from pydantic import ValidationError
from starlette.datastructures import UploadFile

from slagbord.campaign.exchange.formats.workbooks import is_workbook
from slagbord.campaign.exchange.sheets import MAX_SHEET_MEGABYTES, SheetFile, exporting, importing
from slagbord.campaign.exchange.sheets.files import ENDINGS
from slagbord.campaign.exchange.sheets.headings import Vocabulary
from slagbord.campaign.exchange.sheets.reading import Choices
from slagbord.campaign.exchange.text_files import decoded
from slagbord.campaign.seats.log import story_of
from slagbord.campaigns import Campaign
from slagbord.core.state.sheet_forms import KIND_TITLES
from slagbord.errors import InputError, SlagbordError
from slagbord.messages import Message, counted, msg
from slagbord.text.language import language
from slagbord.text.markdown import log_markdown
from slagbord.web.access import GameMaster, Seated
from slagbord.web.downloads import attachment, streamed
from slagbord.web.forms import text_in
from slagbord.web.table.rendering import dialog, page, view_of
from slagbord.web.table.replies import RequestId, done

MAX_FILES = 100
_ENCODINGS = {
    "": msg("Automatic"),
    "cp1252": msg("Windows (cp1252)"),
    "utf-16": msg("Unicode Text (utf-16)"),
    "mac-roman": msg("Older Mac (mac-roman)"),
}
_MOST_COLUMNS_OFFERED = 100
_MEDIA_TYPES = {
    ".csv": "text/csv",
    ".md": "text/markdown",
    ".toml": "application/toml",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

router = APIRouter(prefix="/table")


class _Upload(NamedTuple):
    files: list[SheetFile]
    replace: bool
    keep_state: bool
    encoding: str
    choices: Choices
    confirmed: bool


async def _upload(request: Request, _: GameMaster) -> AsyncIterator[_Upload]:
    async with request.form(max_files=MAX_FILES) as form:
        sent = [each for each in form.getlist("files") if isinstance(each, UploadFile)]
        files = [SheetFile(each.filename or "", await each.read()) for each in sent]
        try:
            choices = Choices.model_validate_json(text_in(form, "choices") or "{}")
        except ValidationError:
            raise InputError(msg("Choose a file to import.")) from None
        yield _Upload(
            files,
            "replace" in form,
            "keep_state" in form,
            text_in(form, "encoding"),
            choices,
            "confirm" in form,
        )


@router.get("/sheets")
def sheet_files(request: Request, visitor: GameMaster) -> Response:
    title = msg("Import and export")
    exportable = exporting.exportable(visitor.campaign.world())
    return page(
        request,
        view_of(visitor),
        "sheets",
        title,
        exportable=exportable,
        endings=ENDINGS,
        megabytes=MAX_SHEET_MEGABYTES,
    )


@router.post("/sheets")
def upload(
    visitor: GameMaster, sent: Annotated[_Upload, Depends(_upload)], request_id: RequestId
) -> Response:
    campaign, preview, problem = visitor.campaign, None, None
    reading = importing.read(sent.files, campaign.game, sent.encoding, sent.choices, campaign.world().rules)

    def tried() -> importing.ImportPreview:
        return importing.preview(reading, campaign.game, campaign.world(), sent.replace, sent.keep_state)

    try:
        if not sent.files:
            raise InputError(msg("Choose a file to import."))
        if sent.confirmed:
            step = campaign.once(None, request_id, lambda: campaign.do(tried().command))
            count = sum(line.kind == "change" for line in step.report.lines)
            return done(counted("Imported {count} sheet.", "Imported {count} sheets.", count))
        preview = tried()
    except SlagbordError as error:
        problem = error.message
    meets_others = any(each.field == "replace" for each in reading.faults) or any(
        each.effect == "gear" for each in (preview.arrivals if preview else ())
    )
    return dialog(
        view_of(visitor),
        "import",
        sent=sent,
        reading=reading,
        preview=preview,
        problem=problem,
        offer_replace=sent.replace or meets_others,
        columns=reading.columns[:_MOST_COLUMNS_OFFERED],
        meanings=_meanings(campaign),
        has_text=not all(is_workbook(each.content) for each in sent.files),
        encodings=_ENCODINGS,
        kinds=KIND_TITLES,
    )


def _meanings(campaign: Campaign) -> list[tuple[Message, dict[str, Message]]]:
    """The keys that a column can be said to hold, with their labels: a character's, and then an item's."""
    words = Vocabulary(campaign.game, rules=campaign.world().rules)
    labels = campaign.game.tabletop.forms.labels_of(campaign.world().rules)
    of_sheets = {key: label for key, label in labels.items() if key in words.sheet.values()}
    of_items = {key[1:]: label for key, label in labels.items() if key.startswith(".")}
    only_items = {
        key: label for key, label in of_items.items() if key in words.gear.values() and key not in of_sheets
    }
    return [(msg("Character"), of_sheets), (msg("Gear"), {"owner": msg("Owner"), **only_items})]


@router.post("/text")
def text_of_file(sent: Annotated[_Upload, Depends(_upload)]) -> Response:
    """Give the text in an uploaded file, so that a page reads it as the command line does."""
    return JSONResponse({"text": "".join(decoded(*file) for file in sent.files)})


@router.get("/sheets/export")
def export(request: Request, visitor: GameMaster, only: str = "all", ending: str = "xlsx") -> Response:
    campaign = visitor.campaign
    is_empty = only in exporting.CONTENTS and only not in exporting.exportable(campaign.world())
    if is_empty and "text/html" in request.headers.get("accept", ""):
        return RedirectResponse("/table/sheets", status_code=303)  # That page says what there is to export.
    name = f"{campaign.path.stem}-{only}.{ending}"
    return _download(
        name, exporting.exported(name, campaign.game, campaign.world(), only, language=language.get())
    )


@router.get("/sheets/template")
def template(visitor: GameMaster, only: str = "characters", ending: str = "xlsx") -> Response:
    name = f"{visitor.campaign.game.id}-{only}-template.{ending}"
    return _download(name, exporting.template(name, visitor.campaign.game, only, language.get()))


@router.get("/log.md")
def log(visitor: Seated, players: bool = False) -> Response:
    for_players = players or visitor.player is not None
    name = f"{view_of(visitor).name}{'' if for_players else '-gm'}.md"
    return streamed(log_markdown(*story_of(visitor.campaign, for_players)), _MEDIA_TYPES[".md"], name)


def _download(name: str, content: bytes) -> Response:
    media_type = _MEDIA_TYPES.get(PurePath(name).suffix.casefold(), "application/octet-stream")
    return Response(content, media_type=media_type, headers=attachment(name))
