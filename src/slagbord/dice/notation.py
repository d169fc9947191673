"""Text to tree. Only `parse` imports this module, because lark is slow to load."""

import re
from itertools import accumulate
from operator import sub

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from slagbord.dice.limits import MAX_DICE_WITH_EXTRA, MAX_LENGTH, MAX_NESTING, MAX_SIDES, MAX_VALUE
from slagbord.dice.modifiers import Clamp, Explode, Modifier, Reroll, Select
from slagbord.dice.tree import OPERATIONS, Arithmetic, Node, Number, Pool
from slagbord.errors import InputError, LimitError, quoted
from slagbord.messages import Message, msg

_GRAMMAR = r"""
?start: product (ADD product)*
?product: term (MULTIPLY term)*
term: ADD* (count | pool) LABEL*
pool: count? DIE MODIFIER*
!count: NUMBER | "(" start ")"

ADD: /[-+]/
MULTIPLY: /[*\/]/
NUMBER: /[0-9]+/
LABEL: /\[[^\[\]]*\]/
DIE: /[dDtT] *([0-9]+|%)/
MODIFIER: /!|[kKdD][hHlL] *[0-9]*|[rR][oOrR] *[<>]? *[0-9]+|[mM]([iI][nN]|[aA][xX]) *[0-9]+/
%ignore " "
"""

_LABEL = re.compile(r"\[[^\[\]]*\]")
_DASH = re.compile(r"[\u2212\u2010-\u2015\ufe58\ufe63\uff0d]")
_MODIFIER = re.compile(r"([a-z!]+)([<>]?)([0-9]*)")
_PARSER = Lark(_GRAMMAR, parser="lalr", lexer="basic", propagate_positions=True)


def read(text: str) -> Node:
    if len(text) > MAX_LENGTH:
        raise LimitError(
            msg("An expression can have at most {limit} characters. Shorten it.", limit=MAX_LENGTH)
        )
    # Each character is swapped for one, so that positions still point into the text as typed.
    plain = _DASH.sub("-", re.sub(r"\s", " ", text)).replace("×", "*")
    nesting = accumulate((sign == "(") - (sign == ")") for sign in _LABEL.sub("", plain))
    if max(nesting, default=0) > MAX_NESTING:
        raise LimitError(msg("Brackets can be nested at most {limit} deep. Use fewer.", limit=MAX_NESTING))
    try:
        parsed = _PARSER.parse(plain)
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise InputError(_complaint(text, plain, len(text) if ended else error.pos_in_stream or 0)) from None
    return _build(parsed, text)


def _build(part: Tree[Token], text: str) -> Node:
    inner = [_build(child, text) for child in part.children if isinstance(child, Tree)]
    tokens = [child for child in part.children if isinstance(child, Token)]
    match part.data:
        case "count":
            return inner[0] if inner else Number(int(tokens[0]))
        case "pool":
            notation = text[part.meta.start_pos : part.meta.end_pos].strip()
            return _pool(notation, inner[0] if inner else Number(1), *tokens)
        case "term":
            for token in tokens:
                if token.type == "LABEL":
                    for pool in inner[0].pools():
                        pool.name(text[token.start_pos : token.end_pos][1:-1].strip())
            negated = sum(token == "-" for token in tokens) % 2
            return Arithmetic(Number(0), [(sub, inner[0])]) if negated else inner[0]
    return Arithmetic(
        inner[0], [(OPERATIONS[sign], node) for sign, node in zip(tokens, inner[1:], strict=True)]
    )


def _pool(notation: str, count: Node, die: str, *words: str) -> Pool:
    sides, dice = 100 if die.endswith("%") else int(die[1:]), quoted(notation)
    if sides == 0:
        raise InputError(msg("The die in {dice} has no sides. Give it at least one.", dice=dice))
    if sides > MAX_SIDES:
        raise LimitError(msg("A die can have at most {limit} sides. Use a smaller die.", limit=MAX_SIDES))
    if words.count("!") > 1:
        raise InputError(
            msg("{dice} has more than one “!”. Write one: the added dice explode too.", dice=dice)
        )
    modifiers = tuple(_modifier(word) for word in words)
    if any(_never_ends(modifier, sides) for modifier in modifiers):
        raise LimitError(
            msg(
                "Every face in {dice} calls for a new die, so it would pass the limit of {limit} dice"
                " in one roll. Leave a face that stands.",
                dice=dice,
                limit=MAX_DICE_WITH_EXTRA,
            )
        )
    return Pool(notation, count, sides, modifiers)


def _modifier(word: str) -> Modifier:
    name, comparison, digits = _MODIFIER.findall(word.replace(" ", "").lower())[0]
    number = Number(int(digits or 1)).reach(0).high
    if name == "!":
        return Explode()
    if name in ("min", "max"):
        return Clamp(name == "min", number)
    if name in ("ro", "rr"):
        matches = {"<": range(number), "": range(number, number + 1), ">": range(number + 1, MAX_VALUE + 1)}
        return Reroll(name == "ro", matches[comparison])
    return Select(name[0] == "k", name[1] == "h", number)


def _never_ends(modifier: Modifier, sides: int) -> bool:
    if isinstance(modifier, Reroll):
        return not modifier.once and 1 in modifier.matches and sides in modifier.matches
    return isinstance(modifier, Explode) and sides == 1


def _complaint(text: str, plain: str, place: int) -> Message:
    if not text.strip():
        return msg("The expression is empty. Write dice such as 2d6+1.")
    if place < len(text):
        return msg(
            "“{rest}” at character {place} is not dice notation. {fix}",
            rest=quoted(text[place:]),
            place=place + 1,
            fix=_fix(plain[:place], plain[place:].lower()),
        )
    if plain.rstrip()[-1] in "+-*/(":
        return msg("“{text}” ends too early. Add a number or a die at the end.", text=quoted(text))
    return msg("“{text}” has a bracket that is never closed. Add “)”.", text=quoted(text))


def _fix(before: str, rest: str) -> Message:
    after_die = re.search(r"[dt] *[0-9%][^-+*/()]*$", before, re.IGNORECASE)
    hints = [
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
        ("min|max", msg("Bounds follow the dice and take a number, as in 2d6min2 or 2d6max5.")),
        ("[kd][hl]|!", msg("Modifiers come straight after the dice, as in 4d6kh3 or 2d6!.")),
        (
            "d *[0-9]" if after_die else "(?!)",
            msg("To drop dice, write dl for the lowest or dh for the highest."),
        ),
        ("[dt](?! *[0-9%])", msg("A die needs its number of sides, as in d6 or d%.")),
        (r"[\[\]]", msg("A label stands in square brackets after a number or a die, as in 2d6[fire].")),
        (r"\)", msg("Check that each pair of brackets is whole and holds a whole expression.")),
        (r"[.,]", msg("Use whole numbers only.")),
    ]
    general = msg("Join numbers and dice with + - * or /, as in 2d6+1.")
    return next((hint for pattern, hint in hints if re.match(pattern, rest)), general)
