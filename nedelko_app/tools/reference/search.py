"""A visitor's own search for a reference model."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from nedelko_core.formats.files import write_distribution
from nedelko_core.formats.links import Several, Switch
from nedelko_core.formats.toml import TOML_MEDIA_TYPE
from nedelko_core.methods import METHODS
from nedelko_core.parameters import SAMPLE_SIZE, Choice, decades
from nedelko_core.studies import search
from nedelko_core.text import fixed
from nedelko_core.words import Numeral, _, counted, joined

from ...ui import cards
from ...ui.blocks import Block, Code, Download, Field, Group, Progress, Text, prose
from ...ui.controls import Button
from ...ui.form import Form
from ...ui.screen import Card, Screen
from .pictures import INTERVAL, LEAD, MEANING, methods, picture, picture_keys, ways_on

QUICK = {key: cls.label for key, cls in METHODS.items() if cls().effort(30) == 1}
METHOD = Choice(_("Method"), _("The method whose lead is sought."), QUICK)
TRAIL = Switch(_("Find where it trails"), _("Seek its weakness instead."))
HEAVY_TAILS = Switch(_("Heavy tails"), _("Let the classes be Student's t, and seek their degrees of freedom too."))
SIZE = replace(SAMPLE_SIZE, stops=decades(10, 100))
GENERATIONS = replace(search.GENERATIONS, stops=(2, 5, 10, 20))
START = Button(_("Search"), primary=True)
VIEW = Field("show", labelled=False, given=True)
BIASED = cards.Quantity(
    "search_lead",
    _("on the search's own samples"),
    _("The search picks whatever did best on its own samples, luck included, so this figure tends to flatter it."),
)


@dataclass(frozen=True)
class SearchState:
    """A search runs once it is `started`, which the link keeps, so that a reload finds it again."""

    method: str
    rivals: tuple[str, ...]
    n: int
    dimensions: int
    heavy_tails: bool
    trail: bool
    generations: int
    seed: int
    started: bool

    @classmethod
    def read(cls, form: Form, show: bool) -> Self:
        """Its keys stay in the link while it is not on `show`."""
        stops = ["started"]
        method = form.control("method", METHOD, "fisher", resets=["rivals", *stops], show=show, menu=True)
        others = {key: label for key, label in QUICK.items() if key != method}
        rival_menu = Several(_("Rivals"), _("It is measured against the best of these."), others)
        rivals = form.control("rivals", rival_menu, tuple(search.default_rivals(method)), stops, show=show)
        n = form.control("n", SIZE, 30, stops, show=show)
        dimensions = form.control("dimensions", search.FEATURES, 2, stops, show=show)
        with form.group(_("More of the search")):
            heavy_tails = form.control("heavy_tails", HEAVY_TAILS, False, stops, show=show)
            trail = form.control("trail", TRAIL, False, stops, show=show)
            generations = form.control("generations", GENERATIONS, 5, stops, show=show)
        seed = form.seed(resets=stops, show=show)
        started = form.value("started", Switch(), False)
        form.button("start", START, {"started": "1"}, show=show and not started, place="inline")
        return cls(method, rivals, n, dimensions, heavy_tails, trail, generations, seed, started)

    @property
    def keys(self) -> tuple[str, ...]:
        return self.method, *self.rivals

    @property
    def effort(self) -> search.Effort:
        """Far less than the command's own, as the server is shared."""
        repeats, confirm = (200, 20_000) if self.dimensions == 2 else (30, 2000)
        return search.Effort(self.generations, repeats, confirm)

    @property
    def command(self) -> str:
        words = ["nedelko search", self.method, "--rivals", *self.rivals, f"--n {self.n}"]
        if self.dimensions != 2:
            words.append(f"--dimensions {self.dimensions}")
        if self.heavy_tails:
            words.append("--heavy-tails")
        if self.trail:
            words.append("--trail")
        words += [f"--{name} {value}" for name, value in self.effort._asdict().items()]
        return " ".join([*words, f"--seed {self.seed}"])


def first_screen(state: SearchState) -> Screen:
    action = Progress(0, _("The search is starting.")) if state.started else Field("start", given=True)
    return Screen(above=[VIEW, _introduction(), action], below=_command(state), unfinished=state.started)


def screens(state: SearchState) -> Iterator[Screen]:
    if not state.started:
        yield first_screen(state)
        return
    run = search.Search(
        METHODS[state.method](),
        methods(state.rivals),
        state.n,
        state.effort,
        dimensions=state.dimensions,
        heavy_tails=state.heavy_tails,
        trail=state.trail,
        seed=state.seed,
    )
    model = None
    for now in run.stream():
        if now.model != model:
            model = now.model
            plot = picture(model, state.keys, state.n)
        screen = Screen([plot], legend=picture_keys(model, state.keys), below=_command(state))
        if now.finding:
            yield _found(screen, state, now.finding)
        else:
            yield replace(screen, above=[VIEW, _introduction(), _progress(now)], unfinished=True)


def _found(screen: Screen, state: SearchState, finding: search.Finding) -> Screen:
    figures = [INTERVAL(Numeral(f"± {fixed(finding.lead.margin)}")), BIASED(fixed(finding.search_lead))]
    note = counted("From {count:,} fresh sample.", "From {count:,} fresh samples.", finding.lead.count)
    method = METHODS[state.method]
    card = Card(state.method, method.label, method.colour, LEAD(fixed(finding.lead.mean)), figures, note)
    file = Download(
        "distribution",
        _("Save as a file"),
        "distribution.toml",
        TOML_MEDIA_TYPE,
        lambda: write_distribution(finding.model),
    )
    return replace(
        screen,
        cards=[card, replace(cards.bayes_card(finding.model), colour="")],
        above=[VIEW, _introduction()],
        aside=[Group([*ways_on(finding.model, state.keys, state.n), file])],
    )


def _introduction() -> Block:
    about = _(
        "The search tries many distributions whose best boundary is linear, and in each *generation* breeds "
        "new ones from the best. The lead of the one that it picks is then measured on fresh samples."
    )
    return prose(joined([MEANING, about]), given=True)


def _progress(now: search.Progress) -> Progress:
    if now.confirmed:
        return Progress(now.done, _("The lead is being measured on fresh samples."))
    text = _("The lead of the best find so far, on the search's own samples: {lead}", lead=fixed(now.lead))
    return Progress(now.done, text)


def _command(state: SearchState) -> list[Block]:
    text = _("This command makes the same search on your own machine, where it can have more generations:")
    return [Text(text, "caption", given=True), Code(state.command, given=True)]
