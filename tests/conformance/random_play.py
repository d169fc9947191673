"""Makes up commands for any game, from its action models and the words in the campaign."""

from slagbord.errors import SlagbordError

# The first two would let a command past the rules that these tests are about.
NEVER_SET = {"override", "hide", "sheets", "changes", "expected", "document"}
WORDS = ["2d6+1", "Ny sak", "1d6", "1"]


def words_in(value):
    if isinstance(value, dict):
        for key, item in value.items():
            if key in ("name", "id", "type") and isinstance(item, str):
                yield item
            yield from words_in(item)
    elif isinstance(value, list):
        for item in value:
            yield from words_in(item)


def made_up_value(prompt, world, words, random):
    if prompt.ask.character:
        return random.choice(sorted(each.name for each in world.characters.values()) or ["Nobody"])
    if prompt.choices:
        return random.choice(list(prompt.choices))
    if prompt.kind == "flag":
        return random.random() < 0.7
    if prompt.kind == "text":
        return random.choice(words)
    lowest = -2 if prompt.lowest is None else int(prompt.lowest)
    highest = 6 if prompt.highest is None else int(prompt.highest)
    return min(max(random.randint(-1, 6), lowest), highest)


def made_up_values(model, world, state, random):
    name = random.choice([each["name"] for each in state["characters"]] or ["Nobody"])
    ruling = random.choice(list(world.rules.tables.rulings.values()))
    template = random.choice([each["name"] for each in state["state"].get("templates", ())] or ["None"])
    chest = {"chest": random.choice([each["id"] for each in state["loot"]["chests"]] or ["None"])}
    special = {
        "chest": {"name": f"Box {random.randint(1, 3)}", "item": ["3 torches"], "coins": 30},
        **dict.fromkeys(("open-chest", "split-coins"), chest),
        **dict.fromkeys(("take", "stash"), chest | {"actor": name, "coins": 1}),
        "discard": chest | {"coins": 1},
        "loot": {"who": [name], "override": "Asleep"},
        "import": {"sheets": [{"name": f"Guest {random.randint(1, 99)}"}]},
        "edit": {"actor": name, "changes": {"coins": random.randint(0, 50)}},
        "set-house-rules": {"text": f'[{state["game"]}.rulings]\n{ruling.id} = "{ruling.default}"'},
        "fight-action": {"actor": (state["state"].get("fight") or {}).get("turn"), "action": "rally"},
        "set-editing": {"freely": random.random() < 0.2},
        "encounter": {"name": "Ambush", "add": [f"{template}=1@5"]},
        "start-encounter": {"name": "Ambush", "again": True},
        "template": {"name": template, "rename": f"Kind {random.randint(1, 99)}"},
        "set-difficulty": {"to": random.choice(["ask", "players"])},
        **{each: {"title": "Brevet"} for each in ("page", "hide-page", "remove-page")},
        "show-page": {"title": "Brevet", "screen": True},
        "set-ruling": {"name": ruling.id, "option": random.choice(list(ruling.options))},
    }
    if model.id in special:
        return special[model.id]
    own = [each for each in state["characters"] if each["name"] == name]
    conditions = [word for each in own for word in each["conditions"]]
    words = random.choice(
        [WORDS, [*words_in(own), *conditions] or WORDS, [*words_in(state["state"])] or WORDS]
    )
    eagerness = random.choice([0, 0.1, 0.3])
    values = {}
    for prompt in model.prompts(world.rules):
        chance = 0.6 if prompt.ask.character else eagerness / 5 if prompt.ask.rare else eagerness
        if prompt.name not in NEVER_SET and (prompt.required or random.random() < chance):
            value = name if prompt.name == "actor" else made_up_value(prompt, world, words, random)
            values[prompt.name] = [value] if prompt.many else value
    return values


def play_something(campaign, model, random, tries=1, **how):
    """The command and its step, or None if every try was refused."""
    world, state = campaign.world(), campaign.show().to_json()
    for _ in range(tries):
        try:
            command = model(**made_up_values(model, world, state, random))
            return command, campaign.do(command, seed=random.getrandbits(32), **how)
        except SlagbordError:
            continue
    assert campaign.show().to_json() == state, "a refused command changed the campaign"
    return None
