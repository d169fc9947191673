"""Templates. Whatever they print is escaped, and a Message is said in the reader's language."""

from collections.abc import Callable, Hashable, MutableMapping
from contextvars import ContextVar
from functools import cache, lru_cache, partial
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined, Template

from slagbord.campaign.adventure.pictures import MAX_PICTURE_MEGABYTES, too_heavy
from slagbord.campaign.exchange.adventures.shape import MAX_MEGABYTES
from slagbord.catalog import GAME_IDS
from slagbord.core.actions.inputs import Prompt
from slagbord.core.rules.tables import Row
from slagbord.messages import Argument, Message, msg, signed
from slagbord.text.language import LANGUAGES, language, percent, say
from slagbord.text.sorting import by_name, name_order
from slagbord.web.brief import in_brief
from slagbord.web.charts import chart
from slagbord.web.line import distance_from, nearest_first, scale_for

_MOST_PARTS_KEPT = 2_000
_parts: dict[Hashable, str] = {}
_house_rules: ContextVar[str] = ContextVar("house_rules", default="")


def _translated(text: str, /, **args: Argument) -> str:
    return say(Message(text, tuple(args.items()))) if args else _fixed_text(text, language.get())


@lru_cache(maxsize=4_000)
def _fixed_text(text: str, _language: str) -> str:
    return say(Message(text))


class Same:
    """A key that stands for these very objects, for those that are costly or impossible to hash."""

    def __init__(self, *held: object) -> None:
        self.held, self._ids = held, tuple(map(id, held))

    def __hash__(self) -> int:
        return hash(self._ids)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and self._ids == other._ids


def keep_parts_for(house_rules: str) -> None:
    """A kept part reads the tables, so it holds only under the house rules that it was drawn with."""
    _house_rules.set(house_rules)


def _kept(*key: Hashable, caller: Callable[[], str]) -> str:
    """`{% call kept("name", value) %}` draws its body once. The key must hold all that the body reads."""
    place = (language.get(), _house_rules.get(), *key)
    if (part := _parts.get(place)) is None:
        if len(_parts) > _MOST_PARTS_KEPT:
            _parts.clear()
        part = _parts[place] = caller()
    return part


def _options_of(prompt: Prompt, unset: bool = True) -> list[tuple[str, str]]:
    """A field's choices as values and labels. With `unset`, one that may be left blank has a way back."""
    options = [(row.id, _with_term(row)) for row in (prompt.choices or {}).values()]
    if not unset or prompt.required or prompt.many:
        return options
    return [*options, ("", say(msg("Not set")))]


def _with_term(row: Row) -> str:
    title = say(row.title)
    return title if row.name.casefold() in title.casefold() else f"{title} · {row.name}"


def _initials(name: str) -> str:
    """Give what stands on a token: the first letter, with the number or the next letter after it."""
    first, *rest = name.split() or [""]
    if rest and rest[-1].isdecimal():
        return first[:1].upper() + rest[-1][-2:]
    return (first[:1] + rest[-1][:1]).upper() if rest else first[:2].capitalize()


@cache
def _optional(game: str, part: str) -> Template:
    """Give a template that a game may leave out, or an empty one."""
    name = f"{game}/{part}.html"
    return _templates.get_template(name) if has_template(name) else _templates.from_string("")


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Give a plain dict. Jinja's own ChainMap is walked key by key at each import in a template."""
        return {**self.globals, **(d or {})}


_templates = _Environment(
    loader=ChoiceLoader(
        [
            PackageLoader("slagbord.web"),
            PrefixLoader(
                {
                    part: PackageLoader(f"slagbord.web.{part}")
                    for part in (*GAME_IDS, "editor", "lab", "reference")
                }
            ),
        ]
    ),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=lambda value: say(value) if isinstance(value, Message) else value,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    cache_size=-1,  # A plain dict, which is looked in at each import and include.
)
_templates.globals.update(_=_translated, language=language.get, options_of=_options_of, kept=_kept)
_templates.globals.update(optional=_optional, same=Same, languages=LANGUAGES, scale_for=scale_for)
_templates.globals.update(most_picture_bytes=MAX_PICTURE_MEGABYTES * 10**6, too_heavy=too_heavy().message)
_templates.globals.update(adventure_megabytes=MAX_MEGABYTES)
_templates.filters.update(
    alphabetical=partial(sorted, key=name_order),
    by_name=by_name,
    chart=chart,
    distance_from=distance_from,
    nearest_first=nearest_first,
    initials=_initials,
    in_brief=in_brief,
    percent=percent,
    signed=signed,
    say=say,
)


def html(template: str, /, **context: object) -> str:
    return _templates.get_template(template).render(context)


@cache
def has_template(name: str) -> bool:
    return name in _templates.list_templates()


def render(template: str, status: int = 200, /, **context: object) -> HTMLResponse:
    return HTMLResponse(html(template, **context), status)
