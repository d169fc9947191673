"""Fills an empty campaign with four players and eight foes, which is what the screens are measured with."""

from slagbord.campaigns import AddCharacters

PARTY = ("Björn", "Tyra", "Ragnhild", "Ulf")
FOES = tuple(f"Rövare {number}" for number in range(1, 9))


def play(campaign, command, **fields):
    return campaign.do(campaign.command(command)(**fields))


def twelve_fighters(campaign, add=True, fight=True):
    """Gives the name of the player whose phone the tests hold."""
    campaign.random.seed(1)
    if add:
        sheets = campaign.game.tabletop.demo().sheets
        heroes = [each for each in sheets if "kind" not in each]
        foe = {"omen": {"kind": "npc"}, "vern": {"kind": "monster", "hp": 12}}[campaign.game.id]
        party = [{**heroes[place % len(heroes)], "name": name} for place, name in enumerate(PARTY)]
        campaign.do(AddCharacters(sheets=(*party, *({**foe, "name": name} for name in FOES))))
        for name, amount in ((PARTY[0], 3), (PARTY[1], 6), (FOES[0], 11), (FOES[2], 4)):
            play(campaign, "damage", actor=name, amount=amount)
        play(campaign, "condition", actor=FOES[1], name="Rädd", rounds=3)
    if fight and campaign.game.id == "omen":
        play(campaign, "start-fight", order=(FOES[0], *PARTY, *FOES[1:]))
    elif fight:
        play(campaign, "start-fight")
        play(campaign, "initiative", winner="players")
    return PARTY[0]


def to_turn_of(campaign, name, declared=False):
    """Plays on from the start of the fight until the first of the party is to attack."""
    if campaign.game.id == "omen":
        play(campaign, "next-turn")
        return
    play(campaign, "declare")
    for each in PARTY[declared:]:
        play(campaign, "declare", actor=each, action="attack" if each == name else "wait")
