from pathlib import Path

import pytest

from coursekit import figures, models, reference

PAGE = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("package", [figures, models, reference], ids=lambda p: p.__name__)
def test_the_library_page_names_everything_public(package):
    functions = [name for name, value in vars(package).items() if callable(value)]
    names = getattr(package, "__all__", functions)
    assert names
    assert [name for name in names if f"`{name}`" not in PAGE and f"`{name}(" not in PAGE] == []
