"""Reads the builder's form."""

from collections.abc import Callable

from starlette.datastructures import FormData

from slagbord.campaign.adventure.wishes import MAX_PICKED, Wish, not_a_score
from slagbord.core.builder import Builder, Score, Shelf
from slagbord.core.model import validated
from slagbord.core.state.documents import MAX_NAME
from slagbord.core.state.spelling import listed
from slagbord.errors import InputError, LimitError
from slagbord.messages import msg
from slagbord.web.forms import text_in


def read_wish(form: FormData, builder: Builder, picture_in: Callable[[str], str | None]) -> Wish:
    """Give what was changed. A field that still has the value that the page was drawn with is no change."""

    def changed(field: str) -> bool:
        return text_in(form, field) not in ("", text_in(form, f"was.{field}"))

    gained = {key: _gained(form, shelf) for key, shelf in builder.shelves.items()}
    lost = {key: form.getlist(f"lose.{key}") for key in builder.shelves}
    if len(text_in(form, "name")) > MAX_NAME:
        raise InputError(msg("Give a name of at most {limit} letters.", limit=MAX_NAME), "name")
    values = {
        "name": text_in(form, "name") if changed("name") else None,
        "scores": {path: _score(form, score) for path, score in builder.scores.items() if changed(path)},
        "gained": {key: picked for key, picked in gained.items() if picked},
        "lost": {key: picked for key, picked in lost.items() if picked},
        "portrait": picture_in(text_in(form, "portrait")) if changed("portrait") else None,
        "no_portrait": form.get("portrait") == "" and bool(text_in(form, "was.portrait")),
    }
    return validated(Wish, values)


def _gained(form: FormData, shelf: Shelf) -> list[object]:
    picked = [*filter(None, form.getlist(f"gain.{shelf.key}")), *listed(text_in(form, shelf.key), shelf.key)]
    if len(picked) > MAX_PICKED or any(len(str(each)) > MAX_NAME for each in picked):
        refusal = msg(
            "{what}: choose at most {limit}, with names of at most {length} letters.",
            what=shelf.title,
            limit=MAX_PICKED,
            length=MAX_NAME,
        )
        raise LimitError(refusal, shelf.key)
    return picked


def _score(form: FormData, score: Score) -> int:
    try:
        return int(text_in(form, score.path).replace("−", "-"))
    except ValueError:
        raise not_a_score(score.title, score.lowest, score.highest, score.path) from None
