"""Links, tabs, reloads and restarts."""

import psutil
import pytest

import nedelko_core as nk
from benchmarks import harness


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_projector_shows_the_plot_kappa_and_the_risks_at_once(visit, scheme):
    tab = visit("?n=3", color_scheme=scheme)
    for part in tab.page.locator(".nk-panel, .nk-slider, .nk-card").all():
        box = part.bounding_box()
        assert box["y"] + box["height"] <= 768
        assert box["x"] + box["width"] <= 1366
    bayes = tab.live("live.panels[0].plot.marks.find(mark => mark.name === 'Bayes').line.color")
    assert (int(bayes[4:].split(",")[0]) > 128) == (scheme == "dark")


def test_a_deep_link_to_a_fresh_server_and_a_restart_under_it(visit):
    with harness.serve() as first:
        tab = visit("kappa?kappa=1", url=first.url)
        assert tab.risk() == "0.2286"
        assert tab.page.get_by_test_id("stTopNavLink").first.inner_text() == "Explorer"
        tab = visit("?edits=new_1_-4_3", url=first.url)
        tab.slider("Noise weight").press("ArrowRight")
        before = tab.settle().link
    with harness.serve(port=first.port):
        tab.page.wait_for_selector("[data-test-connection-state=CONNECTED]")
        after = tab.press("Add ▲").click(4, -3).link
        assert after["edits"].startswith("new_1_-4_3~new_-1_")
        assert after | {"edits": before["edits"]} == before


def test_the_first_control_moved_after_a_restart_counts(visit):
    with harness.serve() as first:
        tab = visit("?edits=new_1_-4_3", url=first.url)
        before = tab.live("live.message.stamp")
    with harness.serve(port=first.port):
        tab.page.wait_for_function("old => document.querySelector('.nk').live.message.stamp !== old", arg=before)
        tab.settle().slider("Noise weight").press("ArrowRight")
        tab.page.wait_for_url("**noise_weight=0.11*")
        assert tab.settle().link["edits"] == "new_1_-4_3"


def test_a_reload_in_the_middle_of_a_study_gives_the_same_numbers(visit):
    tab = visit("?seed=4")
    tab.page.goto(tab.page.url.split("?")[0] + "experiment?models=3&seed=4&repeats=50000")
    tab.page.locator(".results").wait_for()
    assert tab.page.get_by_text("50,000 of 50,000").count() == 0
    tab.page.reload()
    tab.page.get_by_role("button", name="The study file").wait_for()
    truth = nk.study({"": nk.paper_model(3)}, {"": nk.Logistic()}, repeats=50_000, seed=4).mean_risk("", "")
    assert tab.page.locator(".results td").nth(3).inner_text().startswith(f"{truth.mean:.4f}")


def test_a_phone_shows_a_control_with_the_plot_and_the_risks_that_it_moves(visit):
    tab = visit("outlier", phone=True)
    before = tab.risk()
    tab.page.get_by_test_id("stExpandSidebarButton").tap()
    tab.slider("The outlier's weight").press("ArrowLeft")
    tab.page.wait_for_url("**weight=0.19*")
    score, sheet = tab.settle().page.locator(".nk-score[data-name=SVM]"), tab.page.get_by_test_id("stSidebar")
    assert before != tab.risk() == score.locator("strong").inner_text()
    for part in score, tab.page.locator(".nk-panel").first:
        assert part.bounding_box()["y"] + part.bounding_box()["height"] <= sheet.bounding_box()["y"]


def test_a_phone_shows_the_whole_table(visit):
    table = visit("experiment?repeats=100", phone=True).page.locator(".results")
    assert table.evaluate("node => node.scrollWidth <= node.clientWidth")


def test_late_figures_arrive_whatever_their_order(visit):
    tab = visit("?n=25")
    assert "±" in tab.page.locator(".nk-card[data-name=SVM]").inner_text()
    tab.live("(nedelkoFeeds.reverse(), live.receive(live.latest))")
    assert "±" in tab.page.locator(".nk-card[data-name=SVM]").inner_text()


def test_pages_keep_their_own_state_and_visitors_theirs(visit):
    tab, other = visit("?edits=new_1_-4_3&seed=5"), visit()
    before = tab.link
    tab.page.get_by_role("link", name="The experiment").click()
    tab.page.get_by_role("progressbar").wait_for()
    tab.page.get_by_role("link", name="Explorer").click()  # in the middle of its run
    tab.page.wait_for_url("**edits=*")
    assert tab.settle().link == before
    assert "edits" not in other.press("New sample").link
    assert tab.page.get_by_test_id("stException").count() == 0


def test_the_back_button_goes_back(visit):
    tab = visit()
    before = tab.risk()
    after = tab.press("New sample").risk()
    tab.page.get_by_text("More of the model").click()  # changes no link, so it is no step of the history
    tab.settle().page.go_back()
    assert tab.settle().risk() == before != after
    tab.page.go_forward()
    assert tab.settle().risk() == after


def test_a_link_typed_over_an_open_page_opens(visit):
    tab = visit("outlier?weight=0.3")
    tab.page.goto(tab.page.url.replace("0.3", "0"))
    assert tab.settle().risk("Bayes") == "0.2146"


class SlowLine:
    """The server's replies, which can be held up on their way to a tab."""

    def __init__(self, tab):
        self.tab, self.held = tab, None
        tab.page.route_web_socket("**/_stcore/stream", self.connect)
        tab.page.reload()
        tab.settle()

    def connect(self, socket):
        self.socket = socket
        server = socket.connect_to_server()
        server.on_message(lambda reply: socket.send(reply) if self.held is None else self.held.append(reply))

    def hold_after(self, gesture):
        """Make the gesture, and wait until its plot is among the held replies."""
        self.held = self.held or []
        start = len(self.held)
        gesture()
        for _ in range(200):
            self.tab.page.wait_for_timeout(300)
            if any(b"least risk" in reply for reply in self.held[start:]):
                return self.tab.page.wait_for_timeout(300)
        pytest.fail("the server sent no plot")

    def release(self):
        held, self.held = self.held, None
        for reply in held:
            self.socket.send(reply)
        self.tab.page.wait_for_timeout(500)
        return self.tab.settle()


def test_a_move_taken_back_on_a_slow_line_leaves_the_link_right(visit):
    tab = visit("outlier?weight=0.3")
    line, before = SlowLine(tab), (tab.risk(), tab.link)
    line.hold_after(lambda: tab.slider("The outlier's weight").press("ArrowRight"))
    line.hold_after(lambda: tab.slider("The outlier's weight").press("ArrowLeft"))
    assert (line.release().risk(), tab.link) == before


def test_opening_a_section_on_a_slow_line_keeps_the_move_before_it(visit):
    tab = visit()
    line = SlowLine(tab)
    line.hold_after(lambda: tab.slider("Noise weight").press("ArrowRight"))
    line.hold_after(tab.page.get_by_text("More of the model").click)
    assert line.release().risk("Bayes") == f"{nk.paper_model(2, noise_weight=0.11).bayes_risk():.4f}"
    assert tab.link["noise_weight"] == "0.11"


def test_a_lesson_opens_in_the_explorer(visit):
    tab = visit("outlier?weight=0.3")
    before = tab.risk()
    tab.page.get_by_role("link", name="Open in the Explorer").click()
    tab.page.locator(".nk-slider input:visible").wait_for()
    assert tab.settle().risk() == before
    assert tab.page.get_by_test_id("stAlert").count() == 0


def test_building_a_link_for_a_course_page(visit):
    tab = visit("?seed=3")
    tab.page.get_by_role("button", name="Share").click()
    tab.page.get_by_text("Hide the answers until").click()
    tab.settle().page.get_by_text("Only the plot").click()
    address = tab.page.locator("code", has_text="bare=1").first.inner_text()
    embedded = visit("?" + address.split("?")[1])
    assert not embedded.page.get_by_test_id("stSidebar").is_visible()
    assert embedded.page.locator(".nk-card[data-name=SVM]").count() == 0
    assert embedded.press("Reveal").risk() == tab.risk()


def test_an_upload_is_fitted_and_never_touches_the_disk(visit, server):
    X, y = nk.paper_model(1).sample(60_000, seed=1)
    rows = "".join(f"{a};{b};{'да' if c > 0 else 'нет'}\n" for (a, b), c in zip(X, y, strict=True)).replace(".", ",")
    content = f"рост;<img src=x>;класс\n{rows}".encode("cp1251")
    tab, process = visit("data"), psutil.Process(server.process.pid)
    tab.page.get_by_role("combobox").first.click()
    tab.page.get_by_role("option", name="Upload a file").click()
    tab.page.locator("input[type=file]").wait_for(state="attached")
    written = process.io_counters().write_chars
    tab.page.locator("input[type=file]").set_input_files({"name": "d.csv", "mimeType": "text/csv", "buffer": content})
    tab.page.get_by_text("60,000 rows and 2 features").wait_for()
    assert float(tab.settle().risk("Fisher")) == pytest.approx(0.2146, abs=0.005)
    assert process.io_counters().write_chars - written < len(content) / 2
    assert tab.page.locator(".nk-graph .ytitle").first.text_content() == "<img src=x>"
    assert "да" in tab.page.locator(".nk-legend").inner_text()
    assert tab.press("Zoom in").link == {"data": "file", "kappa": "0.2"}
