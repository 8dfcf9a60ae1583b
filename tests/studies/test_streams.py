"""Links promise the same numbers for years, and NumPy promises no stable streams. These values are release 1.1.0's."""

import numpy as np
import pytest

import nedelko_core as nk
from nedelko_core.studies.replicates import chunks, draw


def test_numpys_streams():
    def stream():
        return np.random.default_rng(np.random.SeedSequence([7, 3, 30], spawn_key=(1,)))

    # So many draws reach the rare branches of the normal sampler too.
    assert stream().standard_normal(200_000).sum() == pytest.approx(578.0180813217202, abs=1e-8)
    assert stream().random(200_000).sum() == pytest.approx(99967.3700588302, abs=1e-8)


@pytest.mark.parametrize(
    ("n", "sizes"),
    [(1, [128, 1024, 4096, 4096]), (30, [125, 1000, 4000, 4000]), (7000, [4, 17, 17, 17]), (10**6, [1, 1, 1, 1])],
)
def test_the_chunks_sizes_in_the_plane(n, sizes):
    assert [len(chunk) for chunk in chunks(n, 2, sum(sizes))] == sizes


def test_a_late_replicates_sample():
    X, y = draw(nk.paper_model(2), 30, 7, range(5130, 5131))
    assert X[0, -1] == pytest.approx([-2.451597861424035, -0.4437776226727649], abs=1e-12)
    assert y.sum() == -2
