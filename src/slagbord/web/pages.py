"""Templates. Whatever they print is escaped, and a Message is said in the reader's language."""

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from slagbord.messages import Argument, Message, signed
from slagbord.text.language import language, percent, say
from slagbord.web.charts import chart


def _translated(text: str, /, **args: Argument) -> str:
    return say(Message(text, tuple(args.items())))


_templates = Environment(
    loader=PackageLoader("slagbord.web"),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=lambda value: say(value) if isinstance(value, Message) else value,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals.update(_=_translated, language=language.get)
_templates.filters.update(chart=chart, percent=percent, signed=signed, say=say)


def render(template: str, status: int = 200, /, **context: object) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(template).render(context), status)
