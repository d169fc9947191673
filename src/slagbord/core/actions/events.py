"""Defines events: what the rules say has happened. Each game's `narration` gives its own their words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, dataclass_transform

from slagbord.core.actions.report import Line, LineKind, Privacy, Tone, Topic
from slagbord.messages import Message, Named, subjects_of


@dataclass_transform(frozen_default=True)
class Event:
    """Something that happened. A subclass declares its facts as fields, and the text that they fill in.

    The first field that is a character's name says whose event it is. Without one it is the actor's.
    Override `wording` where the text varies, and `lines` where one line is not enough.
    """

    id: ClassVar[str]
    text: ClassVar[Message]
    kind: ClassVar[LineKind] = "change"
    privacy: ClassVar[Privacy] = "open"
    tone: ClassVar[Tone | None] = None
    topic: ClassVar[Topic | None] = None

    def __init_subclass__(cls) -> None:
        cls.id = re.sub(r"(?<=.)(?=[A-Z])", "-", cls.__name__).lower()
        dataclass(frozen=True, eq=False, repr=False)(cls)

    @property
    def subjects(self) -> list[str]:
        """The ids of the characters that it is about."""
        return [each.id for each in vars(self).values() if isinstance(each, Named)]

    def wording(self) -> Message:
        used = ((name, value) for name, value in vars(self).items() if f"{{{name}}}" in self.text.id)
        return Message(self.text.id, tuple(used), self.text.plural)

    def lines(self) -> Iterable[Line]:
        return [self.line(self.wording())]

    def line(self, text: Message, **particulars: object) -> Line:
        """Make a line with this event's kind, tone, privacy, topic and owner, unless `particulars` differ."""
        usual = {"kind": self.kind, "tone": self.tone, "privacy": self.privacy, "topic": self.topic}
        owner = next(iter(self.subjects), "actor")
        return Line.model_validate({"text": text, "owner": owner, **usual, **particulars})


def narrated(event: Event) -> list[Line]:
    """Put an event into words, and mark each line with the event's id and those whom it is about."""
    about = event.subjects
    return [
        line.model_copy(update={"event": event.id, "subjects": (*about, *subjects_of(line.text))})
        for line in event.lines()
    ]
