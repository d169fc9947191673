"""Import and export in the browser. An upload is sent twice, to preview and to confirm, so none is kept."""

from collections.abc import AsyncIterator
from pathlib import PurePath
from typing import Annotated, Any, NamedTuple
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request
from fastapi.responses import Response
from starlette.datastructures import UploadFile

from slagbord.campaign.exchange.sheets import ENDINGS, MAX_SHEET_MEGABYTES, SheetFile, exporting
from slagbord.campaigns import log_as_markdown
from slagbord.errors import InputError, SlagbordError
from slagbord.messages import counted, msg
from slagbord.text.language import language
from slagbord.web.access import GameMaster, Seated
from slagbord.web.forms import text_in
from slagbord.web.table.rendering import dialog, page, view_of
from slagbord.web.table.replies import RequestId, done

MAX_FILES = 100
_ENCODINGS = {
    "": msg("UTF-8"),
    "cp1252": msg("Windows (cp1252)"),
    "utf-16": msg("Unicode Text (utf-16)"),
    "mac-roman": msg("Older Mac (mac-roman)"),
}
_WRONG_ENCODING = msg(
    "A file is not in the encoding that is chosen below. Choose another: Windows suits most files from Excel."
)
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
    confirmed: bool


async def _upload(request: Request, _: GameMaster) -> AsyncIterator[_Upload]:
    async with request.form(max_files=MAX_FILES) as form:
        sent = [each for each in form.getlist("files") if isinstance(each, UploadFile)]
        files = [SheetFile(each.filename or "", await each.read()) for each in sent]
        yield _Upload(
            files, "replace" in form, "keep_state" in form, text_in(form, "encoding"), "confirm" in form
        )


@router.get("/sheets")
def sheet_files(request: Request, visitor: GameMaster) -> Response:
    title = msg("Import and export")
    return page(request, view_of(visitor), "sheets", title, endings=ENDINGS, megabytes=MAX_SHEET_MEGABYTES)


@router.post("/sheets")
def upload(
    visitor: GameMaster, sent: Annotated[_Upload, Depends(_upload)], request_id: RequestId
) -> Response:
    campaign, preview, problem = visitor.campaign, None, None
    how: dict[str, Any] = {"replace": sent.replace, "keep_state": sent.keep_state, "encoding": sent.encoding}
    try:
        if not sent.files:
            raise InputError(msg("Choose a file to import."))
        if sent.confirmed:
            entry = campaign.import_sheets(*sent.files, **how, request=request_id)
            count = sum(line.kind == "change" for line in entry.report.lines)
            return done(counted("Imported {count} sheet.", "Imported {count} sheets.", count))
        preview = campaign.preview_import(*sent.files, **how)
    except SlagbordError as error:
        problem = _WRONG_ENCODING if error.field == "encoding" else error.message
    return dialog(
        view_of(visitor), "import", sent=sent, preview=preview, problem=problem, encodings=_ENCODINGS
    )


@router.get("/sheets/export")
def export(visitor: GameMaster, only: str = "all", ending: str = "xlsx") -> Response:
    campaign = visitor.campaign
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
    return _download(name, log_as_markdown(visitor.campaign, for_players=for_players).encode())


def _download(name: str, content: bytes) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='', errors='replace')}"
    media_type = _MEDIA_TYPES.get(PurePath(name).suffix.casefold(), "application/octet-stream")
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
