"""Changes to a sheet, each with the line that tells of it."""

from slagbord.core.actions.run import Run
from slagbord.messages import msg
from slagbord.vern.rules.impact import AttackOutcome
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import exhaustion
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.items import OwnedArmour, OwnedWeapon


def change_hp(run: Run, sheet: VernCharacter, change: int) -> None:
    before, after = sheet.hp, min(sheet.max_hp, max(0, sheet.hp + change))
    if after == before:
        return
    sheet.damage_taken = sheet.max_hp - after
    text = msg("{name}: HP {before} → {after}.", name=sheet.name, before=before, after=after)
    run.say("change", text, audience=sheet.audience)
    if not after:
        run.say("change", msg("{name} is out.", name=sheet.name), tone="bad")
    elif not before:
        run.say("change", msg("{name} is up again.", name=sheet.name), tone="good")


def change_courage(rules: VernRules, run: Run, sheet: VernCharacter, change: int) -> None:
    before, after = sheet.courage, min(sheet.max_courage, max(0, sheet.courage + change))
    if after == before:
        return
    sheet.courage = after
    text = msg("{name}: Pågangsmot {before} → {after}.", name=sheet.name, before=before, after=after)
    run.say("change", text, audience=sheet.audience)
    was, now = bool(exhaustion(rules, before)), bool(exhaustion(rules, after))
    if now and not was:
        run.say("change", msg("{name} is Utmattet.", name=sheet.name), tone="bad", audience=sheet.audience)
    elif was and not now:
        run.say("change", msg("{name} is no longer Utmattet.", name=sheet.name), audience=sheet.audience)


def wear_weapon(rules: VernRules, run: Run, sheet: VernCharacter, item: OwnedWeapon, points: int) -> None:
    """Negative points are a repair."""
    before, most = item.now(rules).durability, item.new(rules).durability
    if before is None or most is None or (after := min(most, max(0, before - points))) == before:
        return
    item.wear = most - after
    name = item.new(rules).name
    text = msg(
        "{name}: Holdbarhet of {item} {before} → {after}.",
        name=sheet.name,
        item=name,
        before=before,
        after=after,
    )
    run.say("change", text, audience=sheet.audience)
    if not after:
        run.say("change", msg("{item} breaks.", item=name), tone="bad", audience=sheet.audience)


def wear_armour(rules: VernRules, run: Run, sheet: VernCharacter, armour: OwnedArmour, points: int) -> None:
    """Negative points are a repair."""
    before, most = armour.now(rules).vern, armour.values(rules)["max_vern"]
    if (after := min(most, max(0, before - points))) != before:
        armour.wear = most - after
        text = msg("{name}: Vern {before} → {after}.", name=sheet.name, before=before, after=after)
        run.say("change", text, audience=sheet.audience)


def suffer(
    rules: VernRules, run: Run, sheet: VernCharacter, shield: OwnedWeapon | None, outcome: AttackOutcome
) -> None:
    change_hp(run, sheet, -outcome.damage)
    if sheet.armour:
        wear_armour(rules, run, sheet, sheet.armour, outcome.armour_wear)
    if shield:
        wear_weapon(rules, run, sheet, shield, outcome.shield_wear)
    if outcome.shaken and sheet.kind != "monster":
        sheet.shaken = True
        run.say(
            "change",
            msg("{name} is shaken: the next test has Ulempe.", name=sheet.name),
            audience=sheet.audience,
        )
