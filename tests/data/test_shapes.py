import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.decomposition import PCA

from kmeans_gui.data.blobs import Blob, another_blob, random_blobs
from kmeans_gui.data.projection import project
from kmeans_gui.data.scaling import Scaling
from kmeans_gui.data.shapes import SHAPES, Generated


@pytest.mark.parametrize("name", [name for name in SHAPES if name != "empty"])
@pytest.mark.parametrize("n", [1, 2, 301])
def test_shapes_obey_n_and_the_seed(name, n):
    first, again, other = (
        Generated(name, n, seed, SHAPES[name].blobs).dataset() for seed in (1, 1, 2)
    )
    assert first.values.shape == (n, SHAPES[name].dimensions) and (
        first.groups is None or len(first.groups) == n
    )
    assert (first.values == again.values).all() and (first.values != other.values).all()


def test_the_default_blobs_are_scikit_learns():
    X, groups = make_blobs(300, centers=[(0, 0), (5, 5), (0, 5)], shuffle=False, random_state=0)
    ours = Generated().dataset()
    assert (ours.values == X).all() and (ours.groups == groups).all()


def test_a_constant_column_standardizes_to_nothing():
    X = np.array([(1, 7, 0.1), (2, 7, 0.1), (9, 7, 0.1)])
    scaled = Scaling.of(X, "standardize").apply(X)
    assert not scaled[:, 1:].any() and scaled[:, 0].std() == pytest.approx(1)


def test_principal_components_equal_scikit_learns():
    X = make_blobs(200, 6, random_state=0)[0] + 1e6
    theirs, ours = PCA(2, svd_solver="full").fit(X), project(X, ("",) * 6, None)
    np.testing.assert_allclose(ours.xy, theirs.transform(X), atol=1e-7)
    assert f"{theirs.explained_variance_ratio_[0]:.0%}" in ours.titles[0]


def groups_of(name, n=3_000):
    dataset = Generated(name, n, 0, SHAPES[name].blobs).dataset()
    return [dataset.values[dataset.groups == group] for group in np.unique(dataset.groups)]


def test_the_outer_ring_has_twice_the_points_and_both_go_all_the_way_round():
    for ring, size, radius in zip(groups_of("rings"), (1_000, 2_000), (2, 5), strict=True):
        assert len(ring) == size
        assert np.hypot(*ring.T).mean() == pytest.approx(radius, abs=0.1)
        assert ring.mean(axis=0) == pytest.approx((0, 0), abs=0.25)


def test_the_second_moon_is_upside_down_and_hooked_into_the_first():
    upper, lower = groups_of("moons")
    assert upper.mean(axis=0) == pytest.approx((0, 8 / np.pi), abs=0.2)
    assert lower.mean(axis=0) == pytest.approx((4, 2 - 8 / np.pi), abs=0.2)


def test_stretched_blobs_lie_side_by_side_along_the_diagonal():
    for blob in groups_of("stretched"):
        assert np.corrcoef(blob.T)[0, 1] > 0.95
        assert blob.mean(axis=0).sum() == pytest.approx(0, abs=0.5)


@pytest.mark.parametrize(("n", "count"), [(10, 1), (300, 6)])
def test_one_point_in_fifty_is_far_away_and_in_no_group(n, count):
    outliers, *blobs = groups_of("outliers", n)
    assert (len(outliers), len(blobs)) == (count, 3)
    assert outliers[:, 0].min() > 20 > np.vstack(blobs).max()


def test_in_mixed_units_x_is_in_the_thousands_and_y_near_one():
    x, y = np.vstack(groups_of("mismatched-units")).mean(axis=0)
    assert 1_000 < x < 10_000 and 0.5 < y < 2


@pytest.mark.parametrize(("name", "d"), [("blobs", 2), ("blobs-3d", 3)])
def test_random_centers_give_scikit_learns_blobs(name, d):
    blobs = random_blobs(4, np.random.RandomState(7), d)
    theirs, _ = make_blobs(50, d, centers=4, shuffle=False, random_state=7)
    np.testing.assert_allclose(Generated(name, 50, 7, blobs, 4).dataset().values, theirs)


def test_a_new_blob_takes_the_free_round_spot_nearest_to_the_middle():
    assert another_blob((Blob(10, 101), Blob(32, 141)))[:2] == (20, 120)
    assert another_blob((Blob(21, 120.5),))[:2] == (25, 120)


@pytest.mark.parametrize(
    ("blob", "cause"),
    [
        (Blob(0, np.nan), "Blob 2 needs finite"),
        (Blob(0, 0, z=-1e101), "Blob 2 needs finite"),
        (Blob(0, 0, spread=-1), "spread of blob 2"),
        (Blob(0, 0, share=0), "share of blob 2"),
        (Blob(0, 0, share=1_001), "share of blob 2"),
    ],
)
def test_a_blob_that_cannot_be_drawn_is_refused_by_its_number(blob, cause):
    with pytest.raises(ValueError, match=cause):
        Generated(blobs=(Blob(0, 0, spread=0, share=1_000), blob)).check()
