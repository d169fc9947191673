"""A study as HTML: a piece for a page, or a whole file that needs nothing else."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from slagbord.core.findings import Study
from slagbord.messages import Message
from slagbord.text.lab.cells import rows_left_out, shown_rows
from slagbord.text.language import language, on_a_page, say

_templates = Environment(
    loader=PackageLoader("slagbord.text.lab"),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=lambda value: say(value) if isinstance(value, Message) else value,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(
    _=lambda text: say(Message(text)),
    shown_rows=shown_rows,
    rows_left_out=rows_left_out,
    on_a_page=on_a_page.get,
)


def study_style() -> str:
    return files("slagbord.text.lab").joinpath("templates", "study.css").read_text(encoding="utf-8")


def pictures_of(study: Study) -> list[bytes]:
    from slagbord.text.lab.charts import picture

    return [picture(chart) for _, answer in study.parts for chart in answer.charts]


def study_html(study: Study, addresses: Iterable[str]) -> Markup:
    """Render a study as a piece of a page. `addresses` say where the page finds each chart's picture."""
    return Markup(
        _templates.get_template("study.html").render(study=study, next_address=iter(addresses).__next__)
    )


def report_html(study: Study, pictures: Sequence[bytes] | None = None) -> bytes:
    """Render a study as a whole HTML file.

    `pictures` are the charts in order, if they have been drawn already.
    """
    addresses = [
        "data:image/png;base64," + b64encode(png).decode("ascii")
        for png in (pictures_of(study) if pictures is None else pictures)
    ]
    page = _templates.get_template("report.html").render(
        title=study.title,
        language=language.get(),
        style=Markup(study_style()),
        body=study_html(study, addresses),
    )
    return page.encode("utf-8")
