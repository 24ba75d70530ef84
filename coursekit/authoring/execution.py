"""Running a notebook in a fresh kernel, and keeping of its outputs only what is reproducible."""

import os
import re
import tempfile
from pathlib import Path

from ipykernel.kernelspec import write_kernel_spec
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from coursekit.errors import CourseError

CELL_SECONDS = 300
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def execute(notebook: NotebookNode, name: str, folder: Path, allow_errors: bool = False) -> None:
    """Fill in the notebook's outputs. It runs in `folder`, on this very Python."""
    metadata = dict(notebook.metadata)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        # A kernel named python3 elsewhere on the machine may belong to another environment.
        write_kernel_spec(Path(scratch, "python3"))
        manager = AsyncKernelManager(
            kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[scratch])
        )
        client = NotebookClient(
            notebook,
            manager,
            timeout=CELL_SECONDS,
            allow_errors=allow_errors,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            extra_arguments=["--log-level=ERROR"],
        )
        environment = {
            **os.environ,
            "COURSEKIT_PROGRESS": str(Path(scratch, "progress.json")),
            "OMP_NUM_THREADS": "1",
            "OPENBLAS_NUM_THREADS": "1",
        }
        try:
            client.execute(cwd=str(folder), env=environment, cleanup_kc=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            report = re.sub(r"\x1b\[[\d;]*m", "", str(error)).strip()
            raise CourseError(f"{name} does not run. {report}") from None
    notebook.metadata = metadata
    for cell in notebook.cells:
        if cell.cell_type == "code":
            for output in cell.outputs:  # a widget's id is random, and means nothing once stored
                output.get("data", {}).pop(WIDGET_VIEW, None)
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
