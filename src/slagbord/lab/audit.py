"""Putting a game's own questions to the rule set in use."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from slagbord.core.findings import Answer, Topic
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import Row, find
from slagbord.messages import Message, msg


@dataclass(frozen=True)
class AuditedTopic:
    question: Message
    answer: Answer
    rulings: Mapping[str, str]


@dataclass(frozen=True)
class Audit:
    """The answers of an audit. `audit["gear"]` is the answer on that topic."""

    topics: Mapping[str, AuditedTopic]

    def __getitem__(self, topic: str) -> Answer:
        return self.topics[topic].answer

    @property
    def rulings(self) -> dict[str, str]:
        return {key: option for topic in self.topics.values() for key, option in topic.rulings.items()}


def topics_of(game: Game[Any]) -> dict[str, Topic[Any]]:
    return {topic.id: topic for topic in game.topics}


def audit_rules(
    game: Game[Any],
    rules: Rules[Any],
    topics: Sequence[str] = (),
    progress: Callable[[int, int], None] | None = None,
) -> Audit:
    """Answer the game's questions about a rule set. Without `topics`, all are answered."""
    known = topics_of(game)
    rows = {key: Row(id=key) for key in known}
    wanted = list(dict.fromkeys(find(rows, name, msg("Topic"), "topic").id for name in topics)) or list(known)
    audited = {}
    for done, key in enumerate(wanted, 1):
        in_use = rules.fresh()
        audited[key] = AuditedTopic(known[key].question, known[key].answer(in_use), in_use.used)
        if progress:
            progress(done, len(wanted))
    return Audit(audited)
