"""The app by keyboard alone: the focus is always somewhere, and can be seen."""

FOCUS = """() => { const focused = document.querySelector('.nk :focus-visible');
    const isSeen = focused?.offsetWidth && !focused.disabled && getComputedStyle(focused).outlineStyle !== 'none';
    return isSeen ? focused.ariaLabel ?? focused.textContent : null }"""
MOST_STOPS = 80


def keys(tab, *names):
    """Press these keys, and give the name of what then has the focus."""
    for name in names:
        tab.page.keyboard.press(name)
        focus = tab.settle().page.evaluate(FOCUS)
        assert focus is not None, f"the focus was lost after {name}"
    return focus


def reach(tab, name, key="Tab"):
    assert any(keys(tab, key).startswith(name) for _ in range(MOST_STOPS)), f"{name} cannot be reached"


def test_a_visit_by_keyboard(visit):
    tab = visit("?yours=1&edits=new_1_0_0")
    tab.page.keyboard.press("Tab")  # the page's scrolling box
    reach(tab, "Share")
    assert keys(tab, "Enter", "Tab", "Escape") == "Share"

    reach(tab, "Noise weight")
    assert tab.page.get_by_role("tooltip").is_visible()
    keys(tab, "Tab", "ArrowRight")
    assert (tab.link["noise_weight"], tab.page.get_by_role("tooltip").count()) == ("0.11", 0)
    reach(tab, "More of the model")
    keys(tab, "Enter")
    assert tab.slider("Noise spread").is_visible()
    reach(tab, "SVM's κ")
    assert [keys(tab, "Tab") for _ in range(3)] == ["SVM's κ", "Play", "C"]
    reach(tab, "Clear")
    keys(tab, "Enter")  # which disables the button
    assert "edits" not in tab.link
    reach(tab, "Your line's second")
    keys(tab, "ArrowRight")
    assert float(tab.link["to"].split("_")[0]) > 0

    tab.page.evaluate("document.addEventListener('keydown', () => { window.streamlitHeard = true })")
    keys(tab, "r", "c")
    assert not tab.page.evaluate("window.streamlitHeard")

    reach(tab, "Lessons", "Shift+Tab")
    assert keys(tab, "Enter", "Tab", "Escape").startswith("Lessons")
    first = keys(tab, "Enter", "Tab", "Enter")
    assert first == tab.page.locator(".nk-step h2").inner_text()
    reach(tab, "Next")
    assert first != keys(tab, "Enter") == tab.page.locator(".nk-step h2").inner_text()
