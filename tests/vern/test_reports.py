from slagbord.vern import Attack

BANDIT = "Banditt 1"


def public(report):
    return " ".join(str(line.text) for line in report.lines if line.audience != "secret")


def test_an_attack_is_told_in_the_terms_of_the_game():
    report = Attack(weapon="Stridsøks", might=2, armour="Lær", durability=2).roll(dice=[15, 12]).report
    told = [str(line.text) for line in report.lines]
    assert "Makt" in told
    assert told[-4:] == [
        "Slitasje from the 6/12 rule.",
        "Stridsøks: Holdbarhet 2 → 0.",
        "Stridsøks breaks.",
        "Lær: Vern 2 → 0.",
    ]


def test_a_campaign_tells_each_change_once(table):
    table.fight(BANDIT, "Banditt 2", Ragna={})
    told = table.told("attack", "Ragna", target=BANDIT, dice=[15, 12])
    assert (told.count("Holdbarhet"), told.count("is out")) == (1, 1)


def test_gear_that_is_on_no_sheet_is_told_too(table):
    assert "Lær: Vern 2 → 1" in table.told("attack", "Ragna", armour="Lær", dice=[15, 6])


def test_the_sides_are_named_without_the_hidden(table):
    table.add(name="Skygge", kind="monster", hidden=True)
    report = table.do("start-fight", opponents=(BANDIT, "Skygge"))
    assert "Against them: Banditt 1." in public(report)
    assert "Skygge" not in public(report)


def test_a_declaration_is_shown_as_data(table):
    table.fight(Ragna={})
    world = table.campaign.world()
    ragna = table.campaign.game.tabletop.shown(world)["fight"]["fighters"][1]
    assert ragna["declared"] == {"weapon": "Stridsøks", "two_handed": False, "spell": None, "text": ""}


def test_a_test_of_intellekt_is_refused_as_removed(table):
    assert "removed" in table.refusal("test", "Siv", kind="Intellekt")
