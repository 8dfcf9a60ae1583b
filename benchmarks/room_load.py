"""A lecture in a room, again and again: how soon students follow, answers arrive, and how fast the fan turns.

The lecturer is a real Chromium, in the projector's view. The students replay a real phone's messages, a third of them
in Russian, and do as the player does: they ask when their bell rings, and every half minute. The server has one core.
"""

import argparse
import asyncio
import random
import time
from collections import defaultdict
from collections.abc import Callable, Coroutine
from contextlib import suppress
from statistics import median, quantiles
from threading import Thread
from typing import Any

import psutil
from playwright.sync_api import Page

from nedelko_app.room.room import MOST_ACTIVITIES

from .dashboard_speed import header, row
from .driving import frames_a_second, rest, slider
from .harness import chromium, serve
from .replay import Replayer, connected, opening_of

HEARTBEAT = 30  # seconds
JOINING = 20  # seconds over which the students come in
VOTING = 5  # and over which they vote
DRAGS, DRAG_SECONDS = 4, 1.5  # of each student's line
QUESTIONS = 3  # in a lecture. The run ends before the room is full of them
SLIDES = range(2, 13)  # of the first lecture. The last has a prediction, and slide 1 is the Explorer


class Phone:
    def __init__(self, code: str, language: str) -> None:
        self.page, self.link = "explorer", {"room": code, "lang": language}
        self.ticket = None
        self.knows = ""
        self.seen: list[tuple[float, dict[str, str]]] = []  # when it got each link
        self.errors = 0
        self.one_at_a_time = asyncio.Lock()

    async def attend(self, port: int, opening: list) -> None:
        await asyncio.sleep(random.uniform(0, JOINING))
        async with connected(port, opening) as replayer:
            self.replayer: Replayer = replayer
            while True:
                replayer.bell.clear()
                await self.ask()
                with suppress(TimeoutError):
                    await asyncio.wait_for(replayer.bell.wait(), HEARTBEAT)

    async def ask(self, *changes: tuple[str, Any]) -> float:
        """The seconds that the reply took."""
        start = time.monotonic()
        async with self.one_at_a_time:
            request = {"page": self.page, "link": self.link, "knows": self.knows, "room": {"ticket": self.ticket}}
            request["changes"] = [{"key": key, "value": value} for key, value in changes]
            reply = await self.replayer.ask(request)
            self.errors += "sheet" not in reply or bool(reply["refusals"])
            if sheet := reply.get("sheet"):
                self.page, self.link, self.knows = sheet["page"], sheet["link"], sheet["language"]
                self.ticket = reply["room"]["ticket"]
                self.seen = [*self.seen[-5:], (time.monotonic(), self.link)]
        return time.monotonic() - start

    async def vote(self) -> float:
        """When it was sent."""
        await asyncio.sleep(random.uniform(0, VOTING))
        sent = time.monotonic()
        await self.ask(("guess", random.choice("ab")))
        return sent

    async def drag(self) -> list[float]:
        """The player draws the line itself, and tells the server of each release."""
        waits = []
        for _ in range(DRAGS):
            await asyncio.sleep(DRAG_SECONDS * random.uniform(0.5, 1.5))
            waits.append(
                await self.ask((random.choice(["from", "to"]), [random.uniform(-3, 3), random.uniform(-3, 3)]))
            )
        return waits


class Lecture:
    def __init__(self, page: Page, url: str, phones: list[Phone], loop: asyncio.AbstractEventLoop) -> None:
        self.page, self.url, self.phones, self.loop = page, url, phones, loop
        self.figures: dict[str, list[float]] = defaultdict(list)

    def all_do(self, action: Callable[[Phone], Coroutine]) -> list:
        return [asyncio.run_coroutine_threadsafe(action(phone), self.loop) for phone in self.phones]

    def followed(self, name: str, move: Callable[[], Any]) -> None:
        """Time a move of the lecturer's, until 95% of the phones have a new link."""
        before = [phone.link for phone in self.phones]
        start = time.monotonic()
        move()
        while any(phone.link == link for phone, link in zip(self.phones, before, strict=True)):
            self.page.wait_for_timeout(50)
            assert time.monotonic() < start + HEARTBEAT / 2, f"a phone did not follow: {name}"
        arrivals = [
            next(at for at, seen in phone.seen if at > start and seen != link)
            for phone, link in zip(self.phones, before, strict=True)
        ]
        self.figures[name].append(quantiles(arrivals, n=20)[-1] - start)
        self.page.wait_for_timeout(700)

    def press(self, name: str) -> None:
        self.followed("A question or its end, to 95% of phones, s", self.page.get_by_role("button", name=name).click)

    def go(self, slide: int) -> None:
        self.followed("Another step, to 95% of phones, s", self.page.locator(".nk-steps a").nth(slide - 1).click)

    def vote(self) -> None:
        self.press("Take a vote")
        votes = self.all_do(Phone.vote)
        counts: list[tuple[float, int]] = []
        while not counts or counts[-1][1] < len(self.phones):
            counts.append((time.monotonic(), int(self.page.locator(".nk-room h2").inner_text().split()[0])))
            self.page.wait_for_timeout(30)
        for number, sent in enumerate(sorted(vote.result() for vote in votes), 1):
            shown = next(at for at, count in counts if count >= number)
            self.figures["A vote, to the projector, s"].append(shown - sent)
        self.press("Reveal")

    def lines(self) -> None:
        self.press("A line")
        for waits in [drag.result() for drag in self.all_do(Phone.drag)]:
            self.figures["A line's release, answered, s"] += waits
        self.page.get_by_text(f"{len(self.phones)} of {len(self.phones)}").wait_for()
        self.press("Reveal")
        self.press("Done")

    def samples(self) -> None:
        self.press("A sample each")
        for key in "kappa", "n":
            self.figures[f"The fan under {key}, frames a second"].append(frames_a_second(slider(self.page, key)))
            rest(self.page)
            self.page.wait_for_timeout(4000)
        self.press("Done")

    def give(self) -> None:
        for slide in SLIDES:
            self.go(slide)
        self.vote()
        self.go(1)
        self.lines()
        self.samples()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--students", type=int, default=200)
    options = parser.parse_args()
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, daemon=True).start()
    with serve() as server, chromium() as browser:
        process = psutil.Process(server.process.pid)
        process.cpu_affinity(process.cpu_affinity()[-1:])
        page = browser.new_page(viewport={"width": 1920, "height": 1080})
        page.goto(f"{server.url}/lecture?example=1&present=1")
        for name in "Room", "Start a room":
            page.get_by_role("button", name=name, exact=True).click()
        code = page.locator("dialog code").inner_text().rpartition("=")[2]
        page.keyboard.press("Escape")
        with browser.new_page(viewport={"width": 390, "height": 844}) as phone:
            opening = opening_of(phone, server.url)

        phones = [Phone(code, "ru" if number % 3 == 0 else "en") for number in range(options.students)]
        lecture = Lecture(page, server.url, phones, loop)
        attending = lecture.all_do(lambda phone: phone.attend(server.port, opening))
        page.get_by_text(f"{options.students} students").wait_for(timeout=120_000)
        memory, end = [], time.monotonic() + 60 * options.minutes
        process.cpu_percent()
        while time.monotonic() < end and len(memory) < MOST_ACTIVITIES // QUESTIONS:
            lecture.give()
            memory.append(process.memory_info().rss >> 20)
        header(f"{options.students} students", "Least", "Median", "95%", "Most")
        for name, values in lecture.figures.items():
            high = quantiles(values * 2, n=20, method="inclusive")[-1]
            row(name, *(f"{value:.2f}" for value in (min(values), median(values), high, max(values))))
        errors = sum(phone.errors for phone in phones) + sum(task.done() for task in attending)
        print(f"\nErrors: {errors}. Cores: {process.cpu_percent() / 100:.2f}. MB after each lecture: {memory}")


if __name__ == "__main__":
    main()
