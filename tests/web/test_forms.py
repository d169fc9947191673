from typing import Annotated

from starlette.datastructures import FormData

from slagbord.core.actions.inputs import Ask, Inputs
from slagbord.messages import msg
from slagbord.web.forms import blank_form, values_in
from slagbord.web.free_dice import FreeDice

COLOURS = {"red": msg("Red"), "blue": msg("Blue")}


class Sample(Inputs):
    count: Annotated[int, Ask(msg("Count"))] = 0
    limit: Annotated[int | None, Ask(msg("Limit"))] = None
    on: Annotated[bool, Ask(msg("On"))] = True
    off: Annotated[bool, Ask(msg("Off"))] = False
    colours: Annotated[tuple[str, ...], Ask(msg("Colours"), options=COLOURS)] = ("red",)


PROMPTS = Sample.prompts(FreeDice.default_rules())


def test_an_untouched_form_means_the_defaults():
    assert Sample(**values_in(blank_form(PROMPTS), PROMPTS)).model_dump() == Sample().model_dump()


def test_boxes_that_were_unticked_are_off():
    assert values_in(FormData(), PROMPTS) == {"on": False, "colours": ()}


def test_what_was_typed_is_passed_on():
    form = FormData(
        [
            ("count", " −2"),
            ("limit", "0"),
            ("on", "on"),
            ("off", "on"),
            ("colours", "red"),
            ("colours", "blue"),
        ]
    )
    assert Sample(**values_in(form, PROMPTS)) == Sample(count=-2, limit=0, off=True, colours=("red", "blue"))
