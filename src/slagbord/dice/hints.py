"""What to tell someone whose text is not dice notation: what it seems to be, and what to write."""

import re
from typing import NamedTuple

from slagbord.errors import quoted
from slagbord.messages import Message, msg

_NEVER = "(?!)"


class _NotBuilt(NamedTuple):
    """Notation that other dice rollers have."""

    pattern: str
    what: Message
    instead: Message


_JOIN = msg("Join numbers and dice with + - * or /, as in 2d6+1.")
_LEAVE_OUT = msg("Leave it out.")
_NOT_BUILT = (
    _NotBuilt(r"[0-9]* *[dt] *f(?![a-z])", msg("a roll of Fudge dice"), msg("4d3-8 has the odds of 4dF.")),
    _NotBuilt(
        r"[0-9]* *[dt] *[{\[]", msg("a die with its own faces"), msg("Dice are numbered from 1, as in d6.")
    ),
    _NotBuilt(r"[0-9]* *[dt] *\(", msg("a computed number of sides"), msg("Write the number, as in d6.")),
    _NotBuilt(
        r"(round|floor|ceil|trunc) *\(",
        msg("a rounding function"),
        msg("Division rounds down, and (1d6+1)/2 rounds a half up."),
    ),
    _NotBuilt(
        r"(min|max) *\(|\{",
        msg("a choice among several rolls"),
        msg("kh and kl choose among dice of one kind, as in 2d20kh1."),
    ),
    _NotBuilt(r"[a-z]{3,} *\(", msg("a function"), _JOIN),
    _NotBuilt(r"!!", msg("a compounding explosion"), msg("One ! gives the same sum if all dice are kept.")),
    _NotBuilt(r"!p", msg("a penetrating explosion"), msg("A plain ! adds each new die in full.")),
    _NotBuilt(r"!=|<>|≠", msg("the comparison “not equal”"), msg("Use =, or write !5 to explode on a 5.")),
    _NotBuilt(
        r"(?<![a-z])[cd]?f *[<=>≤≥]* *[0-9]",
        msg("a count of failures"),
        msg("Only successes are counted, as in 10d10cs>=6."),
    ),
    _NotBuilt(r"(?<=[0-9!])s[ad]?(?![a-z])", msg("a sorting of the dice"), _LEAVE_OUT),
    _NotBuilt(r"(?<=[0-9!])uo?(?![a-z])", msg("a reroll of equal dice"), _LEAVE_OUT),
    _NotBuilt(r"(?<=[0-9!])mt?(?![a-z])", msg("a search for equal dice"), _LEAVE_OUT),
    _NotBuilt(r"\^|\*\*", msg("a power"), _JOIN),
    _NotBuilt(r"% *[0-9(]", msg("a remainder"), _JOIN),
    _NotBuilt(r"^ *[0-9]+ *#|;", msg("a series of rolls"), msg("Make one roll at a time.")),
    _NotBuilt(r"[@$][a-z{]", msg("a value from a sheet"), msg("Write the number in its place.")),
    _NotBuilt(
        r"(?<![a-z])(adv|dis)",
        msg("a word for advantage or disadvantage"),
        msg("kh and kl choose among dice of one kind, as in 2d20kh1."),
    ),
)


def complaint(text: str, plain: str, place: int) -> Message:
    """Say why reading stopped at `place`. `plain` is the text with its spaces and dashes made ordinary."""
    if not text.strip():
        return msg("The expression is empty. Write dice such as 2d6+1.")
    if place < len(text):
        start, found = _not_built(plain.lower(), place)
        if found:
            return msg(
                "“{rest}” at character {place} seems to be {what}, which is not built. {fix}",
                rest=quoted(text[start:]),
                place=start + 1,
                what=found.what,
                fix=found.instead,
            )
        return msg(
            "“{rest}” at character {place} is not dice notation. {fix}",
            rest=quoted(text[place:]),
            place=place + 1,
            fix=_fix(plain[:place], plain[place:].lower()),
        )
    if plain.rstrip()[-1] in "+-*/(<=>≤≥":
        return msg("“{text}” ends too early. Add a number or a die at the end.", text=quoted(text))
    return msg("“{text}” has a bracket that is never closed. Add “)”.", text=quoted(text))


def _not_built(plain: str, place: int) -> tuple[int, _NotBuilt | None]:
    """Find known notation that covers the place where reading stopped, and where it starts."""
    for each in _NOT_BUILT:
        for found in re.finditer(each.pattern, plain):
            if found.start() <= place < found.end():
                return found.start(), each
    return place, None


def _fix(before: str, rest: str) -> Message:
    after_die = re.search(r"[dt] *[0-9%][^-+*/()]*$", before, re.IGNORECASE)
    hints = [
        (
            "[-+*/<=>≤≥]" if re.search("[-+*/<=>≤≥(] *$|^ *$", before) else _NEVER,
            msg("Put a number or a die on each side of a sign. The comparisons are <, <=, =, >= and >."),
        ),
        (
            "[<=>≤≥]",
            msg("Put brackets round all comparisons but one, as in (10d10>=6) >= 3."),
        ),
        (
            "[kd][hl]|!|r[or]|min|max|cs"
            if re.search(r"(cs|[<=>≤≥]) *[0-9]+ *$", before.lower())
            else _NEVER,
            msg("Write the modifiers first and what is counted last, as in 10d10!cs>=8."),
        ),
        ("cs", msg("To count successes, name the faces after the dice, as in 10d10cs>=6.")),
        (
            "k(?![hl])",
            msg("A bare k differs between tools: write kh to keep the highest dice, or kl the lowest."),
        ),
        (
            "r(?![or])",
            msg("A bare r differs between tools: write ro to reroll once, or rr until no match."),
        ),
        ("x", msg("A bare x differs between tools: write ! to explode, or * to multiply.")),
        ("r[or]", msg("Rerolls follow the dice and name the faces, as in 2d6ro1, 2d6rr<3 or 2d6ro>5.")),
        (r"e *[<>]?=? *[0-9]|e$", msg("To explode, write !, as in 3d6! or 3d6!>=5.")),
        ("mi|ma", msg("Bounds follow the dice and take a number, as in 2d6min2 or 2d6max5.")),
        ("[kd][hl]|!", msg("Modifiers come straight after the dice, as in 4d6kh3 or 2d6!.")),
        (
            "d *[0-9]" if after_die else _NEVER,
            msg("To drop dice, write dl for the lowest or dh for the highest."),
        ),
        ("[dt](?! *[0-9%])", msg("A die needs its number of sides, as in d6 or d%.")),
        (r"[\[\]]", msg("A label stands in square brackets after a number or a die, as in 2d6[fire].")),
        (r"\)", msg("Check that each pair of brackets is whole and holds a whole expression.")),
        (r"[.,]", msg("Use whole numbers only.")),
    ]
    return next((hint for pattern, hint in hints if re.match(pattern, rest)), _JOIN)
