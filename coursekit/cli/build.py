"""Make each lesson's executed solution notebook and student notebook from its source file."""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from coursekit.authoring.build import build, orphans, stale
from coursekit.course import load_course
from coursekit.errors import CourseError

EXAMPLE = "coursekit build --lesson 04"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--check", action="store_true", help="run nothing; fail if a notebook is out of date"
    )
    parser.add_argument(
        "--lesson", action="append", metavar="NN", help="only this lesson (may be repeated)"
    )
    parser.add_argument("--course", type=Path, metavar="FILE", help="a course of your own")


def run(arguments: argparse.Namespace) -> None:
    course = load_course(arguments.course)
    lessons = [course.lesson(name) for name in arguments.lesson or ()] or course.lessons
    if arguments.check:
        faults = [fault for lesson in lessons for fault in stale(course, lesson)] + orphans(course)
        if faults:
            raise CourseError("\n  ".join(["Out of date. Run coursekit build.", *faults]))
        print(f"{2 * len(lessons)} notebooks are up to date.")
        return
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:  # each waits on its own kernel
        for lesson, changed in zip(lessons, pool.map(lambda one: build(course, one), lessons)):
            print(f"{lesson.name}: {'written' if changed else 'unchanged'}", flush=True)
