"""The app in a frame, under the path at which Community Cloud serves it."""

from urllib.parse import urlsplit

from nedelko_app.visits.visit import Visit


def outer_address(tab):
    """The page and the query that the frame last asked its parent to show."""
    tab.driver.switch_to.default_content()
    messages = tab.run("return messages.filter(message => message.stCommVersion === 1)")
    last = {message["type"]: message for message in messages}
    tab.driver.switch_to.frame(0)
    return last["SET_CURRENT_PAGE_NAME"]["currentPageName"], last["SET_QUERY_PARAM"]["queryParams"]


def test_a_deep_link_the_menu_back_and_share(tab, cloud):
    tab.open_in_frame(cloud, "svm?step=play&kappa=1")
    lesson = urlsplit(tab.url)
    risk = Visit("svm", {"step": "play", "kappa": "1"}).sheet().screen.card("svm").headline.value
    assert (lesson.path, tab.link["kappa"], tab.risk()) == ("/~/+/svm", "1", risk)
    assert outer_address(tab) == ("svm", f"?{lesson.query}")

    explorer = urlsplit(tab.press("Explorer").press("New sample").url)
    assert (explorer.path, tab.link["seed"]) == ("/~/+/", "1")
    assert outer_address(tab) == ("", f"?{explorer.query}")

    assert (tab.back().back().url, tab.risk()) == (lesson.geturl(), risk)
    assert outer_address(tab) == ("svm", f"?{lesson.query}")
    assert tab.press("Share").find("dialog code").text == f"{cloud.removesuffix('/~/+')}/svm?{lesson.query}"
