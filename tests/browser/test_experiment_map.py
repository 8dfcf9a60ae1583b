def test_a_cell_of_the_map_tells_its_figures_and_opens_on_a_click(visit):
    tab = visit("experiment?show=map&n=inf&across=noise_weight&up=angle&methods=fisher,logistic")
    tab.page.mouse.move(*tab.pixel(5, 8))
    fisher = tab.page.locator(".nk-point-tip").inner_text().split("Fisher: ")[1][:6]
    tab.click(5, 8)
    tab.page.wait_for_url("**show=spread**")
    tab.settle()
    assert (tab.link["noise_weight"], tab.link["angle"]) == ("0.1", "40")
    assert fisher in tab.page.locator(".nk-table").inner_text()
