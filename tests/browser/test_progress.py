"""What a student's browser remembers."""

from nedelko_app.course.script import script_of

STEP = next(step for step, words in script_of("fisher", "en").steps.items() if words.question)
REFUSE_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('denied') } })"


def guess(tab, right):
    guesses = tab.player("player.store.sheet.guide.prediction.guesses")
    tab.page.locator(".nk-prediction button").nth([one["right"] for one in guesses].index(right)).click()
    return tab.settle()


def verdict(tab):
    return tab.page.locator(".nk-verdict b").all_inner_texts()


def test_a_student_continues_revises_and_clears(visit, server):
    tab = guess(visit(f"fisher?step={STEP}"), right=False)
    problem = tab.follow("Practice").link["problem"]
    tab.page.goto(f"{server.url}/start")
    assert "/" in tab.settle().page.locator(".nk-tile .nk-done").inner_text()
    assert tab.follow("Continue").link["problem"] == problem
    assert verdict(tab.follow(script_of("fisher", "en").steps[STEP].heading)) == ["Not so."]

    tab.page.goto(f"{server.url}/revise")
    assert (tab.settle().link["lesson"], tab.link["step"], verdict(tab)) == ("fisher", STEP, [])
    assert verdict(guess(tab, right=True)) == ["Right."]
    tab.page.goto(f"{server.url}/revise")
    assert "lesson" not in tab.settle().link

    tab.follow("Start here").page.once("dialog", lambda dialog: dialog.accept())
    assert not tab.press("Clear my progress").page.locator(".nk-done").count()
    assert tab.page.evaluate("localStorage.getItem('nedelko-progress')") is None


def test_a_browser_that_refuses_storage_remembers_while_the_tab_lasts(new_tab, server):
    tab = new_tab()
    tab.page.add_init_script(REFUSE_STORAGE)
    tab.page.goto(f"{server.url}/fisher?step={STEP}")
    guess(tab.settle(), right=True).follow("Next")
    assert verdict(tab.follow("Back")) == ["Right."]


def test_a_double_click_on_the_solution_keeps_the_problem(show):
    tab = show("kappa?step=practice&problem=1")
    tab.page.get_by_role("button", name="Show the solution").dblclick(delay=150)
    assert tab.settle().link["problem"] == "1"
    assert tab.page.get_by_text("Solution.", exact=True).is_visible()
