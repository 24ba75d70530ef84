import subprocess
import sys

from tests.released.surface import FILE, surface


def test_nothing_that_was_released_is_gone_and_nothing_is_public_by_accident(request):
    released, now = set(FILE.read_text(encoding="utf-8").splitlines()), surface()
    assert released - now == set(), "users' code may rely on these"
    if request.config.getoption("--record-surface"):
        FILE.write_bytes("".join(f"{line}\n" for line in sorted(released | now)).encode())
    else:
        assert now - released == set(), "if these are meant, run this test with --record-surface"


def test_a_check_loads_no_heavy_library():
    code = "import sys, coursekit; coursekit.check(len, 'sigmoid'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"sklearn", "pandas", "matplotlib", "scipy"}.isdisjoint(loaded)
