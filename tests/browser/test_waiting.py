"""What a visitor sees and can do while the server is slow."""

HOLD_REPLIES = """(() => { const ask = player.host.ask.bind(player.host);
    window.gates = [];
    window.letThrough = () => { player.host.ask = ask; for (const open of gates) open() };
    window.undo = letThrough;
    player.host.ask = (request) => new Promise((open) => gates.push(open)).then(() => ask(request)) })()"""
WAITED = """seconds => { const notice = document.querySelector('.nk-waiting');
    for (const animation of notice?.getAnimations() ?? []) animation.currentTime += 1000 * seconds;
    return Boolean(notice) && getComputedStyle(notice).visibility === 'visible' }"""


def test_a_dialog_closes_while_its_file_is_made(show):
    tab = show("?dialog=export")
    tab.player(HOLD_REPLIES)
    tab.page.get_by_role("button", name="HTML").click()
    tab.page.keyboard.press("Escape")
    assert tab.page.get_by_role("dialog").count() == 0
    tab.page.evaluate("letThrough()")
    assert tab.settle().page.get_by_role("dialog").count() == 0


def test_waiting_shows_for_a_gesture_that_is_not_answered_and_not_for_long_work(show):
    tab = show()
    tab.player(HOLD_REPLIES)
    tab.player("player.store.change('others', '1')")
    assert [tab.page.evaluate(WAITED, seconds) for seconds in (0, 4, 6)] == [False, True, True]
    tab.page.evaluate("gates.shift()()")  # the gesture's reply, after which the long work is asked for
    tab.page.wait_for_function("gates.length")
    assert not tab.page.evaluate(WAITED, 8)
    assert tab.page.evaluate(WAITED, 8), "a server that has gone must be noticed"


def test_a_pasted_table_acts_at_once_and_shows_its_progress(visit):
    tab = visit("data?data=paste", permissions=["clipboard-read", "clipboard-write"])
    rows = "\n".join(f"{i % 7},{i * i % 11},{'ab'[i % 2]}" for i in range(20))
    tab.page.evaluate("text => navigator.clipboard.writeText(text)", f"p,q,class\n{rows}")
    tab.player(HOLD_REPLIES)
    tab.page.locator("textarea").press("ControlOrMeta+v")
    tab.page.get_by_role("progressbar", name="Uploading").wait_for()
    tab.page.evaluate("letThrough()")
    assert tab.settle().page.locator(".nk-card").count() == 3
    assert tab.page.evaluate("document.activeElement.tagName") == "TEXTAREA"
