import numpy as np
import pytest

from kmeans_gui.render.regions import nearest_regions
from kmeans_gui.render.viewport import Viewport
from tests.reference import squared_distances


def area(polygon):
    x, y = (polygon - polygon[:1]).T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


@pytest.mark.parametrize("offset", [0, 1.7e9])
@pytest.mark.parametrize("k", [1, 2, 9, 256])
@pytest.mark.parametrize("on_a_grid", [False, True])
def test_regions_tile_the_view_with_nearest_stars(k, offset, on_a_grid):
    stars = np.random.RandomState(k).normal(0, 3, (k, 2))
    stars = stars.round() if on_a_grid else stars
    regions = nearest_regions(stars + offset, Viewport(*np.add((-5, 5, -4, 4), offset), 1, 1))
    assert sum(map(area, regions)) == pytest.approx(80)
    for star, region in enumerate(regions):
        distances = squared_distances(region - offset, stars)
        assert (distances[:, star] <= distances.min(axis=1) + 1e-5).all()
        assert not len(region) or (stars[:star] != stars[star]).any(axis=1).all()
