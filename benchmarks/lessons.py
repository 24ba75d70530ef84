"""Each solution notebook's time and memory in a real kernel, and its widgets' slowest redraw.

    python benchmarks/lessons.py

The time is by the clock, with the kernel's start. Every control of every widget is then moved
through its range, one control at a time. Memory is read as Linux reports it.
"""

import json
import os
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).resolve().parents[1]
PROBE = f"""\
import gc, json, resource, sys, time
ended, megabytes = time.time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
sys.path.insert(0, {str(ROOT)!r})
from coursekit.figures.showing import Explorer
from tests.figures.driving import range_of

redraws = []
for widget in [each for each in gc.get_objects() if type(each) is Explorer]:
    for name, control in widget.controls.items():
        first = control.value
        for value in [*range_of(control, 5), first]:
            if value != control.value:
                start = time.perf_counter()
                control.value = value
                redraws.append((1000 * (time.perf_counter() - start), name))
print(json.dumps([ended, megabytes, sorted(redraws)]))
"""


def measure(path: Path, folder: str) -> str:
    notebook = nbformat.read(path, 4)
    notebook.cells.append(nbformat.v4.new_code_cell(PROBE))
    start = time.time()
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    ended, megabytes, redraws = json.loads(notebook.cells[-1].outputs[-1].text)
    (median, _), (slowest, control) = redraws[len(redraws) // 2], redraws[-1]
    return (
        f"{path.stem:<18}{ended - start:5.1f} s {megabytes:5.0f} MB    "
        f"redraw: median {median:3.0f} ms, slowest {slowest:3.0f} ms ({control})"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["COURSEKIT_PROGRESS"] = os.path.join(scratch, "progress.json")
        for lesson in sorted((ROOT / "solutions").glob("*.ipynb")):
            print(measure(lesson, scratch), flush=True)
