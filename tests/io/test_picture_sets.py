"""Whole data sets, read from folders, archives and manifests, and the copies in them."""

import shutil
import tarfile
import unicodedata
import zipfile
from pathlib import Path

import numpy as np
import pytest
import skimage
from picture_samples import PICTURE, encode
from PIL import Image
from support import changed, picture_folder

from perceptlab.base import limits
from perceptlab.base.errors import InputError
from perceptlab.io.datasets.pictures import read_dataset
from perceptlab.io.datasets.settings import Source
from perceptlab.models.expertise.sampling import assign_roles
from perceptlab.models.expertise.settings import Sample

EVERYTHING = Sample(classes="all", images="all", test_share=0.25, draw=0)


@pytest.fixture
def folder(tmp_path):
    """Three classes of eight pictures, with awkward names."""
    labels = ("a b", unicodedata.normalize("NFD", "é"), "z")
    return picture_folder(tmp_path / "my set", labels=labels, ending="PNG")


def read(path, kind="path"):
    """Return a data set's images and their entries."""
    source = Source(kind=kind, place=str(path))
    images, index = read_dataset(source, path, size=32, copy_tolerance=4)
    return images, index["entries"]


def write_manifest(folder):
    lines = ["Path;Label"]
    for file in folder.glob("*/*"):
        lines.append(f"{file.relative_to(folder.parent)};{file.parent.name}")
    manifest = folder.with_name("list.csv")
    manifest.write_text("\n".join(lines), "utf-8")
    return manifest


def pack_with_clutter(folder, archive_format):
    for stray in (".DS_Store", "z/Thumbs.db", "z/._1.PNG", "__MACOSX/z/1.PNG", "notes.txt"):
        (folder / stray).parent.mkdir(parents=True, exist_ok=True)
        (folder / stray).write_text("junk")
    return Path(shutil.make_archive(str(folder), archive_format, folder.parent, folder.name))


@pytest.mark.parametrize("form", ["zip", "gztar", "manifest"])
def test_archives_and_manifests_give_what_the_folder_gives(folder, form):
    folder_images, folder_entries = read(folder)
    assert {entry["label"] for entry in folder_entries} == {"a b", "é", "z"}

    if form == "manifest":
        images, entries = read(write_manifest(folder), kind="manifest")
    else:
        images, entries = read(pack_with_clutter(folder, form))

    np.testing.assert_array_equal(images, folder_images)
    folder_roles = assign_roles(folder_entries, EVERYTHING, 0, "x")
    assert assign_roles(entries, EVERYTHING, 0, "x") == folder_roles


def test_a_crop_is_the_same_as_cropping_the_files_and_their_masks(folder):
    mask = Image.fromarray(np.tri(48, dtype=bool))
    pictures = list(folder.glob("*/?.PNG"))

    def read_with_masks(crop):
        source = Source(kind="path", place="set", mask="{label}/{name}.mask.png", crop=crop)
        images, _ = read_dataset(source, folder, size=32, copy_tolerance=0)
        return images

    for file in pictures:
        mask.save(file.with_suffix(".mask.png"))
    cropped_by_setting = read_with_masks(crop=(0.25, 0.125, 0.75, 1))

    box = (12, 6, 36, 48)
    for file in pictures:
        Image.open(file).crop(box).save(file)
        mask.crop(box).save(file.with_suffix(".mask.png"))
    np.testing.assert_array_equal(cropped_by_setting, read_with_masks(crop=None))


def test_copies_never_land_on_both_sides(folder):
    original = Image.open(folder / "z/1.PNG")
    original.save(folder / "z/same.bmp")
    original.save(folder / "z/lossy.jpg", quality=85)
    original.resize((96, 96), Image.Resampling.LANCZOS).save(folder / "z/larger.png")
    _, entries = read(folder)
    names = [entry["name"] for entry in entries]

    for draw in range(5):
        roles = assign_roles(entries, changed(EVERYTHING, draw=draw), 0, "x")
        copies = {name for name, role in zip(names, roles, strict=True) if role == "copy"}
        assert copies == {"z/same.bmp", "z/lossy.jpg", "z/larger.png"}


def test_a_class_of_one_picture_and_its_copy_has_one_picture(folder):
    for file in folder.glob("z/[2-8].PNG"):
        file.unlink()
    Image.open(folder / "z/1.PNG").save(folder / "z/2.jpg", quality=90)

    _, entries = read(folder)
    original, copy = entries[8:10]
    assert copy["copy_of"] == "z/1.PNG"
    assert copy["fingerprint"] == original["fingerprint"]


def test_a_copy_across_a_given_split_is_refused(folder):
    manifest = folder / "list.csv"
    manifest.write_text("path,label,split\nz/1.PNG,z,train\nz/1.PNG,z,test\n")
    with pytest.raises(InputError, match=r"is a copy of z/1\.PNG, but its split"):
        read(manifest, kind="manifest")


def test_a_copy_across_classes_is_refused(folder):
    shutil.copy(folder / "z/1.PNG", folder / "a b/stray.png")
    with pytest.raises(InputError, match="but its label"):
        read(folder)


def test_thumbnails_and_mirror_images_are_copies_and_morphs_are_not(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "b").mkdir()
    cat = Image.fromarray(skimage.data.cat()[:300, :300]).convert("L")
    man = Image.fromarray(skimage.data.camera()[:300, :300])
    for step in range(4):
        Image.blend(cat, man, step / 50).save(tmp_path / f"a/morph {step}.png")
    man.save(tmp_path / "b/man.png")
    man.resize((128, 128)).save(tmp_path / "b/small.jpg")
    man.transpose(Image.Transpose.FLIP_LEFT_RIGHT).save(tmp_path / "b/turned.jpg")

    _, entries = read(tmp_path)
    assert [entry["copy_of"] for entry in entries] == [""] * 5 + ["b/man.png"] * 2

    (tmp_path / "b/small.jpg").rename(tmp_path / "a/small.jpg")
    with pytest.raises(InputError, match=r"is a copy of a/small\.jpg, but its label"):
        read(tmp_path)


@pytest.fixture
def tarball(folder, tmp_path):
    path = tmp_path / "set.tgz"
    with tarfile.open(path, "w:gz") as archive:
        archive.add(folder, "set")
    return path


def test_an_archive_with_a_path_outside_it_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "up.zip", "w") as archive:
        archive.writestr("../a/1.png", encode(PICTURE, "PNG"))
    with pytest.raises(InputError, match="outside the archive"):
        read(tmp_path / "up.zip")


def test_a_cut_archive_is_refused(tarball):
    tarball.write_bytes(tarball.read_bytes()[:20_000])
    with pytest.raises(InputError, match="not a whole zip or tar"):
        read(tarball)


def test_a_huge_archive_is_refused(tarball, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 10_000)
    with pytest.raises(InputError, match="over the limit"):
        read(tarball)
