"""Links, the history, reloads, restarts, slow lines and old browsers."""

import re
import sys
import time

import psutil
import pytest

import nedelko_core as nk
from benchmarks import harness

# Safari before 18.4, Chrome before 122 and Firefox before 131 lack these.
NO_ITERATOR_HELPERS = """
    const prototype = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
    for (const name of Object.getOwnPropertyNames(prototype)) delete prototype[name];
    delete window.Iterator;
"""
WATCH_FOR_NOT_FOUND = """
    new MutationObserver(() => { window.notFound ||= document.body?.textContent.includes("Page not found") })
        .observe(document, { childList: true, subtree: true });
"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_projector_shows_the_plot_the_sliders_and_the_risks_at_once(show, scheme):
    tab = show("?n=3").in_scheme(scheme)
    for part in tab.page.locator(".nk-panel, .nk-is-slider:visible, .nk-card").all():
        box = part.bounding_box()
        assert box["y"] + box["height"] <= 768
        assert box["x"] + box["width"] <= 1366
    red, _, _, opacity = max((tab.colour_at(0.6 * y, y) for y in (-4, -4.05, -4.1)), key=lambda colour: colour[3])
    assert (red > 128, opacity > 100) == (scheme == "dark", True), "the Bayes line is not in the theme's ink"


def test_a_browser_without_iterator_helpers_draws(new_tab, server):
    tab = new_tab()
    tab.page.add_init_script(NO_ITERATOR_HELPERS)
    tab.page.goto(server.url)
    assert tab.settle().page.evaluate("[].keys().toArray") is None
    tab.slider("Noise weight").press("ArrowRight")
    assert tab.settle().risk("bayes") == f"{nk.paper_model(2, noise_weight=0.11).bayes_risk():.4f}"
    assert tab.page.locator(".nk-graph .xtick").count() > 3


def test_a_deep_link_to_a_fresh_server_and_a_restart_under_it(new_tab):
    with harness.serve() as first:
        tab = new_tab()
        tab.page.add_init_script(WATCH_FOR_NOT_FOUND)
        tab.page.goto(f"{first.url}/outlier?weight=0")
        assert not tab.settle().page.evaluate("window.notFound")
        assert tab.risk() == "0.2146"
        assert tab.page.evaluate("history.length") == 2  # the blank tab, and this page
        assert not [file for file in psutil.Process(first.process.pid).memory_maps() if "pandas" in file.path]
        tab.follow("Explorer").press("Add ●").click(-4, 3)
        before = tab.link
    tab.slider("Noise weight").press("ArrowRight")
    with harness.serve([sys.executable, "-m", "nedelko_app"], port=first.port) as second:
        entry = re.search(r"static/js/index[^\"]*js", tab.page.request.get(second.url).text())[0]
        assert tab.page.request.get(f"{second.url}/{entry}").headers["content-encoding"] == "gzip"
        assert tab.settle().link == before | {"noise_weight": "0.11"}
        assert "seed=1" in tab.press("New sample").page.url.split(f"{first.port}/?")[1]


def test_back_gives_the_previous_page_as_it_was_left(show):
    tab = show("?edits=new_1_-4_3&seed=5")
    explorer = tab.link, tab.risk()
    tab.page.get_by_role("button", name="Lessons").click()
    tab.follow("outlier").page.locator(".nk-steps a").nth(1).click()
    lesson = tab.settle().page.url, tab.risk()
    assert (tab.follow("Explorer").link, tab.risk()) == explorer
    tab.page.go_back()
    assert (tab.settle().page.url, tab.risk()) == lesson
    tab.page.go_back()
    tab.settle().page.go_back()
    assert (tab.settle().link, tab.risk(), tab.notices) == (*explorer, [])


def test_back_from_the_explorer_keeps_the_lesson(show):
    tab = show("outlier?weight=0.3")
    before = tab.risk()
    assert (tab.follow("Open in the Explorer").risk(), tab.notices) == (before, [])
    tab.page.go_back()
    assert (tab.settle().link["weight"], tab.risk(), tab.notices) == ("0.3", before, [])


def test_each_gesture_is_a_step_of_the_history(show):
    tab = show()
    before = tab.risk()
    after = tab.press("New sample").risk()
    tab.page.get_by_text("More of the model").click()  # changes no link, so it is no step
    tab.press("Share").press("Close").page.go_back()
    tab.page.wait_for_url("**seed=0*")
    assert tab.settle().risk() == before != after
    tab.page.go_forward()
    assert tab.settle().risk() == after


def test_back_closes_a_dialog_and_keeps_the_last_edit(show):
    tab = show().press("New sample").press("Share")
    tab.page.go_back()
    tab.page.locator("dialog").wait_for(state="detached")
    assert tab.settle().link["seed"] == "1"


def test_a_quiz_and_hidden_controls_stay_on_their_own_page(show):
    tab = show("?quiz=1&hide=kappa,n").follow("New here").follow("Begin")
    assert tab.player("[player.store.sheet.guide.index, player.store.sheet.concealed]") == [0, False]
    assert tab.follow("Explorer").slider("κ").is_visible()
    assert not {"quiz", "hide"} & set(tab.link)


def test_an_upload_on_a_slow_line_sends_each_byte_once_and_shows_its_progress(new_tab, server):
    tab, sent = new_tab(), []
    seconds_a_byte = 8 / 200_000

    def connect(socket):
        upstream = socket.connect_to_server()

        def send_slowly(message):
            sent.append(len(message))
            tab.page.wait_for_timeout(1000 * seconds_a_byte * len(message))
            upstream.send(message)

        socket.on_message(send_slowly)

    tab.page.route_web_socket("**/_stcore/stream", connect)
    tab.page.goto(f"{server.url}/data?data=file")
    table = "x,z,group\n" + "".join(f"{row % 97}.12345,{row % 89}.54321,{'ab'[row % 2]}\n" for row in range(3200))
    file = {"name": "slow.csv", "mimeType": "text/csv", "buffer": table.encode()}
    tab.settle().page.locator("input[type=file]").first.set_input_files(file)
    tab.page.wait_for_function("() => document.querySelector('progress')?.value > 0")
    tab.page.locator(".nk-card").first.wait_for()
    assert sum(size for size in sent if size > 5000) < 1.45 * len(table)  # base 64 takes a third more


def test_back_in_the_middle_of_play_keeps_the_edit_before_it(show):
    tab = show()
    tab.slider("Noise weight").press("Home")
    tab.settle().page.locator("[data-key=kappa]").get_by_role("button", name="Play").click()
    # Back must find the played slider between two steps, with no frame on its way.
    tab.page.wait_for_function("""() => { const { store } = document.querySelector('.nk').player;
        return store.held && store.idle && (history.back() ?? true) }""")
    tab.page.get_by_role("button", name="Pause").wait_for(state="detached")
    assert (tab.settle().link["noise_weight"], tab.link["kappa"]) == ("0", "0.2")
    assert tab.player("player.store.control('kappa').text") == "0.2"
    tab.page.go_back()
    assert tab.settle().link["noise_weight"] == "0.1"


def test_on_a_slow_line_no_gesture_is_lost_and_no_number_stands_under_another_label(new_tab, server):
    tab, held = new_tab(), []
    sockets = []

    def connect(socket):
        sockets.append(socket)
        socket.connect_to_server().on_message(lambda reply: held.append(reply) if held else socket.send(reply))

    tab.page.route_web_socket("**/_stcore/stream", connect)
    tab.page.goto(server.url)
    before = tab.settle().risk()
    held.append(None)
    for name in "Noise weight", "Noise weight", "Separation", "Noise weight":
        tab.slider(name).press("ArrowRight")
    tab.page.get_by_role("button", name="New sample").click()
    assert (tab.slider("Noise weight").get_attribute("aria-valuetext"), tab.risk()) == ("0.1", before)
    replies = held[1:]
    held.clear()
    for reply in replies:
        sockets[0].send(reply)
    model = nk.paper_model(2, noise_weight=0.13, mean_1=1.05)
    assert tab.settle().risk() == f"{model.risk(nk.SVM(0.2).fit(*model.sample(30, 1))):.4f}"


def test_a_gesture_made_while_the_network_is_down_counts_when_it_is_back(new_tab, server):
    tab, sockets = new_tab(), []
    tab.page.route_web_socket("**/_stcore/stream", lambda socket: sockets.append(socket.connect_to_server()))
    tab.page.goto(server.url)
    tab.settle().page.route("**/_stcore/health", lambda route: route.abort())
    sockets[0].close()
    tab.page.wait_for_selector("[data-test-connection-state]:not([data-test-connection-state=CONNECTED])")
    tab.page.get_by_role("button", name="New sample").click()
    tab.page.unroute("**/_stcore/health")
    assert tab.settle().link["seed"] == "1"


def test_the_menu_remembers_a_secret_but_puts_it_in_no_link(show):
    tab = show("homework")
    secret = tab.page.locator("[data-key=secret] input").input_value()
    assert secret not in tab.follow("Explorer").page.content()
    tab.page.get_by_role("button", name="More").click()
    assert tab.follow("Homework").page.locator("[data-key=secret] input").input_value() == secret


def test_building_a_link_for_a_course_page_and_copying_it_over_plain_http(visit, show):
    tab = visit("?seed=3").press("Share")
    tab.page.get_by_text("Hide the answers until").click()
    tab.settle().page.get_by_text("Only the plot").click()
    address = tab.settle().page.locator("code").first.inner_text()
    tab.page.evaluate("""() => { delete Navigator.prototype.clipboard;
        document.addEventListener('copy', () => { window.copied = String(getSelection()) }) }""")
    tab.page.get_by_role("button", name="Copy").first.click()
    assert tab.page.evaluate("window.copied") == address
    embedded = show("?" + address.split("?")[1])
    assert embedded.page.locator(".nk-bar, .nk-side, .nk-card").count() == 0
    assert embedded.press("Reveal").risk() == tab.risk()


def test_the_browsers_language_is_the_default_and_a_switch_overrides_it(visit):
    tab = visit("outlier", locale="ru-RU")
    assert (tab.page.locator(".nk").get_attribute("lang"), "lang" in tab.link) == ("ru", False)
    before = tab.risk()
    tab.page.locator("[data-key=lang] select").select_option("en")
    assert tab.settle().risk() == before.replace(",", ".") != before
    assert tab.follow("Explorer").link["lang"] == "en"


def test_a_prediction_is_answered_with_its_own_reason(show):
    tab = show("outlier")
    while not tab.page.locator(".nk-prediction").count():
        tab.follow("Next")
    verdicts = []
    for option in tab.page.locator(".nk-prediction button").all():
        option.click()
        verdicts.append(tab.settle().page.locator(".nk-verdict").inner_text())
    assert len(set(verdicts)) == len(verdicts)
    assert sum(verdict.startswith("Right.") for verdict in verdicts) == 1


def test_a_task_waits_for_its_step_s_guess(show):
    tab = show("scaling?step=collinear")
    assert not tab.page.locator(".nk-task").count()
    assert tab.press("Nothing").page.locator(".nk-task").count()


def test_heavy_work_lets_others_in_and_ends_with_its_tab(visit, new_tab, server):
    heavy = new_tab()
    heavy.page.goto(f"{server.url}/?n=2000&methods=least_error&others=1&numbers=all")
    heavy.page.locator(".nk-card").first.wait_for()
    assert visit("?seed=77").press("New sample").link["seed"] == "78"
    assert not heavy.page.locator(".nk[data-idle]").count(), "the heavy page ended first, so this shows nothing"
    heavy.page.close()
    time.sleep(2)
    process = psutil.Process(server.process.pid)
    before = process.cpu_times().user
    time.sleep(1)
    assert process.cpu_times().user - before < 0.1
