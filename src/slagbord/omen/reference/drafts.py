"""The rules that the source has only among its notes. Each is off until its ruling turns it on."""

from dataclasses import replace

from slagbord.core.chapters import Article, GridRow, Point, grid, labelled, row_of
from slagbord.messages import msg, signed
from slagbord.omen.rules.tables import OmenRules


def entries(rules: OmenRules) -> list[Article]:
    tables, drafts = rules.tables, rules.tables.drafts

    def draft(ruling_id: str, *further: str) -> Article:
        title, used = tables.rulings[ruling_id].title, rules.option(ruling_id) == "on"
        return Article(ruling_id, title, status="draft", rulings=[ruling_id, *further], on_screen=used)

    sleep = msg(
        "After {awake} hours awake, each pass costs half the Hälsa until one has slept {night} hours. "
        "{nap} hours of sleep heal as much.",
        awake=drafts.waking_hours + (rules.option("sleep-start") == "seventeen"),
        night=drafts.night_hours,
        nap=drafts.pass_hours,
    )
    stiff = msg(
        "Sleeping in armour gives {times} × Rustningsvärde in Påfrestning for a day.",
        times=drafts.armour_stiffness,
    )
    nine = rules.option("heavy-donning") == "nine"
    donning = [
        row_of(tables.weights[weight], rounds - nine, status="interpreted")
        if weight == "heavy"
        else row_of(tables.weights[weight], rounds, status="draft")
        for weight, rounds in drafts.donning.items()
    ]
    noises = [row_of(noise, signed(noise.bonus)) for noise in tables.noises.values()]
    misfits = [
        GridRow((off, signed(penalty)), "draft") for off, penalty in enumerate(drafts.size_penalties) if off
    ]
    growth = msg("Each size adds {percent}% to weights.", percent=round(100 * drafts.size_step))
    ships = [row_of(ship, ship.km_per_8h, ship.knots) for ship in tables.ships.values()]
    prices = [
        row_of(row, f"{row.price}, {2 * row.price}, {4 * row.price} …" if row.doubles else row.price)
        for row in tables.point_prices.values()
    ]
    return [
        replace(
            draft("sleep", "sleep-pass", "sleep-start", "sleep-rounding"),
            points=[Point(sleep, "draft"), Point(stiff, "draft")],
            notes=["sleep-strain", "sleepless-npcs"],
            terms=["Sömnbrist"],
        ),
        replace(
            draft("donning", "heavy-donning"),
            points=[Point(msg("Help halves the time, rounding up."), "draft")],
            grids=[grid([msg("Armour"), msg("Rounds")], donning)],
            notes=["half-donned"],
        ),
        replace(draft("noise"), grids=[grid([msg("Noise"), msg("Bonus")], noises)], notes=["loud-lock"]),
        replace(
            draft("size", "size-growth"),
            points=[Point(growth, "draft")],
            grids=[grid([msg("Sizes between gear and user"), msg("Bonus")], misfits)],
            notes=["size-rounding"],
        ),
        replace(
            draft("point-prices"),
            points=[Point(msg("Omslag is a new roll. With Fummel, a character must roll a 1."), "draft")],
            grids=[grid([msg("Buy"), msg("Komplikationspoäng")], prices)],
            commands=["gm-points"],
            notes=["point-prices"],
        ),
        replace(
            draft("breeches"),
            points=[Point(labelled(msg("Trevnad"), signed(drafts.breeches_comfort)), "draft")],
            notes=["breeches"],
        ),
        replace(
            draft("sea-travel", "ship-speed"),
            points=[Point(labelled(msg("Most hours at a stretch"), drafts.sailing_hours), "draft")],
            grids=[grid([msg("Ship"), msg("Kilometres in 8 hours"), msg("Knots")], ships)],
            commands=["sail"],
        ),
    ]
