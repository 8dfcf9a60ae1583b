"""A class on one server: waiting times and memory, beside one student alone on a baseline app.

Forty browsers would not fit on the server's own machine. So one student uses real Chromium, and waits from a key
press to the repainted plot. The others speak Streamlit's protocol, and wait from sending a value to receiving the plot.
"""

import argparse
import asyncio
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median, quantiles

import psutil
import websockets
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from .dashboard_speed import BASELINE, OURS, lap, visit
from .harness import chromium, serve, streamlit_command

PAUSE = 2.0


class Student:
    def __init__(self, port: int, query: str = "", page: str = "") -> None:
        self.port, self.query, self.page = port, query, page
        self.sliders: dict = {}
        self.waits: list[float] = []
        self.errors = 0
        self.plot = asyncio.Event()

    async def attend(self, seconds: float, labels: list[str], rng: random.Random, pause: float = PAUSE) -> None:
        async with websockets.connect(f"ws://127.0.0.1:{self.port}/_stcore/stream", max_size=None) as socket:
            listener, values = asyncio.create_task(self._listen(socket)), {}
            await self._rerun(socket, values)
            await asyncio.sleep(pause * (2 + rng.random()))
            end = time.monotonic() + seconds
            while (start := time.monotonic()) < end:
                slider = self.sliders[rng.choice(labels)]
                values[slider.id] = slider.min + slider.step * rng.randrange(
                    round((slider.max - slider.min) / slider.step)
                )
                await self._rerun(socket, values)
                self.waits.append(1000 * (time.monotonic() - start))
                await asyncio.sleep(start + pause * rng.uniform(0.8, 1.2) - time.monotonic())
            listener.cancel()

    async def _rerun(self, socket: websockets.ClientConnection, values: dict) -> None:
        message = BackMsg()
        message.rerun_script.query_string, message.rerun_script.page_name = self.query, self.page
        for key, value in values.items():
            message.rerun_script.widget_states.widgets.add(id=key).double_array_value.data.append(round(value, 6))
        self.plot.clear()
        await socket.send(message.SerializeToString())
        await asyncio.wait_for(self.plot.wait(), 60)

    async def _listen(self, socket: websockets.ClientConnection) -> None:
        async for raw in socket:
            message = ForwardMsg.FromString(raw)
            element = message.delta.new_element
            if message.HasField("page_info_changed"):
                self.query = message.page_info_changed.query_string
            elif element.HasField("slider"):
                self.sliders[element.slider.label] = element.slider
            elif element.HasField("exception"):
                self.errors += 1
                self.plot.set()
            elif element.bidi_component.component_name == "nedelko_plot" or len(element.plotly_chart.spec) > 1000:
                self.plot.set()


def browser_student(url: str, probe: str, seconds: float) -> list[float]:
    with chromium() as browser:
        page, waits, end = visit(browser, url, probe), [], time.monotonic() + seconds
        page.get_by_role("slider", name="Noise weight").focus()
        while time.monotonic() < end:
            page.wait_for_timeout(1000 * PAUSE)
            waits.append(lap(page, "ArrowLeft" if len(waits) // 35 % 2 else "ArrowRight", probe))
    return waits


def percentiles(waits: list[float]) -> str:
    return f"{median(waits):.0f} / {quantiles(waits, n=20, method='inclusive')[-1]:.0f}"


async def lesson(port: int, seconds: float, heavy: Student | None, memory: Callable[[], float]) -> str:
    rng = random.Random(time.time())
    students = [Student(port, f"model={1 + i % 7}&seed={rng.randrange(10**6)}") for i in range(39)]
    firsts = ["Separation"] * 2 + ["Posterior slope"] * 4 + ["Length of w"]
    tasks = [student.attend(seconds, ["Noise weight", firsts[i % 7]], rng) for i, student in enumerate(students)]
    tasks += [heavy.attend(seconds, ["Noise weight"], rng, 5 if heavy.page else PAUSE)] if heavy else []
    # The browser starts first: on a machine of its own, its start would cost the server nothing.
    in_browser = asyncio.create_task(asyncio.to_thread(browser_student, f"http://127.0.0.1:{port}", OURS, seconds + 8))
    await asyncio.sleep(6)
    running, sizes = asyncio.gather(*tasks), []
    for timeout in [seconds / 4] * 3 + [None]:
        await asyncio.wait([running], timeout=timeout)
        sizes.append(f"{memory():.0f}")
    running.result()
    waits = [wait for student in students for wait in student.waits]
    errors = sum(student.errors for student in students)
    return f"{percentiles(await in_browser)} | {percentiles(waits)} | {len(waits):,} | {errors} | {', '.join(sizes)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path, help="a Streamlit app with a slider named Noise weight")
    parser.add_argument("--minutes", type=float, default=20, help="the length of the main run (default: 20)")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as empty,
        serve(streamlit_command(options.baseline.resolve()), Path(empty)) as server,
    ):
        alone = Student(server.port)
        asyncio.run(alone.attend(20, ["Noise weight"], random.Random(0), pause=1))
        seen = browser_student(server.url, BASELINE, 25)
    print("| Students | In Chromium, median / 95%, ms | By protocol, ms | Moves | Errors | Memory by quarter, MB |")
    print(f"|---|---|---|---|---|---|\n| Baseline, 1 | {percentiles(seen)} | {percentiles(alone.waits)} | | | |")
    with serve() as server:
        process, seconds = psutil.Process(server.process.pid), 60 * options.minutes
        for name, length, heavy in [
            (f"40, for {options.minutes:g} minutes", seconds, None),
            ("40, and one more at N = 10,000", min(seconds, 60), Student(server.port, "n=10000")),
            (
                "40, and one more in the experiment",
                min(seconds, 60),
                Student(server.port, "repeats=20000", "experiment"),
            ),
        ]:
            row = asyncio.run(lesson(server.port, length, heavy, lambda: process.memory_info().rss / 2**20))
            print(f"| {name} | {row} |", flush=True)


if __name__ == "__main__":
    main()
