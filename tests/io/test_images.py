import io
import shutil
import struct
import tarfile
import unicodedata
import zipfile

import imagecodecs
import numpy as np
import pytest
import skimage
import tifffile
from PIL import Image
from support import changed, picture_folder

from perceptlab.base import limits
from perceptlab.base.errors import InputError
from perceptlab.io.datasets.labelling import label_files
from perceptlab.io.datasets.pictures import read_dataset
from perceptlab.io.datasets.settings import Source
from perceptlab.io.images import decode, files, formats, framing
from perceptlab.io.images.decode import Depth, open_picture
from perceptlab.io.images.masks import open_mask
from perceptlab.models.expertise.sampling import assign_roles
from perceptlab.models.expertise.settings import Sample

GREY = np.random.default_rng(0).integers(0, 256, (50, 70), np.uint8)
PICTURE = Image.fromarray(GREY)
ALL = Sample(classes="all", images="all", test_share=0.25, draw=0)


def encoded(picture, kind, **options):
    picture.save(buffer := io.BytesIO(), kind, **options)
    return buffer.getvalue()


def framed(picture, size, mask=None):
    return framing.padded(
        *framing.grey_and_object(picture, mask and open_mask(mask, "m"), "x"), size
    )


def tiff(values, **options):
    tifffile.imwrite(buffer := io.BytesIO(), values, **options)
    return buffer.getvalue()


def with_preview(first):
    with tifffile.TiffWriter(buffer := io.BytesIO()) as file:
        for step in (4, 1) if first else (1, 4):
            file.write(GREY[::step, ::step], subfiletype=int(step > 1))
    return buffer.getvalue()


def with_odd_tags():
    """A turned JPEG whose resolution is text, and whose second list of tags points nowhere."""
    tags = [(0x0112, 3, 1, 6), (0x011A, 2, 3, 0x3237), (0x8769, 4, 1, 99_999)]
    exif = (
        b"Exif\0\0II*\0\x08\0\0\0\x03\0"
        + b"".join(struct.pack("<HHII", *tag) for tag in tags)
        + bytes(4)
    )
    return encoded(PICTURE.rotate(90, expand=True), "JPEG", exif=exif, quality=100)


def costed(picture, size):
    return framing.whole(picture, None, "x", "green", size)


def seen(data, bits=None):
    picture = open_picture(data, "x", depth=Depth(bits, "bit_depth"))
    return np.r_[framed(picture, 32).ravel(), np.nan_to_num(costed(picture, 32)).ravel()]


def turned(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(PICTURE.rotate(90, expand=True), kind, exif=exif, lossless=True)


DEEP = Image.fromarray(GREY.astype(np.uint16) * 257)
TEN_BITS = (GREY / 255 * 1023).round().astype(np.uint16)
FORMS = {
    **{
        f"{mode} {kind}": encoded(PICTURE.convert(mode), kind)
        for mode in ("L", "RGB")
        for kind in ("PNG", "TIFF", "BMP", "PPM")
    },
    **{f"{mode} PNG": encoded(PICTURE.convert(mode), "PNG") for mode in ("P", "LA", "RGBA")},
    **{f"16-bit {kind}": encoded(DEEP, kind) for kind in ("PNG", "TIFF", "PPM")},
    **{f"turned {kind}": turned(kind) for kind in ("PNG", "TIFF", "WEBP")},
    **{kind: encoded(PICTURE, kind) for kind in ("GIF", "TGA", "PCX", "JPEG2000")},
    "white is zero": tiff(255 - GREY, photometric="miniswhite"),
    "white is zero in 16 bits": tiff(
        65535 - np.asarray(DEEP), photometric="miniswhite", compression="lzw"
    ),
    "16-bit planes": tiff(np.array([DEEP] * 3), photometric="rgb", planarconfig="separate"),
    "16 bits, turned": tiff(np.rot90(DEEP), extratags=[(274, 3, 1, 6)]),
    "float colour": tiff(np.dstack([GREY / 255] * 3), photometric="rgb"),
    "16-bit colour PNG": imagecodecs.png_encode(np.dstack([DEEP] * 3)),
    "a preview last": with_preview(False),
    "a preview first": with_preview(True),
    "WebP": encoded(PICTURE, "WEBP", lossless=True),
    "CMYK": encoded(PICTURE.convert("CMYK"), "TIFF"),
    "float": encoded(Image.fromarray(GREY / np.float32(255)), "TIFF"),
    "text PGM": b"P2\n# a comment\n70 50\n255\n" + " ".join(map(str, GREY.ravel())).encode(),
    "PGM up to 1020": b"P5 70 50 1020\n" + (GREY.astype(int) * 4).astype(">u2").tobytes(),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_lossless_form_looks_the_same(form):
    np.testing.assert_array_equal(seen(FORMS[form]), seen(FORMS["L PNG"]))


@pytest.mark.parametrize(
    ("data", "bits"),
    [
        (tiff((GREY / 255 * 4095).round().astype(np.uint16), bitspersample=12), None),
        (tiff(TEN_BITS, extratags=[(281, 3, 1, 1023)]), None),
        (tiff(TEN_BITS), 10),
        (imagecodecs.png_encode(np.dstack([TEN_BITS] * 3)), 10),
        (with_odd_tags(), None),
    ],
    ids=range(5),
)
def test_declared_or_stated_depths_and_odd_tags(data, bits):
    np.testing.assert_allclose(seen(data, bits), seen(FORMS["L PNG"]), atol=0.005)


def test_a_phone_s_heic_is_read():
    formats.readable()
    np.testing.assert_allclose(
        seen(encoded(PICTURE.convert("RGB"), "HEIF", quality=-1)), seen(FORMS["L PNG"]), atol=0.01
    )


def test_a_deep_picture_s_transparent_grey_is_honoured():
    eight, sixteen = (
        encoded(own, "PNG", transparency=grey) for own, grey in ((PICTURE, 7), (DEEP, 7 * 257))
    )
    assert not np.array_equal(seen(eight), seen(FORMS["L PNG"]))
    np.testing.assert_array_equal(seen(sixteen), seen(eight))


@pytest.mark.parametrize("form", ["RGBA PNG", "turned WEBP", "16-bit planes"])
def test_a_huge_picture_is_shrunk_strip_by_strip_to_the_same_view(monkeypatch, form):
    monkeypatch.setattr(decode, "_LARGEST_KEPT", 1000)
    small = open_picture(FORMS[form], "x", depth=Depth(None, None))
    np.testing.assert_allclose(decode.channel(small, "grey") * 255, PICTURE.reduce(2), atol=1)


def test_pictures_are_told_by_their_content(tmp_path):
    named = {"seven": "L PNG", "scan.dat": "16-bit planes", "six.tga": "TGA", "p.pose1": "GIF"}
    for name, form in named.items():
        (tmp_path / name).write_bytes(FORMS[form])
    for name in ("saved.jfif", "three.jpe"):
        PICTURE.save(tmp_path / name, "JPEG")
    (tmp_path / "notes.txt").write_text("P1,0.7\nBM,3\n")
    assert set(files.pictures_in(files.walk(tmp_path), "set")) == {
        *named,
        "saved.jfif",
        "three.jpe",
    }


def palette(*colours):
    picture = Image.fromarray(np.tri(50, 70, dtype=np.uint8), "P")
    picture.putpalette([value for colour in colours for value in colour])
    return picture


@pytest.mark.parametrize(
    "mask",
    [
        Image.fromarray(np.tri(50, 70, dtype=np.uint8)),
        Image.fromarray(np.tri(50, 70, dtype=np.uint16)),
        Image.fromarray(np.tri(50, 70, dtype=np.uint8) * (1 + GREY % 3)),
        Image.fromarray(np.tri(50, 70, dtype=np.uint8) + np.eye(50, 70, 1, np.uint8) * 255),
        palette((0, 0, 0), (128, 0, 0)),
        palette((0, 0, 0), (0, 0, 255)).convert("RGB"),
        palette((255, 0, 0), (255, 255, 255)),
        Image.fromarray(np.dstack([GREY * 0, np.tri(50, 70, dtype=np.uint8) * 255])),
    ],
)
def test_masks_as_tools_save_them(mask):
    np.testing.assert_array_equal(open_mask(encoded(mask, "PNG"), "m"), np.tri(50, 70))


@pytest.mark.parametrize(("mode", "around", "within"), [("L", 2, 1), ("RGB", "white", "red")])
def test_a_mask_that_could_be_read_either_way_is_refused(mode, around, within):
    (mask := Image.new(mode, (30, 30), around)).paste(within, (5, 5, 20, 20))
    with pytest.raises(InputError, match="which part is the object"):
        open_mask(encoded(mask, "PNG"), "m")


def test_transparency_shows_grey_and_only_green_is_costed():
    np.testing.assert_allclose(framed(Image.new("RGBA", (40, 40), (255, 0, 0, 0)), 32), 128 / 255)
    np.testing.assert_allclose(costed(Image.new("RGB", (9, 30), (1, 51, 200)), 20), 0.2)


def test_expertise_pictures_are_padded():
    np.testing.assert_allclose(framed(PICTURE, 70)[10:60], GREY / 255, atol=1e-7)


def test_a_mask_crops_to_its_object():
    mask = np.full((50, 70, 3), (255, 0, 0), np.uint8)  # Red is darker than half, so background.
    mask[10:20, 30:50] = 200
    expected = np.full((20, 20), 128.0)
    expected[5:15] = GREY[10:20, 30:50]
    np.testing.assert_allclose(
        framed(PICTURE, 20, encoded(Image.fromarray(mask), "PNG")) * 255, expected, atol=1e-4
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "cannot be read as a picture"),
        (FORMS["L PNG"][:900], "cannot be read as a picture"),
        (encoded(PICTURE, "JPEG")[:900], "cannot be read as a picture"),
        (FORMS["text PGM"][:900], "cannot be read as a picture"),
        (b"P5 20000 20000 255\n", "over the limit"),
        (encoded(PICTURE, "TIFF", save_all=True, append_images=[PICTURE]), "several frames"),
        (encoded(PICTURE.convert("F"), "TIFF"), "outside 0 to 1"),
        (tiff(TEN_BITS), "brightest value is 1023.*Set bit_depth.*such as 10"),
        (encoded(PICTURE.resize((2, 2)), "PNG"), "only 2 x 2"),
    ],
    ids=range(9),
)
def test_bad_pictures_are_refused(data, message):
    with pytest.raises(InputError, match=message):
        seen(data)


def read(path, manifest=None):
    source = Source(kind="manifest" if manifest else "path", place=str(path))
    images, index = read_dataset(source, path, 32, 4)
    return images, index["entries"]


@pytest.fixture
def folder(tmp_path):
    return picture_folder(
        tmp_path / "my set", labels=("a b", unicodedata.normalize("NFD", "é"), "z"), ending="PNG"
    )


@pytest.mark.parametrize("form", ["zip", "gztar", "manifest"])
def test_archives_and_manifests_give_what_the_folder_gives(folder, form):
    images, entries = read(folder)
    assert {entry["label"] for entry in entries} == {"a b", "é", "z"}
    if form == "manifest":
        rows = (
            f"{file.relative_to(folder.parent)};{file.parent.name}" for file in folder.glob("*/*")
        )
        (table := folder.with_name("list.csv")).write_text(
            "\n".join(["Path;Label", *rows]), "utf-8"
        )
        source = table, {"manifest": table}
    else:
        for stray in (".DS_Store", "z/Thumbs.db", "z/._1.PNG", "__MACOSX/z/1.PNG", "notes.txt"):
            (folder / stray).parent.mkdir(parents=True, exist_ok=True)
            (folder / stray).write_text("junk")
        source = (
            folder.with_name(
                shutil.make_archive(str(folder), form, folder.parent, folder.name).rsplit("/")[-1]
            ),
            {},
        )
    other_images, other = read(source[0], **source[1])
    np.testing.assert_array_equal(other_images, images)
    assert assign_roles(other, ALL, 0, "x") == assign_roles(entries, ALL, 0, "x")


def test_a_crop_is_the_same_as_cropping_the_files_and_their_masks(folder):
    mask, found = Image.fromarray(np.tri(48, dtype=bool)), []
    for box, crop in (((0, 0, 48, 48), (0.25, 0.125, 0.75, 1)), ((12, 6, 36, 48), None)):
        for file in folder.glob("*/?.PNG"):
            Image.open(file).crop(box).save(file)
            mask.crop(box).save(file.with_suffix(".mask.png"))
        source = Source(kind="path", place="set", mask="{label}/{name}.mask.png", crop=crop)
        found.append(read_dataset(source, folder, 32, 0)[0])
    np.testing.assert_array_equal(*found)


def test_copies_never_land_on_both_sides(folder):
    original = Image.open(folder / "z/1.PNG")
    original.save(folder / "z/same.bmp")
    original.save(folder / "z/lossy.jpg", quality=85)
    original.resize((96, 96), Image.Resampling.LANCZOS).save(folder / "z/larger.png")
    _, entries = read(folder)
    for draw in range(5):
        roles = assign_roles(entries, changed(ALL, draw=draw), 0, "x")
        copies = {
            entry["name"] for entry, role in zip(entries, roles, strict=True) if role == "copy"
        }
        assert copies == {"z/same.bmp", "z/lossy.jpg", "z/larger.png"}


def test_a_class_of_one_picture_and_its_copy_has_one_picture(folder):
    for file in folder.glob("z/[2-8].PNG"):
        file.unlink()
    Image.open(folder / "z/1.PNG").save(folder / "z/2.jpg", quality=90)
    original, copy = read(folder)[1][8:10]
    assert (copy["copy_of"], copy["fingerprint"]) == ("z/1.PNG", original["fingerprint"])


def test_a_copy_across_a_given_split_or_across_classes_is_refused(folder):
    table = folder / "list.csv"
    table.write_text("path,label,split\nz/1.PNG,z,train\nz/1.PNG,z,test\n")
    with pytest.raises(InputError, match=r"is a copy of z/1\.PNG, but its split"):
        read(table, manifest=table)
    shutil.copy(folder / "z/1.PNG", folder / "a b/stray.png")
    with pytest.raises(InputError, match="but its label"):
        read(folder)


def test_sampling_counts_and_refusals(folder):
    _, entries = read(folder)
    roles = assign_roles(entries, changed(ALL, classes=2, images=4), 0, "x")
    assert [roles.count(role) for role in ("train", "test", "spare", "novel")] == [6, 2, 8, 8]
    with pytest.raises(InputError, match=r"under 2 classes.*z has 8 of 16.*sample\.images"):
        assign_roles(entries, changed(ALL, images=16), 0, "x")


def test_a_short_class_is_never_drawn_and_stops_nothing(folder):
    (folder / "z/1.PNG").unlink()
    _, entries = read(folder)
    for draw in range(5):
        roles = assign_roles(entries, changed(ALL, classes=2, images=8, draw=draw), 0, "x")
        assert [entry["label"] == "z" for entry in entries] == [role == "short" for role in roles]


@pytest.mark.parametrize(
    ("names", "pattern", "expected"),
    [
        ("set/a/day0/1 set/a/day1/1 set/b/1", None, "a: a: b:"),
        ("Train/a/1 test/a/1 val/a/1", None, "a:train a:test"),
        ("a/train/1 b/testing/1", None, "a:train b:test"),
        (
            "train/a/1 test/a/1 val/a/1",
            r"(?P<split>train|val|test)/(?P<label>[^/]+)/[^/]+",
            "a:train a:test",
        ),
        ("training_set/a/1 test_set/a/1", None, "a:train a:test"),
        ("train/1 bus/1", None, "train: bus:"),
    ],
)
def test_the_usual_layouts(names, pattern, expected):
    entries, _, notes = label_files(names.split(), [], pattern, None, "set")
    assert " ".join(f"{entry['label']}:{entry['split']}" for entry in entries) == expected
    assert [note.item for note in notes] == [name for name in names.split() if "val" in name]


def test_thumbnails_and_mirror_images_are_copies_and_morphs_are_not(tmp_path):
    (own := tmp_path / "a").mkdir()
    (tmp_path / "b").mkdir()
    cat, man = (
        Image.fromarray(data[:300, :300]).convert("L")
        for data in (skimage.data.cat(), skimage.data.camera())
    )
    for step in range(4):
        Image.blend(cat, man, step / 50).save(own / f"morph {step}.png")
    man.save(tmp_path / "b/man.png")
    man.resize((128, 128)).save(tmp_path / "b/small.jpg")
    man.transpose(Image.Transpose.FLIP_LEFT_RIGHT).save(tmp_path / "b/turned.jpg")
    assert [entry["copy_of"] for entry in read(tmp_path)[1]] == [""] * 5 + ["b/man.png"] * 2
    (tmp_path / "b/small.jpg").rename(own / "small.jpg")
    with pytest.raises(InputError, match=r"is a copy of a/small\.jpg, but its label"):
        read(tmp_path)


@pytest.mark.parametrize(
    ("names", "naming", "message"),
    [
        (["a/1.png", "2.png"], (None, None), "class of 2.png is unclear"),
        (["images/a/1.png", "masks/a/1.png"], (None, None), "is unclear"),
        (["a/1.png", "a/1_mask.png", "b/1.png"], (None, None), "looks like a mask"),
        ([], (None, None), "no pictures"),
        (["a/1.png"], (r"(?P<label>\d)\.jpg", None), "no file matches"),
        (
            ["i/1.png", "i/2.png", "m/1.png"],
            (r"i/(?P<label>\d)\.png", "m/{label}.png"),
            "i/2.png has no mask m/2.png",
        ),
    ],
)
def test_unclear_layouts_are_refused(names, naming, message):
    with pytest.raises(InputError, match=message):
        label_files(names, [], *naming, "set")


@pytest.mark.parametrize(
    ("dataset", "names", "label"),
    [
        ("nimstim", ["01F_AN_C.BMP", "01f_ha_o.bmp"], "01F"),
        (
            "epfl_cars",
            ["tripod-seq/tripod_seq_07_001.jpg", "tripod-seq/tripod_seq_07_002.jpg"],
            "07",
        ),
        (
            "cmu_faces",
            ["faces/an2i/an2i_up_sad_open.pgm", "faces/an2i/an2i_up_sad_sunglasses.pgm"],
            "an2i",
        ),
    ],
)
def test_shipped_patterns(config, dataset, names, label):
    decoys = ["faces/an2i/an2i_up_sad_open_2.pgm", "faces/an2i/an2i_up_sad_open.bad"]
    entries, *_ = label_files(names + decoys, [], config.datasets[dataset].pattern, None, dataset)
    assert [entry["label"] for entry in entries] == [label, label]


def test_unsafe_cut_and_huge_archives_are_refused(folder, tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "up.zip", "w") as archive:
        archive.writestr("../a/1.png", FORMS["L PNG"])
    with pytest.raises(InputError, match="outside the archive"):
        read(tmp_path / "up.zip")
    with tarfile.open(whole := tmp_path / "set.tgz", "w:gz") as archive:
        archive.add(folder, "set")
    (cut := tmp_path / "cut.tgz").write_bytes(whole.read_bytes()[:20_000])
    with pytest.raises(InputError, match="not a whole zip or tar"):
        read(cut)
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 10_000)
    with pytest.raises(InputError, match="over the limit"):
        read(whole)
