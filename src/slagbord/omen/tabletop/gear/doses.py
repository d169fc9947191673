"""Takes a dose of an extract."""

from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.state.clock import DAY, HOUR, duration
from slagbord.core.state.commands import Actor
from slagbord.core.state.documents import Name
from slagbord.core.state.unknowns import Unknowns
from slagbord.dice.source import Dice, Purpose
from slagbord.errors import RuleError
from slagbord.messages import Message, msg, signed, verbatim
from slagbord.omen.narration.health import DoseTaken
from slagbord.omen.rules.damage import DamageDice
from slagbord.omen.rules.gear_tables import Amount, ExtraEffect
from slagbord.omen.rules.tables import OmenRules, OmenTables
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.sheet.items import ExtractStock
from slagbord.omen.sheet.stock import ingredients_of, restock, with_amount
from slagbord.omen.sheet.timers import ActiveDose
from slagbord.omen.tabletop.command import OmenCommand, pay_for_handling
from slagbord.omen.tabletop.procedures.clock import start_dose, sweep_doses

_POISON = Purpose("poison", msg("The poison's dice"), hidden=True)


def _extras(tables: OmenTables, stock: ExtractStock) -> list[ExtraEffect]:
    known = (tables.extra_effects[name] for name in stock.effects if name in tables.extra_effects)
    return [extra for extra in known if extra.extract in (None, stock.extract)]


def _top_rate(tables: OmenTables, stock: ExtractStock) -> int:
    own = tables.extracts[stock.extract].doses[stock.quality].per_hour
    return max(*own, 1, *(rate for extra in _extras(tables, stock) for rate in extra.per_hour))


def require_rate(tables: OmenTables, stock: ExtractStock) -> None:
    if stock.per_hour > (most := _top_rate(tables, stock)):
        raise RuleError(msg("That extract works at most {most} an hour. Choose less.", most=most), "per_hour")


def _rolled(dice: Dice, amount: Amount | None, key: str, label: Message) -> int:
    if amount is None:
        return 0
    purpose = Purpose(key, label, private=True)
    return amount.plus + (dice.total(amount.count, amount.sides, purpose) if amount.count else 0)


def activated(rules: OmenRules, dice: Dice, stock: ExtractStock) -> ActiveDose:
    """Roll what one dose will do. A rate above what its quality allows is lowered to that."""
    tables = rules.tables
    printed, extras = tables.extracts[stock.extract].doses[stock.quality], _extras(tables, stock)
    dose = ActiveDose(
        extract=stock.extract,
        effects=stock.effects,
        starts_in=round(stock.delay_hours * HOUR),
        fervour=_rolled(dice, printed.fervour, "fervour", msg("Kampglöd")),
        damage_at_start=_rolled(dice, printed.damage, "drug-damage", msg("Skada from the drug")),
        sense=_rolled(dice, printed.sense, "drug-sense", msg("Bonus to Förnimma")),
        physical=printed.physical + sum(extra.physical for extra in extras),
        gives=(tables.conditions[printed.gives].name or printed.gives) if printed.gives else None,
        healing_cap=printed.healing_cap,
        left=printed.heals,
        rate=min(stock.per_hour, _top_rate(tables, stock)),
        harms=printed.poison_dice > 0,
    )
    poison_dice = printed.poison_dice
    for extra in extras:
        if extra.fervour:
            dose.fervour = extra.fervour + (dose.fervour if rules.ruling("madness-drug") == "adds" else 0)
        if extra.poison_healing_factor:
            dose.left, dose.only_poison = dose.left * extra.poison_healing_factor, True
        if extra.tires:
            dose.tires, dose.every, dose.next_in = True, min(dose.every, 1), 1
        if extra.instant_divisor:
            poison_dice, dose.every = poison_dice // extra.instant_divisor, 0
    if dose.harms:
        dose.left = DamageDice.under(rules, printed.poison_bonus).strain(dice, poison_dice, _POISON)
    elif printed.healing_cap:
        dose.lasts = DAY
    elif stock.hours is None:
        dose.lasts = None
    else:
        change = sum(extra.duration_change_hours for extra in extras) * (1 if stock.longer else -1)
        dose.lasts = max(0, round((stock.hours + change) * HOUR))
    return dose


def dose_effects(dose: ActiveDose) -> tuple[Message, ...]:
    every = duration(dose.every)
    pace = msg("{rate} every {time}", rate=dose.rate, time=every) if dose.every else msg("all at once")
    what = msg("Utmattning") if dose.tires else msg("Skada from Gift") if dose.only_poison else msg("Skada")
    deals = msg("deals {left} {what}, {pace}", left=dose.left, what=what, pace=pace)
    heals = msg("heals {left} {what}, {pace}", left=dose.left, what=what, pace=pace)
    parts = (
        (dose.starts_in, msg("begins in {time}", time=duration(dose.starts_in))),
        (dose.left, deals if dose.harms else heals),
        (dose.fervour, msg("Kampglöd {bonus}", bonus=signed(dose.fervour))),
        (dose.gives, verbatim(dose.gives or "")),
        (dose.sense, msg("Förnimma and Kraft {bonus}", bonus=signed(dose.sense))),
        (dose.physical, msg("physical checks {bonus}", bonus=signed(dose.physical))),
        (dose.healing_cap, msg("Läkningstak {bonus}", bonus=signed(dose.healing_cap))),
        (dose.lasts, msg("lasts {time}", time=duration(dose.lasts or 0))),
        (dose.lasts is None, msg("lasts until it is ended")),
    )
    return tuple(text for applies, text in parts if applies)


class TakeDose(OmenCommand):
    """Takes a dose, or gives it. With an override it need not be in the stock, as for a trap's poison."""

    id = "dose"
    title = msg("Take or give a dose")
    player_fields = frozenset({"extract", "quality", "effect", "target", "stock"})
    actor: Actor
    extract: Annotated[str, Ask(msg("Extract"), table="extracts")]
    quality: Annotated[str | None, Ask(msg("Quality"), table="qualities")] = None
    effect: Annotated[
        tuple[str, ...], Ask(msg("Extra effect"), table="extra_effects"), Field(max_length=20)
    ] = ()
    target: Annotated[str | None, Ask(msg("Who gets it, if another"), character=True)] = None
    hours: Annotated[float | None, Ask(msg("Verkningstid in hours"), rare=True), Field(gt=0, le=1000)] = None
    stock: Annotated[Name | None, Ask(msg("The id of its row in the stock"), offered=False)] = None

    def unknowns(self, world: OmenWorld) -> Unknowns:
        """Ask the game master before a player doses an NPC, or poisons anyone else."""
        found, extract = Unknowns(), world.rules.tables.extracts[self.extract]
        actor, taker = world.characters[self.actor], world.characters[self.target or self.actor]
        harms = any(dose.poison_dice for dose in extract.doses.values())
        if taker is not actor and (harms or not taker.is_pc):
            found.consent(
                msg(
                    "{name} wants to give {what} to {other}.",
                    name=actor.name,
                    what=extract.title,
                    other=taker.name,
                )
            )
        return found

    def act(self, world: OmenWorld, run: Run) -> None:
        rules, tables = world.rules, world.rules.tables
        actor, taker = world.characters[self.actor], world.characters[self.target or self.actor]
        self.require_standing(world, actor)
        stock = self._one_dose((world.at_start or world).characters.get(self.actor, actor))
        row = next((each for each in actor.extracts if each.id == stock.id and each.doses), None)
        self.require(
            row, msg("{name} has no such dose. Choose one on the sheet.", name=actor.name), "extract"
        )
        pay_for_handling(self, world, run, actor)
        restock(actor.extracts, [with_amount(row, 1)] if row else [], -1)
        stock.hours = self.hours or stock.hours
        dose = activated(rules, run.dice, stock)
        run.emit(
            DoseTaken(
                giver=actor.name,
                name=taker.name,
                dose=stock.described(tables),
                extract=tables.extracts[self.extract].title,
                effects=dose_effects(dose),
                harms=dose.harms,
                taste_penalty=sum(extra.taste_penalty for extra in _extras(tables, stock)),
            )
        )
        taker.doses.append(dose)
        if not dose.starts_in:
            start_dose(rules, taker, dose)
        sweep_doses(taker)

    def _one_dose(self, owner: OmenCharacter) -> ExtractStock:
        """Copy one dose from the row that fits best, or make one up if none does."""
        for row in ingredients_of(owner, self.extract):
            named = self.stock in (None, row.id) and self.quality in (None, row.quality)
            if row.doses and named and set(self.effect) <= set(row.effects):
                return with_amount(row, 1)
        effects = sorted(set(self.effect))
        return ExtractStock(extract=self.extract, quality=self.quality or "normal", effects=effects)
