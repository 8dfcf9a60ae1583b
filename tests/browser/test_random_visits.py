"""Random gestures, menus, Back and reloads checked against a model of what each should leave."""

import random
from urllib.parse import parse_qsl, urlsplit

from nedelko_app.course.contents import LESSONS
from nedelko_app.visits.menu import HOME, NAMES
from nedelko_app.visits.visit import Visit
from nedelko_core.words import translate
from tests.browser.conftest import EVERY_STEP

ACTIONS = 6 if EVERY_STEP else 4  # on each page
SOME_LESSONS = ("basics", "outlier", "costs", "perceptron")  # between them they have every kind of control
TOURED = [name for name in NAMES if EVERY_STEP or name not in LESSONS or name in SOME_LESSONS]
# The experiment's default takes seconds, which would be spent at every gesture.
FIRST_LINKS = {"experiment": {"repeats": "100", "models": "1,3"}} | {name: {"step": "play"} for name in LESSONS}
SLOW_KEYS = ["search", "repeats"] if EVERY_STEP else ["search", "repeats", "show", "data", "methods", "n"]
READ_CONTROLS = """() => Object.fromEntries([...document.querySelectorAll('main .nk-control')].map(node => {
    const field = node.querySelector('select, :scope > input:not([type]), input[type=checkbox]');
    const pressed = [...node.querySelectorAll('[aria-pressed=true]')].map(button => button.textContent);
    const shown = field?.selectedOptions ? [field.selectedOptions[0].text]
        : field?.type === 'checkbox' ? [String(+field.checked)] : field ? [field.value] : pressed;
    return [node.dataset.key, shown] }))"""
IS_DRAWN = """page => { const { drawn, panels } = document.querySelector('.nk').player;
    return drawn.page === page && panels.length > 0 && panels.every(panel => panel.painted) }"""
READ_CARDS = """() => [...document.querySelectorAll('.nk-card')]
    .map(card => [card.dataset.id, card.querySelector('strong').textContent])"""


def should_show(control, language):
    if control.type in ("slider", "number"):
        return [translate(control.shown, language)]
    if control.type in ("switch", "typed"):
        return [control.text]
    return [translate(option.label, language) for option in control.options if option.text in control.text.split(",")]


def check(tab):
    """The controls and the cards on screen are those that the address gives when Python opens it afresh."""
    parts = urlsplit(tab.settle().page.url)
    visit = Visit(parts.path.strip("/") or HOME, dict(parse_qsl(parts.query, keep_blank_values=True)))
    sheet = visit.sheet()
    if sheet.screen.unfinished:
        *_, last = visit.page.refine(visit.state)
        sheet = visit.sheet(last)
    assert not sheet.warnings, tab.page.url
    public = {control.key: control for control in sheet.controls if control.key not in visit.form.private}
    shown = {key: texts for key, texts in tab.page.evaluate(READ_CONTROLS).items() if key in public}
    assert shown == {key: should_show(public[key], sheet.language) for key in shown}, tab.page.url
    cards = [[card.id, translate(card.headline.value, sheet.language)] for card in sheet.screen.cards]
    assert tab.page.evaluate(READ_CARDS) == cards, tab.page.url
    assert not tab.page.locator(".nk-notice.nk-error").count(), tab.page.url


def gesture(tab, rng):
    """A burst of one to three, with no wait between them."""
    tab.page.evaluate("document.querySelectorAll('main .nk-controls details').forEach(fold => { fold.open = true })")
    kinds = "input[type=range], select, input[type=checkbox], button:enabled:not(.nk-play)"
    spared = ", ".join(f"[data-key={key}]" for key in SLOW_KEYS)
    targets = tab.page.locator(f"main .nk-control:not({spared})").locator(kinds)
    targets = targets.or_(tab.page.locator(".nk-handle")).filter(visible=True)
    for _ in range(rng.randint(1, 3)):
        if not (found := targets.element_handles()):
            return
        rng.choice(found).evaluate(
            """(node, draw) => {
                const send = kind => node.dispatchEvent(new Event(kind, { bubbles: true }));
                if (node.type === 'range') { node.value = +node.value + (draw < 0.5 ? -2 : 1); send('input') }
                else if (node.options) { node.selectedIndex = draw * node.options.length; send('change') }
                else if (node.matches('.nk-handle'))
                    node.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowUp' }));
                else node.click() }""",
            rng.random(),
        )


def test_every_lesson_is_drawn(show):
    """Its long work is not awaited. An error of the player's fails any test."""
    tab = show()
    for lesson in LESSONS:
        tab.turn_to(f"{lesson}?step=play").page.wait_for_function(IS_DRAWN, arg=lesson)
        assert not tab.page.locator(".nk-notice.nk-error").count(), lesson


def test_the_controls_the_cards_and_the_address_always_agree(visit):
    rng, tab = random.Random(0), visit()
    left = {}  # each page's address as it was last seen
    for name in TOURED:
        came_from = tab.page.url
        tab.player(f"player.go({name!r}, {FIRST_LINKS.get(name, {})})")
        check(tab)
        for action in rng.choices(["gesture", "menu and back", "back and forward", "reload"], [16, 3, 3, 1], k=ACTIONS):
            here = tab.page.url
            if action == "gesture":
                gesture(tab, rng)
            elif action == "reload":
                tab.page.reload()
                left.clear()
            elif action == "back and forward" and here != came_from:
                tab.page.go_back()
                check(tab)
                tab.page.go_forward()
            elif action == "menu and back" and (others := sorted(left.keys() - {name, "task"})):  # which no menu has
                other = rng.choice(others)
                path = "/" if other == HOME else f"/{other}"
                entry = tab.page.locator(f".nk-menu a:is([href='{path}'], [href^='{path}?'])")
                entry.evaluate("link => link.click()")
                check(tab)
                assert tab.link | {"lang": ""} == left[other] | {"lang": ""}
                tab.page.go_back()
            check(tab)
            assert action == "gesture" or tab.page.url == here
        left[name] = tab.link
