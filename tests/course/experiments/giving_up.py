from nedelko_app.visits.visit import Visit


def weak(scene):
    last = scene(kappa=10)
    return "c" if last.facts["zero"] else "b" if last.number("svm") == 0.5 else "a"


def zero(scene):
    screens = [scene(seed=seed, kappa=0.2) for seed in scene.stops("seed")]
    seeds = [seed for seed, screen in enumerate(screens) if screen.facts["zero"]]
    assert seeds
    return "b" if all(scene(seed=seed, kappa=0.0001).facts["zero"] for seed in seeds) else "a"


def share_of_zero(**link):
    return Visit("giving_up", {"step": "play", **link}).screen().card("many")["zero_w"]


def play():
    opening, rare = share_of_zero(), share_of_zero(model="1", balance="0.1")
    assert share_of_zero(model="1") == "0.5%"
    return "b" if float(rare[:-1]) > 3 * float(opening[:-1]) else "c", rare, opening
