"""Command lines that take a demo campaign to a state that chance would seldom reach."""

import shlex

from slagbord.cli import main

VERN_MID_ROUND_WITH_A_SPELL_PENDING = """
give --actor Ulf --weapon Armbrøst
start-fight
initiative --dice 6,1
declare --actor Ragna --action wait
declare --actor Ulf --weapon Armbrøst
declare --actor Siv --spell Ildstorm
declare
pass --actor "Banditt 1"
pass --actor "Banditt 2"
attack --actor Ulf --target "Banditt 1" --dice 1
cast --actor Siv --dice 15
initiative --dice 6,1
declare --actor Ragna
declare --actor Ulf --action reload
declare
""".strip().splitlines()

VERN_REST_OF_THAT_ROUND = """
attack --actor Ragna --target "Banditt 1" --dice 15,12
reload --actor Ulf
pass --actor "Banditt 2"
release --actor Siv --target "Banditt 2"
""".strip().splitlines()


def played(campaign, line, *flags):
    """Whether the command line was accepted."""
    return (
        main(
            [
                campaign.game.id,
                *shlex.split(line),
                f"--campaign={campaign.path}",
                "--seed=1",
                "--json",
                *flags,
            ]
        )
        == 0
    )
