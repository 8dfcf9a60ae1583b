def test_a_cell_of_the_map_tells_its_figures_and_opens_on_a_click(show):
    tab = show("experiment?show=map&n=inf&across=noise_weight&up=angle&methods=fisher,logistic")
    grid = tab.page.locator(".nk-surface")
    box = grid.bounding_box()
    cell = {"x": box["width"] * 5.5 / 12, "y": box["height"] * 3.5 / 12}
    grid.hover(position=cell)
    fisher = tab.page.locator(".nk-point-tip").inner_text().split("Fisher: ")[1][:6]
    grid.click(position=cell)
    tab.page.locator(".nk-table").wait_for()
    tab.settle()
    assert (tab.link["noise_weight"], tab.link["angle"]) == ("0.1", "40")
    assert fisher in tab.page.locator(".nk-table").inner_text()
    tab.page.get_by_text("Map", exact=True).first.click()
    tab.settle()
    assert (tab.link["up"], "angle" in tab.link) == ("angle", False)
