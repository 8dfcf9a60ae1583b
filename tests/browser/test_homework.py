"""A lecturer's way from the page to a Moodle file."""

from xml.etree import ElementTree


def test_a_count_that_is_still_being_typed_reaches_the_file(show):
    tab = show("homework")
    secret = tab.page.get_by_label("Secret", exact=True).input_value()
    tab.press("Русский")
    tab.page.get_by_label("Number of variants").fill("4")
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Moodle file").click()

    questions = ElementTree.parse(download.value.path()).findall("question[@type='numerical']")
    assert len(questions) == 4 * 6
    assert questions[0].findtext("name/text") == "Байесовский риск (001)"
    assert secret not in tab.settle().page.url
