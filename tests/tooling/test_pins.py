"""The pin files agree with each other and with the ranges that the package states."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
NEEDED = PROJECT["project"]["dependencies"] + PROJECT["dependency-groups"]["build"]
STATED = {
    "requirements/workbook.txt": NEEDED,
    "requirements/test.txt": NEEDED + PROJECT["project"]["optional-dependencies"]["test"],
}


def pins(name):
    lines = (ROOT / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def versions(name):
    return {tuple(line.split(" ;")[0].split("==")) for line in pins(name)}


@pytest.mark.parametrize("name", STATED)
def test_every_line_is_a_plain_exact_version(name):
    assert [line for line in pins(name) if not re.fullmatch(r"[\w-]+==[\w.]+( ; .*)?", line)] == []


@pytest.mark.parametrize("name", STATED)
def test_every_stated_dependency_is_pinned_within_its_range(name):
    for stated in map(Requirement, STATED[name]):
        pinned = [v for package, v in versions(name) if package == canonicalize_name(stated.name)]
        assert pinned, f"{stated.name} is not pinned: run bash tools/pin.sh"
        assert all(version in stated.specifier for version in pinned), stated


def test_the_tests_run_on_the_versions_that_students_get():
    assert versions("requirements/workbook.txt") <= versions("requirements/test.txt")
