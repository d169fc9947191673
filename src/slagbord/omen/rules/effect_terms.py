"""Turns the effects on both sides of a roll into its labelled numbers and remarks."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from slagbord.core.actions.report import Modifier
from slagbord.core.effects.matching import Active, Bearer, Circumstances, applied
from slagbord.core.effects.model import DAMAGE, HIT, EffectSource
from slagbord.messages import Message, msg, signed
from slagbord.omen.rules.roll import Terms


class Share(NamedTuple):
    """What one source adds up to."""

    label: Message
    secret: bool
    theirs: bool
    """It is carried by the one whom the roll is against."""
    bonus: int
    advantage: int


class Meeting(NamedTuple):
    """One who does something, and the one to whom it is done."""

    doer: Bearer
    receiver: Bearer
    circumstances: Circumstances
    reverse: bool = False
    """The doer is the one whom the roll is against, as in a Motvärn."""

    def effects(self, *subjects: str) -> Iterator[tuple[Active, bool]]:
        """List what applies, and whether the one whom the roll is against carries it."""
        for each in applied(self.doer, subjects, self.circumstances, self.receiver):
            yield each, self.reverse
        for each in applied(self.receiver, subjects, self.circumstances, self.doer, against=True):
            yield each, not self.reverse

    def shares(self, *subjects: str) -> list[Share]:
        if not (self.doer.effects or self.receiver.effects):
            return []
        sums: dict[tuple[Message, bool, bool], tuple[int, int]] = {}
        for (label, effect, secret), theirs in self.effects(*subjects):
            bonus, advantage = sums.get((label, secret, theirs), (0, 0))
            sums[label, secret, theirs] = (
                bonus + effect.bonus,
                advantage + effect.advantage - effect.disadvantage,
            )
        return [Share(*source, *numbers) for source, numbers in sums.items()]

    def damage(self, terms: Terms) -> tuple[int, int]:
        """Give the Skadebonus and the Fördel that effects put on the damage dice, and note their sources."""
        shares = self.shares(DAMAGE)
        for share in shares:
            for remark in _damage_remarks(share):
                note = msg("Motvärn: {remark}", remark=remark) if self.reverse else remark
                remark_on(terms, note, share.secret, share.theirs or self.reverse)
        return sum(each.bonus for each in shares), sum(each.advantage for each in shares)

    def given_on_hit(self) -> list[Active]:
        return [each for each, _ in self.effects(HIT)]


def with_talent(bearer: Bearer, talent: EffectSource, has: bool | None) -> Bearer:
    """Give or take a talent, as a keyword says. None leaves the bearer as it is."""
    if has is None:
        return bearer
    without = bearer._replace(effects=tuple(each for each in bearer.effects if each.label != talent.title))
    return without.carrying([talent]) if has else without


def without_bonuses(bearer: Bearer) -> Bearer:
    """Take away the bonuses on its own checks, for a keyword that stands in their place."""
    effects = (
        each
        if each.effect.on == DAMAGE or each.effect.against
        else each._replace(effect=each.effect.model_copy(update={"bonus": 0}))
        for each in bearer.effects
    )
    return bearer._replace(effects=tuple(effects))


def add_to_check(terms: Terms, shares: Iterable[Share]) -> tuple[int, int]:
    """Put bonuses in the Värde, and the opponent's in the Motstånd. Gives the Fördel for and against."""
    ours = theirs = 0
    for share in shares:
        if share.bonus:
            modifier = Modifier(share.label, -share.bonus if share.theirs else share.bonus)
            (terms.resistance if share.theirs else terms.value).append(modifier)
            if share.secret:
                terms.secret.append(modifier)
        if share.advantage:
            ours, theirs = ours + max(0, share.advantage), theirs + max(0, -share.advantage)
            note = msg("{source}: Fördel {change}.", source=share.label, change=signed(share.advantage))
            remark_on(terms, note, share.secret, share.theirs)
    return ours, theirs


def remark_on(terms: Terms, note: Message, secret: bool, theirs: bool) -> None:
    (terms.secret_notes if secret else terms.target_notes if theirs else terms.notes).append(note)


def _damage_remarks(share: Share) -> Iterator[Message]:
    if share.bonus:
        yield msg("{source}: Skadebonus {bonus}.", source=share.label, bonus=signed(share.bonus))
    if share.advantage:
        yield msg(
            "{source}: Fördel {change} on the damage dice.",
            source=share.label,
            change=signed(share.advantage),
        )
