"""Prints requirements for pip: each dependency at exactly the lower bound that pyproject.toml gives
it, and the test tools at their usual pins."""

import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

TEST_TOOLS = {"hypothesis", "psutil", "pytest", "pytest-django", "pytest-xdist"}

for line in tomllib.loads(Path("pyproject.toml").read_text())["project"]["dependencies"]:
    requirement = Requirement(line)
    bounds = [each.version for each in requirement.specifier if each.operator in (">=", "==", "~=")]
    if len(bounds) != 1:
        sys.exit(f"{requirement.name} needs one lower bound in pyproject.toml.")
    requirement.specifier = SpecifierSet(f"=={bounds[0]}")
    print(requirement)

for line in Path("constraints.txt").read_text().splitlines():
    if line.partition("==")[0] in TEST_TOOLS:
        print(line)
