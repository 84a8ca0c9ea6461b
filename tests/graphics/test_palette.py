from itertools import combinations

import numpy as np
import pytest

from kmeans_gui.graphics.palette import DARK, LIGHT, channels

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
VISION = {
    "ordinary": np.eye(3),
    "protanopia": [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    "deuteranopia": [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
    "tritanopia": [(1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)],
}
TO_XYZ = np.array([(0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873)])


def lab(colors, vision):
    linear = ((channels(np.array(colors)) / 255) ** 2.2 @ np.transpose(VISION[vision])).clip(0, 1)
    x, y, z = np.cbrt(linear @ TO_XYZ.T).T
    return np.column_stack((116 * y - 16, 500 * (x - y), 200 * (y - z)))


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=lambda theme: theme.name)
@pytest.mark.parametrize("vision", VISION)
def test_the_first_eight_colors_differ_for_color_blind_viewers(theme, vision):
    seen = lab([theme.card, *theme.first_clusters[:8]], vision)
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 12
