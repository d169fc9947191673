"""What is imported, what is declared and what is pinned agree."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
USED_THROUGH_OTHERS = {"defusedxml", "python-multipart"}


def names(requirements):
    return {re.match(r"[\w-]+", each)[0].lower().replace("_", "-") for each in requirements}


def pins(file):
    return {line for line in (ROOT / file).read_text(encoding="utf-8").splitlines() if line[0] != "#"}


def imported():
    for file in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_the_dependencies_are_what_the_code_imports():
    modules = {name.partition(".")[0] for name in imported()} - {"slagbord", *sys.stdlib_module_names}
    providers = packages_distributions()
    used = names(providers.get(module, [module])[0] for module in modules)
    assert used | USED_THROUGH_OTHERS == names(PROJECT["dependencies"])


def test_every_lower_bound_is_among_the_lowest_versions():
    bounded = [*PROJECT["dependencies"], *(each for each in EXTRAS["test"] if ">=" in each)]
    assert {each.replace(">=", "==") for each in bounded} == pins("constraints-lowest.txt")


def test_everything_declared_is_pinned():
    declared = [*PROJECT["dependencies"], *(each for extra in EXTRAS.values() for each in extra)]
    assert names(declared) <= names(pins("constraints.txt"))
