import shutil
from pathlib import Path

import pytest

from coursekit.cli import main

EXAMPLE = Path(__file__).parents[2] / "docs" / "example-course"


@pytest.fixture(scope="session")
def example_course(tmp_path_factory):
    """The course file of the manual's example, copied out of the checkout and built."""
    folder = tmp_path_factory.mktemp("private") / "my course"
    shutil.copytree(EXAMPLE, folder, ignore=shutil.ignore_patterns("*.ipynb"))
    file = folder / "tfidf_course.py"
    assert main(["build", "--course", str(file)]) == 0
    return file
