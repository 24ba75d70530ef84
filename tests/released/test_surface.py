import subprocess
import sys

from tests.released.surface import FILE, surface


def test_nothing_that_was_released_is_gone_and_nothing_is_public_by_accident():
    released, now = set(FILE.read_text(encoding="utf-8").splitlines()), surface()
    assert released - now == set(), "users' code may rely on these"
    assert now - released == set(), "if these are meant: python -m tests.released.surface"


def test_a_check_loads_no_heavy_library():
    code = "import sys, coursekit; coursekit.check(len, 'sigmoid'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"sklearn", "pandas", "matplotlib", "scipy"}.isdisjoint(loaded)
