"""The questions that the lab answers about Vern's rules."""

from slagbord.core.findings import Topic
from slagbord.messages import msg
from slagbord.vern.lab.audit_gear import gear, harmless, traits
from slagbord.vern.lab.audit_mind import exhaustion_spiral, spells
from slagbord.vern.lab.audit_wear import wear

TOPICS = (
    Topic("wear", msg("Which weapons does the 6/12 rule punish?"), wear),
    Topic("gear", msg("Which gear is never worth taking?"), gear),
    Topic("harmless", msg("Which weapons cannot hurt?"), harmless),
    Topic("modifiers", msg("Which traits change nothing?"), traits),
    Topic("spells", msg("How often does a spell land?"), spells),
    Topic("exhaustion", msg("How fast is the Utmattet spiral?"), exhaustion_spiral),
)
