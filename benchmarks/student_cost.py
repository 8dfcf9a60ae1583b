"""What a dragging student costs the server, beside another checkout of Nedelko.

Each checkout records and replays the same drags with its own `class_load`, and so in its own player's requests. The two
servers are loaded at the same moment, since the machine's speed drifts, and lightly, so that each makes every stop.
"""

import argparse
import asyncio
import os
import random
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

from benchmarks import class_load  # in a child process, it is that checkout's
from benchmarks.dashboard_speed import FIRST_PARAMETER, header, row
from benchmarks.harness import ROOT, Server, chromium, serve

STUDENTS = 21  # three for each model
WARM_UP = 15  # seconds, in which all arrive
SECONDS = 96  # four times round a tape


async def load(server: Server, tapes: list[class_load.Tape]) -> tuple[float, float]:
    """Milliseconds of the processor for each second of a student's, and the server's MB at the end."""
    process = psutil.Process(server.process.pid)
    students = [class_load.Student(tapes[i % len(tapes)], random.Random(i)) for i in range(STUDENTS)]
    end = time.monotonic() + WARM_UP + SECONDS
    attending = asyncio.gather(*(student.attend(server.port, end) for student in students))
    await asyncio.sleep(WARM_UP)
    process.cpu_percent()
    await asyncio.sleep(SECONDS)
    cores = process.cpu_percent() / 100
    await attending
    assert not any(student.errors for student in students)
    return 1000 * cores / STUDENTS, process.memory_info().rss / 2**20


def serve_a_class() -> None:
    with serve() as server:
        with chromium() as browser:
            tapes = [class_load.record(browser, server.url, model) for model in FIRST_PARAMETER]
        input("ready\n")
        print(*asyncio.run(load(server, tapes)))


def compare(checkouts: list[Path]) -> None:
    with ExitStack() as stack:
        pipes = []
        for checkout in checkouts:
            environment = os.environ | {"PYTHONPATH": str(checkout)}
            child = subprocess.Popen(
                [sys.executable, __file__], env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
            )
            stack.enter_context(child)
            assert child.stdin and child.stdout
            child.stdout.readline()  # it has made its tapes, with the machine to itself
            pipes.append((child.stdin, child.stdout))
        for orders, _ in pipes:
            orders.write(b"go\n")
        results = [[float(word) for word in answers.read().split()] for _, answers in pipes]
    (other_cost, other_memory), (cost, memory) = results
    header("A student", "The other", "This one", "Ratio")
    row("Processor, ms a second", f"{other_cost:.1f}", f"{cost:.1f}", f"{cost / other_cost:.2f}")
    row("The server's memory, MB", f"{other_memory:.0f}", f"{memory:.0f}", f"{memory / other_memory:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, nargs="?", help="left out only by the benchmark's own child processes")
    other = parser.parse_args().other
    if other:
        compare([other.resolve(), ROOT])
    else:
        serve_a_class()


if __name__ == "__main__":
    main()
