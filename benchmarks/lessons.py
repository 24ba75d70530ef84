"""Each solution notebook's time and memory in a real kernel, and its widgets' redraws.

    python benchmarks/lessons.py [--against CHECKOUT] [--repeats N] [LESSON ...]

The lesson's time is by the clock, with the kernel's start. Every control of every widget is then
moved through its range, one control at a time, and each redraw is timed in CPU time. Memory is
read as Linux reports it. With --against, another checkout's lesson is run straight afterwards, and
each redraw that both have is given as a share of that one's time. One redraw is short enough for
noise to double it, so --repeats runs everything again in new kernels, and keeps each best figure.
"""

import argparse
import json
import os
import tempfile
import time
from pathlib import Path
from statistics import median

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).resolve().parents[1]
Run = tuple[float, float, dict[str, float]]
PROBE = """\
def probe():
    import gc, json, resource, time
    from tests.figures.driving import range_of

    ended, megabytes = time.time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    redraws = {}
    for widget in [each for each in gc.get_objects() if type(each).__name__ == "Explorer"]:
        for name, control in widget.controls.items():
            first = control.value
            for step, value in enumerate([*range_of(control, 5), first]):
                if value != control.value:
                    gc.collect()  # which would otherwise fall into one redraw or another
                    gc.freeze()
                    start = time.process_time()
                    control.value = value
                    move = f"{name}, step {step} of {'/'.join(widget.controls)}"
                    redraws[move] = 1000 * (time.process_time() - start)
    print(json.dumps([ended, megabytes, redraws]))

probe()
"""


def measure(path: Path) -> Run:
    """Seconds, megabytes, and each move's milliseconds, with its own checkout's code."""
    notebook = nbformat.read(path, 4)
    notebook.cells.append(nbformat.v4.new_code_cell(PROBE))
    with tempfile.TemporaryDirectory() as scratch:
        environment = os.environ | {
            "COURSEKIT_PROGRESS": os.path.join(scratch, "progress.json"),
            "PYTHONPATH": str(path.parents[1]),
        }
        start = time.time()
        client = NotebookClient(notebook, extra_arguments=["--log-level=ERROR"])
        client.execute(cwd=scratch, env=environment)
    ended, megabytes, redraws = json.loads(notebook.cells[-1].outputs[-1].text)
    return ended - start, megabytes, redraws


def best_of(runs: list[Run]) -> Run:
    seconds, megabytes, redraws = zip(*runs)
    quickest = {move: min(run[move] for run in redraws) for move in redraws[0]}
    return min(seconds), min(megabytes), quickest


def summary(values: dict[str, float], form: str) -> str:
    if not values:
        return "none"
    worst = max(values, key=values.__getitem__)
    middle, most = form.format(median(values.values())), form.format(values[worst])
    return f"median {middle}, worst {most} ({worst.partition(',')[0]})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", default=[""], metavar="LESSON")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    parser.add_argument("--repeats", type=int, default=1)
    arguments = parser.parse_args()
    for path in sorted((ROOT / "solutions").glob("*.ipynb")):
        if not path.name.startswith(tuple(arguments.lessons)):
            continue
        other = arguments.against and arguments.against.resolve() / "solutions" / path.name
        ours, theirs = [], []
        for _ in range(arguments.repeats):
            ours.append(measure(path))
            if other and other.exists():
                theirs.append(measure(other))
        seconds, megabytes, redraws = best_of(ours)
        line = f"{path.stem:<18}{seconds:5.1f} s {megabytes:5.0f} MB    "
        print(f"{line}redraw: {summary(redraws, '{:.0f} ms')}", flush=True)
        if theirs:
            before = best_of(theirs)[2]
            shares = {move: redraws[move] / before[move] for move in redraws if move in before}
            over = sum(share > 0.5 for share in shares.values())
            print(f"    the other's:   {summary(before, '{:.0f} ms')}")
            print(f"    share of that: {summary(shares, '{:.2f}')}", end="; ")
            print(f"{over} of {len(shares)} over a half", flush=True)


if __name__ == "__main__":
    main()
