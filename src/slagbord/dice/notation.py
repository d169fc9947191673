"""Text to tree. Only `parse` imports this module, because lark is slow to load."""

import re
from itertools import accumulate
from operator import sub

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from slagbord.dice.hints import complaint
from slagbord.dice.limits import (
    DEFAULT_DEPTH,
    MAX_DICE_WITH_EXTRA,
    MAX_LENGTH,
    MAX_NESTING,
    MAX_SIDES,
    MAX_VALUE,
)
from slagbord.dice.modifiers import Clamp, Explode, Modifier, Reroll, Select
from slagbord.dice.stages import most_kept
from slagbord.dice.tree import OPERATIONS, Arithmetic, Comparison, Node, Number, Pool
from slagbord.errors import InputError, LimitError, quoted
from slagbord.messages import Message, msg

_GRAMMAR = r"""
?start: sum (COMPARE sum)?
?sum: product (ADD product)*
?product: term (MULTIPLY term)*
term: ADD* (count | pool) LABEL*
pool: count? DIE (MODIFIER | EXPLODE)* SUCCESSES?
!count: NUMBER | "(" start ")"

COMPARE: /[<>]=?|==?|[≤≥]/
ADD: /[-+]/
MULTIPLY: /[*\/]/
NUMBER: /[0-9]+/
LABEL: /\[[^\[\]]*\]/
DIE: /[dDtT] *([0-9]+|%)/
MODIFIER: /[kKdD][hHlL] *[0-9]*|[mM]([iI][nN]|[aA][xX]) *[0-9]+/ | /[rR][oOrR]/ _FACES
EXPLODE: /!(?![!=])((([<>]=?|[≤≥]) *)?[0-9]+)?/
SUCCESSES: /[cC][sS]/ _FACES
_FACES: / */ COMPARE? / *[0-9]+/
%ignore " "
"""

_SIGNS = {"≤": "<=", "≥": ">=", "==": "="}
_LABEL = re.compile(r"\[[^\[\]]*\]")
_DASH = re.compile(r"[\u2212\u2010-\u2015\ufe58\ufe63\uff0d]")
_MODIFIER = re.compile(r"([a-z!]+)([<=>≤≥]*)([0-9]*)")
_PARSER = Lark(_GRAMMAR, parser="lalr", lexer="basic", propagate_positions=True)


def read(text: str) -> tuple[Node, tuple[Message, ...]]:
    """Read an expression into its tree, with notes on how it was read."""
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
        raise InputError(complaint(text, plain, len(text) if ended else error.pos_in_stream or 0)) from None
    builder = _Builder(text)
    return builder.build(parsed), tuple(builder.notes)


class _Builder:
    """Builds the nodes of one text, and gathers notes on how it was read."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.notes: list[Message] = []

    def build(self, part: Tree[Token]) -> Node:
        trees = [child for child in part.children if isinstance(child, Tree)]
        tokens = [child for child in part.children if isinstance(child, Token)]
        inner = [self.build(tree) for tree in trees]
        match part.data:
            case "count":
                return inner[0] if inner else Number(int(tokens[0]))
            case "pool":
                return self._pool(self._typed(part), inner[0] if inner else Number(1), *tokens)
            case "term":
                self._label(inner[0], part)
                negated = sum(token == "-" for token in tokens) % 2
                return Arithmetic(Number(0), [(sub, inner[0])]) if negated else inner[0]
            case "start":
                return self._comparison(trees, inner, tokens[0])
        return Arithmetic(
            inner[0], [(OPERATIONS[sign], node) for sign, node in zip(tokens, inner[1:], strict=True)]
        )

    def _typed(self, part: Tree[Token]) -> str:
        return self._text[part.meta.start_pos : part.meta.end_pos].strip()

    def _label(self, node: Node, term: Tree[Token]) -> None:
        for token in term.children:
            if isinstance(token, Token) and token.type == "LABEL":
                for pool in node.pools():
                    pool.name(self._text[token.start_pos : token.end_pos][1:-1].strip())

    def _comparison(self, trees: list[Tree[Token]], nodes: list[Node], written: Token) -> Node:
        """Read a sign between two sides as a comparison or, as in `10d10>=6`, as a count of successes."""
        (left, right), sign = nodes, _SIGNS.get(written, str(written))
        comparison = Comparison(left, sign, right)
        number = re.match("[0-9]+(?![0-9]| *[dDtT])", self._typed(trees[1]))
        if not (number and _ends_in_dice(trees[0])):
            return comparison
        pool, target = left.pools()[-1], f"{sign}{int(number[0])}"
        wanted = _matching(sign, int(number[0]))
        several = most_kept(max(0, pool.count.reach(0).high), pool.stages, 0) > 1
        if pool.wanted is not None or not several or not _divides(wanted, 1, pool.sides):
            return comparison
        if pool is left and isinstance(right, Number):
            spaced = self._text[(written.start_pos or 0) - 1].isspace()
            totals = pool.reach(DEFAULT_DEPTH)
            if not (spaced and _divides(wanted, totals.low, totals.high)):
                counting = Pool(pool.notation + target, pool.count, pool.sides, pool.modifiers, wanted)
                counting.name(pool.label)
                self._label(counting, trees[1])
                self._note(
                    msg(
                        "{dice} is read as a count of successes. To compare the total, write {other}.",
                        dice=quoted(counting.notation),
                        other=f"({quoted(pool.notation)}){target}",
                    )
                )
                self._note_strict("", sign, int(number[0]))
                return counting
        self._note(
            msg(
                "The total is compared. To count successes, write {other}.",
                other=f"{quoted(pool.notation)}cs{target}",
            )
        )
        return comparison

    def _pool(self, notation: str, count: Node, die: Token, *words: Token) -> Pool:
        sides, dice = 100 if die.endswith("%") else int(die[1:]), quoted(notation)
        if sides == 0:
            raise InputError(msg("The die in {dice} has no sides. Give it at least one.", dice=dice))
        if sides > MAX_SIDES:
            raise LimitError(msg("A die can have at most {limit} sides. Use a smaller die.", limit=MAX_SIDES))
        modifiers: list[Modifier] = []
        wanted = None
        for word in words:
            name, sign, digits = _MODIFIER.findall(word.replace(" ", "").lower())[0]
            sign = _SIGNS.get(sign, sign)
            number = Number(int(digits or (sides if name == "!" else 1))).reach(0).high
            self._note_strict(name, sign, number)
            if name == "cs":
                wanted = _matching(sign, number)
            else:
                modifiers.append(_modifier(name, sign, number))
        _check_modifiers(modifiers, sides, dice)
        if sum(isinstance(modifier, Select) for modifier in modifiers) > 1:
            self._note(
                msg(
                    "{dice} is read from left to right: each keep or drop acts on the dice that are left.",
                    dice=dice,
                )
            )
        return Pool(notation, count, sides, tuple(modifiers), wanted)

    def _note_strict(self, name: str, sign: str, number: int) -> None:
        """Note that `<` or `>` leaves its number out, which it does not in every dice roller."""
        parts: dict[str, str | int] = {
            "written": f"{name}{sign}{number}",
            "number": number,
            "other": f"{name}{sign}={number}",
        }
        if sign == "<":
            self._note(
                msg("{written} is read as below {number}. To include {number}, write {other}.", **parts)
            )
        elif sign == ">":
            self._note(
                msg("{written} is read as above {number}. To include {number}, write {other}.", **parts)
            )

    def _note(self, note: Message) -> None:
        if note not in self.notes:
            self.notes.append(note)


def _ends_in_dice(part: Tree[Token]) -> bool:
    """Tell whether a side ends in a dice term that is not in brackets."""
    while part.data not in ("pool", "count"):
        part = [child for child in part.children if isinstance(child, Tree)][-1]
    return part.data == "pool"


def _matching(sign: str, number: int) -> range:
    low = {"<": 0, "<=": 0, ">": number + 1}.get(sign, number)
    high = {">": MAX_VALUE, ">=": MAX_VALUE, "<": number - 1}.get(sign, number)
    return range(low, high + 1)


def _divides(values: range, low: int, high: int) -> bool:
    """Tell whether some numbers from `low` to `high` are among the values, and some are not."""
    return max(low, values.start) < min(high + 1, values.stop) and not (low in values and high in values)


def _modifier(name: str, sign: str, number: int) -> Modifier:
    if name == "!":
        return Explode(_matching(sign, number))
    if name in ("min", "max"):
        return Clamp(name == "min", number)
    if name in ("ro", "rr"):
        return Reroll(name == "ro", _matching(sign, number))
    return Select(name[0] == "k", name[1] == "h", number)


def _check_modifiers(modifiers: list[Modifier], sides: int, dice: str) -> None:
    exploding = [modifier.matches for modifier in modifiers if isinstance(modifier, Explode)]
    if len(exploding) > 1:
        raise InputError(
            msg("{dice} has more than one “!”. Write one: the added dice explode too.", dice=dice)
        )
    repeating = [each.matches for each in modifiers if isinstance(each, Reroll) and not each.once]
    if any(1 in matches and sides in matches for matches in exploding + repeating):
        raise LimitError(
            msg(
                "Every face in {dice} calls for a new die, so it would pass the limit of {limit} dice"
                " in one roll. Leave a face that stands.",
                dice=dice,
                limit=MAX_DICE_WITH_EXTRA,
            )
        )
    if exploding and not _divides(exploding[0], 1, sides):
        raise InputError(
            msg(
                "No face in {dice} explodes. To compare the total, put a space after “!”, as in 3d6! >= 12.",
                dice=dice,
            )
        )
