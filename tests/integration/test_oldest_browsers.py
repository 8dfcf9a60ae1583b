"""The oldest browsers of docs/hosting.md cannot be installed, so a new one is stripped of what they lack."""

import nedelko_core as nk
from benchmarks import driving, harness

# What came to JavaScript after Safari 16.4, Chrome 110 or Firefox 115.
STRIP = """
    const remove = (owner, names) => names.split(' ').forEach(name => delete owner[name]);
    remove(Iterator.prototype, Object.getOwnPropertyNames(Iterator.prototype).join(' '));
    remove(window, 'Iterator Float16Array requestIdleCallback scheduler navigation');
    remove(Promise, 'withResolvers try');
    remove(Object, 'groupBy');
    remove(Map, 'groupBy');
    remove(Array, 'fromAsync');
    remove(RegExp, 'escape');
    remove(URL, 'canParse parse');
    remove(AbortSignal, 'any');
    remove(Intl, 'Segmenter DurationFormat');
    remove(Uint8Array, 'fromBase64');
    remove(Uint8Array.prototype, 'toBase64');
    remove(URLSearchParams.prototype, 'size');
    remove(Map.prototype, 'getOrInsert getOrInsertComputed');
    remove(String.prototype, 'isWellFormed toWellFormed');
    remove(Set.prototype, 'union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom');
    remove(Element.prototype, 'checkVisibility role');
    remove(HTMLElement.prototype, 'showPopover hidePopover');
    for (const owner of [Blob, Response]) remove(owner.prototype, 'bytes');
"""


def test_the_explorer_and_a_lesson_need_nothing_newer(server):
    with harness.chromium() as browser:
        page, errors = browser.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.add_init_script(STRIP)
        page.goto(server.url)
        driving.slider(page, "noise_weight").press("ArrowRight")
        driving.rest(page)
        assert page.evaluate("[typeof Iterator, typeof Response.prototype.bytes]") == ["undefined"] * 2
        bayes = page.locator(".nk-card[data-id=bayes] strong").inner_text()
        assert bayes == f"{nk.paper_model(2, noise_weight=0.11).bayes_risk():.4f}"
        assert page.locator(".nk-graph .xtick").count() > 3

        # They also fix a box to its query container, as `contain` does.
        page.set_viewport_size({"width": 1000, "height": 400})
        page.goto(f"{server.url}/svm")
        page.add_style_tag(content=".nk { contain: layout }")
        term = page.locator("dfn").last
        term.evaluate("term => term.scrollIntoView({ block: 'center' })")
        term.focus()
        tip = page.get_by_role("tooltip").bounding_box()
        assert 0 < term.bounding_box()["y"] - tip["y"] - tip["height"] < 10
        browser.close()
    assert not errors
