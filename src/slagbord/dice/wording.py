"""The result of a roll in words that the command line, the roller and a campaign share."""

from typing import Any

from slagbord.dice.expression import Expression, counts_successes
from slagbord.dice.rolled import Rolled
from slagbord.messages import Message, counted, msg, verbatim, with_minus


def headline(expression: Expression, rolled: Rolled) -> Message:
    """Word the result, with the expression that gave it."""
    if rolled.compared:
        return msg(
            "{expression}: {verdict} ({left} against {right})",
            expression=expression.text,
            verdict=msg("Success") if rolled.total else msg("Failure"),
            left=with_minus(rolled.compared[0]),
            right=with_minus(rolled.compared[1]),
        )
    if counts_successes(expression):
        return counted(
            "{expression}: {count} success",
            "{expression}: {count} successes",
            rolled.total,
            expression=expression.text,
        )
    return verbatim(f"{expression.text} = {rolled.total}")


def total_name(expression: Expression) -> Message:
    """Name what the total of an expression is."""
    return msg("Successes") if counts_successes(expression) else msg("Total")


def roll_keys(expression: Expression, rolled: Rolled) -> dict[str, Any]:
    """Return the JSON keys of a roll, apart from its dice."""
    compared = {"success": bool(rolled.total), "compared": list(rolled.compared)} if rolled.compared else {}
    return {"expression": expression.text, "total": rolled.total, **compared}
