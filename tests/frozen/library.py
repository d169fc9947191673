"""The public Python names, as the modules export them and the manual lists their members."""

import inspect
import re
from dataclasses import fields, is_dataclass
from importlib import import_module
from pathlib import Path

from slagbord.core.actions.inputs import Inputs

MANUAL = Path(__file__).parents[2] / "docs" / "programming.md"
_SPECIAL = {"[]": "__getitem__", "with": "__enter__"}


def listed():
    """The manual's tables: each module with its names, and each class with its members."""
    section = MANUAL.read_text(encoding="utf-8").split("## The public Python names")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `([\w.]+)` \| (.*) \|$", section, re.MULTILINE)
    return {name: re.findall(r"`(.+?)`", cell) for name, cell in rows}


def modules():
    return [import_module(name) for name in listed() if name.startswith("slagbord")]


def facts():
    members = listed()
    public = {
        f"{module.__name__}.{name}": getattr(module, name) for module in modules() for name in module.__all__
    }
    classes = {thing: path.rpartition(".")[2] for path, thing in public.items() if inspect.isclass(thing)}
    for path, thing in public.items():
        if not inspect.isclass(thing):
            yield from ((path, fact) for fact in _described(thing))
            continue
        yield path, "class"
        yield from ((path, f"is a {classes[base]}") for base in thing.__mro__[1:] if base in classes)
        if issubclass(thing, Inputs) and hasattr(thing, "id"):
            yield path, f"id {thing.id}"
            for name, field in thing.model_fields.items():
                default = field.get_default(call_default_factory=True)
                yield path, f"keyword {name}" + (" required" if field.is_required() else f" = {default!r}")
        for member in members.get(classes[thing], ()):
            yield from member_facts(path, thing, member)


def member_facts(path, kind, member):
    if member == "()":
        yield from ((path, fact) for fact in _arguments(kind))
    elif inspect.isroutine(found := getattr(kind, _SPECIAL.get(member, member), None)):
        yield from ((f"{path}.{member}", fact) for fact in _described(found))
    elif found is not None or member in _attributes(kind):
        yield path, f"attribute {member}"


def _attributes(kind):
    names = {name for base in kind.__mro__ for name in inspect.get_annotations(base)}
    if is_dataclass(kind):
        return names | {field.name for field in fields(kind)}
    set_when_made = getattr(kind.__init__, "__code__", None)
    return names | set(set_when_made.co_names if set_when_made else ())


def _described(thing):
    return ["function", *_arguments(thing)] if inspect.isroutine(thing) else ["value"]


def _arguments(function):
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, each in enumerate(parameters, 1):
        shown = getattr(each.default, "__name__", None) or repr(each.default)
        default = " required" if each.default is each.empty else f" = {shown}"
        yield {
            each.POSITIONAL_ONLY: f"argument {place}{default}",
            each.POSITIONAL_OR_KEYWORD: f"argument {place} {each.name}{default}",
            each.KEYWORD_ONLY: f"keyword {each.name}{default}",
            each.VAR_POSITIONAL: f"arguments from {place}",
            each.VAR_KEYWORD: "more keywords",
        }[each.kind]
