"""From what a browser sends to what an action takes."""

from collections.abc import AsyncIterator, Iterable
from os.path import expanduser
from pathlib import Path
from typing import Annotated
from urllib.request import url2pathname

from fastapi import Depends, Request
from pydantic import ValidationError
from starlette.datastructures import FormData

from slagbord.core.actions.inputs import Prompt
from slagbord.core.actions.questions import Progress
from slagbord.core.state.spelling import typed_number
from slagbord.errors import InputError
from slagbord.messages import msg

_RULING = "ruling."
_QUOTES = "\"'“”’\N{LEFT SINGLE QUOTATION MARK}"


async def _form(request: Request) -> AsyncIterator[FormData]:
    async with request.form(max_files=0) as form:
        yield form


Form = Annotated[FormData, Depends(_form)]


def text_in(form: FormData, name: str) -> str:
    return str(form.get(name, "")).strip()


def path_in(form: FormData) -> Path:
    """Read a path as file managers copy it: bare, in quotes of either kind, or as a `file:` link."""
    typed = text_in(form, "path")
    if typed.startswith(tuple(_QUOTES)):
        typed = typed.strip(_QUOTES).replace("'\\''", "'")  # A shell's way to write an apostrophe.
    if typed.startswith("file:///"):
        typed = url2pathname(typed.removeprefix("file://"))
    if not typed or "\0" in typed:
        raise InputError(msg("Type or paste the file’s path."), "path")
    return Path(expanduser(typed))  # noqa: PTH111, as Path.expanduser raises for an unknown user


def blank_form(prompts: Iterable[Prompt]) -> FormData:
    """What an untouched form holds."""
    return FormData([(prompt.name, text) for prompt in prompts for text in _at_first(prompt)])


def values_in(form: FormData, prompts: Iterable[Prompt]) -> dict[str, object]:
    """The fields that were set. One left blank or at its default is left out, as on the command line."""
    values: dict[str, object] = {}
    for prompt in prompts:
        typed = [text for each in form.getlist(prompt.name) if (text := str(each).strip())]
        if prompt.kind == "flag":
            # An unticked checkbox sends nothing.
            if prompt.required or bool(typed) != bool(prompt.default):
                values[prompt.name] = bool(typed)
        elif prompt.many:
            if typed or prompt.default:
                values[prompt.name] = tuple(typed if prompt.choices else _words(typed))
        elif typed and (prompt.required or typed != _at_first(prompt)):
            is_number = prompt.kind in ("whole", "number") and not prompt.choices
            values[prompt.name] = (
                typed_number(typed[0], prompt.ask.label, prompt.name) if is_number else typed[0]
            )
    return values


def rulings_in(form: FormData) -> dict[str, str]:
    return {name.removeprefix(_RULING): text_in(form, name) for name in form if name.startswith(_RULING)}


def progress_in(form: FormData) -> Progress:
    """The paused roll that the form carries, or a new one."""
    if not (carried := text_in(form, "roll.progress")):
        return Progress(ask=True, physical="roll.physical" in form)
    try:
        return Progress.model_validate_json(carried)
    except ValidationError:
        raise InputError(msg("This roll cannot be taken up again. Start it anew.")) from None


def _words(texts: list[str]) -> list[str]:
    return " ".join(texts).replace(",", " ").split()


def _at_first(prompt: Prompt) -> list[str]:
    if prompt.required and prompt.choices and not prompt.many:
        return [next(iter(prompt.choices))]
    if prompt.default is None or prompt.default is False:
        return []
    defaults = prompt.default if isinstance(prompt.default, tuple) else (prompt.default,)
    return [f"{each:g}" if isinstance(each, float) else str(each) for each in defaults]
