import io

import numpy as np
import pytest
from PIL import Image, ImageCms

from kmeans_gui.cli import main
from kmeans_gui.data import image_file
from kmeans_gui.data.opening import open_data
from kmeans_gui.data.photo import Photo


def opened(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return Photo.of("picture", file.getvalue())


def test_exif_rotation():
    image, exif = Image.new("RGB", (32, 16)), Image.Exif()
    image.paste((255, 255, 255), (0, 0, 16, 16))
    exif[0x0112] = 6
    reduced = opened(image, "JPEG", exif=exif).reduced
    assert reduced.shape[:2] == (32, 16) and reduced[2, 8, 0] > 240 > 15 > reduced[29, 8, 0]


@pytest.mark.parametrize("mode", ["L", "P", "LA", "I;16"])
def test_gray_and_palette_images(mode):
    gray = np.array([[0, 51], [204, 255]], np.uint8)
    image = (
        Image.fromarray(gray.astype(np.uint16) * 257)
        if mode == "I;16"
        else Image.fromarray(gray).convert(mode)
    )
    assert opened(image).dataset().values.tolist() == [[value] * 3 for value in gray.ravel()]


def test_too_many_pixels(monkeypatch):
    monkeypatch.setattr(image_file, "MAX_PIXELS", 99)
    with pytest.raises(ValueError, match="limit of 99"):
        opened(Image.new("RGB", (10, 10)))


def test_a_reduced_copy_is_clustered_and_every_pixel_is_colored(tmp_path, capsys):
    pixels = np.random.RandomState(0).randint(0, 40, (700, 900, 4)).astype(np.uint8)
    pixels[..., 3], pixels[:50, :, 3] = 255, 0
    pixels[:, 450:, 0] += 200
    Image.fromarray(pixels).save(tmp_path / "in.png")
    assert (
        main(["fit", str(tmp_path / "in.png"), "-k", "2", "--labels", str(tmp_path / "out.png")])
        == 0
    )
    said = capsys.readouterr().out
    assert "copy is clustered" in said and "transparent" in said
    with Image.open(tmp_path / "out.png") as image:
        result = np.asarray(image).astype(int)
    assert (result[..., 3] == pixels[..., 3]).all()
    for half, color in ((result[:, :450, :3], 19.5), (result[:, 450:, :3], (219.5, 19.5, 19.5))):
        assert np.abs(half - color).max() < 1


@pytest.mark.parametrize("kind", ["WEBP", "TIFF", "BMP"])
def test_other_formats(kind, tmp_path):
    Image.new("RGB", (4, 4), (10, 120, 250)).save(tmp_path / "a", kind, lossless=True)
    assert open_data(tmp_path / "a").dataset().values[0].tolist() == [10, 120, 250]


def test_a_color_profile_is_respected():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    photo = opened(Image.new("RGB", (4, 4), (255, 0, 0)), icc_profile=swapped)
    for shown in (photo, Photo.of("saved", photo.pixels_only)):
        assert shown.dataset().values[0] == pytest.approx((0, 0, 255), abs=2)
