"""Stopping an endless loop in a notebook, with neither signals nor another process.

A thread raises an exception inside the student's code. That reaches any Python loop, but not a
single long call into compiled code: only `coursekit grade` has a hard limit.
"""

import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

import psutil

from coursekit.checking.running.calling import TookTooLong

CPU_SECONDS = 3.0  # so that a busy computer does not stop a right answer
WALL_SECONDS = 10.0  # for an answer that sleeps
MEMORY_BYTES = 1 << 30
PATIENCE = 0.05


@contextmanager
def watchdog() -> Iterator[None]:
    done = threading.Event()
    thread = threading.Thread(target=_watch, args=(threading.get_ident(), done), daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _watch(victim: int, done: threading.Event) -> None:
    if done.wait(PATIENCE):
        return
    process = psutil.Process()
    memory = process.memory_info().rss
    cpu, wall = time.process_time(), time.monotonic()
    while not done.wait(PATIENCE):
        stack = traceback.walk_stack(sys._current_frames()[victim])
        places = [(frame.f_code.co_filename, frame.f_code.co_name) for frame, _ in stack]
        if any("importlib._bootstrap" in file for file, _ in places):
            cpu, wall = time.process_time(), time.monotonic()  # a slow import is no loop
        elif not any(file.endswith("calling.py") and name == "_call" for file, name in places):
            continue  # not inside the answer, where nothing would catch the exception
        elif process.memory_info().rss - memory > MEMORY_BYTES:
            _raise_in(victim, MemoryError)
        elif time.process_time() - cpu > CPU_SECONDS or time.monotonic() - wall > WALL_SECONDS:
            _raise_in(victim, TookTooLong)  # and again next time, if a bare `except` swallows it


def _raise_in(thread: int, error: type[BaseException]) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(error))
