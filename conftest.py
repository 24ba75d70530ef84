"""What every test and every notebook under nbval runs with."""

import os
import tempfile
import uuid
from importlib import import_module
from pathlib import Path

import pytest

collect_ignore_glob = ["tests/*.ipynb"]  # hand-ins to be graded, not notebooks to be proved
SCRATCH = pytest.StashKey[Path]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--record-surface", action="store_true", help="add new public names to surface.txt"
    )


def pytest_configure(config: pytest.Config) -> None:
    scratch = tempfile.TemporaryDirectory(prefix="workbook-", ignore_cleanup_errors=True)
    config.add_cleanup(scratch.cleanup)
    config.stash[SCRATCH] = Path(scratch.name)
    # The workers already fill the cores, and one thread adds up in one order.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    os.environ["VECLIB_MAXIMUM_THREADS"] = "1"
    # Tests neither read nor change the developer's own Jupyter settings.
    for name in ("IPYTHONDIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"):
        os.environ[name] = tempfile.mkdtemp(dir=scratch.name)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    """Each test starts with no progress, and so does each notebook's kernel."""
    os.environ["COURSEKIT_PROGRESS"] = str(item.config.stash[SCRATCH] / uuid.uuid4().hex)
    if item.path.suffix == ".ipynb":
        # On a new machine matplotlib announces its font cache, which nbval would take for output.
        import_module("matplotlib.font_manager")
