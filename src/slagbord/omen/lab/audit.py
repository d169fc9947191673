"""The questions that the lab answers about OMEN's rules."""

from slagbord.core.findings import Topic
from slagbord.messages import msg
from slagbord.omen.lab.audit_field import bleeding, counter, stealth
from slagbord.omen.lab.audit_rolls import complication, degrees, modifiers, risky
from slagbord.omen.lab.audit_workshop import brewing, crafting, gear, repair

TOPICS = (
    Topic("degrees", msg("What is a modifier worth?"), degrees),
    Topic("risky", msg("Do the modifiers change the risk of an Olycka?"), risky),
    Topic("complication", msg("At which Utfall does a Komplikation pay off?"), complication),
    Topic("bleeding", msg("How often does a bleeding character die?"), bleeding),
    Topic("counter", msg("When does Motvärn beat plain Gard?"), counter),
    Topic("stealth", msg("How many stretches of sneaking are fair?"), stealth),
    Topic("brewing", msg("Does brewing pay?"), brewing),
    Topic("crafting", msg("Does crafting pay?"), crafting),
    Topic("repair", msg("Does repair pay?"), repair),
    Topic("gear", msg("Which materials and stations are never worth using?"), gear),
    Topic("modifiers", msg("Which modifiers change nothing?"), modifiers),
)
