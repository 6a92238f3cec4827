"""Which files of a folder count as pictures."""

import numpy as np
from picture_samples import DEEP_PICTURE, PICTURE, encode, encode_tiff

from perceptlab.io.images import files


def test_pictures_are_told_by_their_content(tmp_path):
    deep_planes = np.array([DEEP_PICTURE] * 3)
    pictures = {
        "seven": encode(PICTURE, "PNG"),
        "scan.dat": encode_tiff(deep_planes, photometric="rgb", planarconfig="separate"),
        "six.tga": encode(PICTURE, "TGA"),
        "p.pose1": encode(PICTURE, "GIF"),
        "saved.jfif": encode(PICTURE, "JPEG"),
        "three.jpe": encode(PICTURE, "JPEG"),
    }
    for name, data in pictures.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "notes.txt").write_text("P1,0.7\nBM,3\n")  # Its lines start as a PBM and a BMP do.

    assert set(files.pictures_in(files.walk(tmp_path), "set")) == set(pictures)
