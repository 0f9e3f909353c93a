"""Every way of installing reads pyproject.toml, so its pins are what everyone gets, and what these tests run on."""

import tomllib
from importlib.metadata import requires, version
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())
GROUPS = PROJECT["dependency-groups"]
LIBRARIES = PROJECT["project"]["dependencies"]
TOOLS = PROJECT["tool"]["uv"]["constraint-dependencies"]
MEND = "run: python3 -m scripts.pin"


def on_this_machine(lines, extras=()):
    for requirement in map(Requirement, lines):
        if not requirement.marker or any(
            requirement.marker.evaluate({"extra": extra}) for extra in ("", *extras)
        ):
            yield canonicalize_name(requirement.name), requirement


def pinned(lines):
    return {name: str(pin.specifier).removeprefix("==") for name, pin in on_this_machine(lines)}


def installed_for(lines, extras=()):
    """The installed version of all that these requirements bring with them."""
    found = {}
    for name, requirement in on_this_machine(lines, extras):
        found |= {name: version(name)} | installed_for(requires(name) or (), requirement.extras)
    return found


def test_each_pin_is_one_version_and_no_address():
    for pin in map(Requirement, LIBRARIES + TOOLS):
        assert [each.operator for each in pin.specifier] == ["=="] and "*" not in str(pin.specifier), pin


@pytest.mark.parametrize("group", GROUPS)
def test_the_pins_are_within_the_ranges(group):
    pins = pinned(LIBRARIES if group == "libraries" else LIBRARIES + TOOLS)
    for name, wanted in on_this_machine(GROUPS[group]):
        assert name in pins and pins[name] in wanted.specifier, f"{wanted}: {MEND}"


def test_the_bots_pins_are_exactly_the_libraries_under_test():
    assert installed_for(GROUPS["libraries"]) == pinned(LIBRARIES), MEND


def test_all_that_the_tools_bring_is_pinned():
    assert installed_for(GROUPS["dev"]).keys() <= pinned(LIBRARIES + TOOLS).keys(), MEND
