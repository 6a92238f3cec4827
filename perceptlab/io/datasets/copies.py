"""Find copies of one picture, so that none lands on both sides of the split."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from perceptlab.base.errors import InputError
from perceptlab.io.images.decode import Plane
from perceptlab.io.images.fingerprint import fingerprint

_SIDE, _NEIGHBOURS = 64, 16
# Of the difference between two copies, at most this share survives in blocks of 8 x 8 pixels.
_COARSE_IF_SLIGHT, _COARSE_IF_RESIZED = 0.5, 0.36
_SLIGHT = 0.15  # of the tolerance, in those blocks
_OF_CONTRAST = 0.1


class Likeness(NamedTuple):
    """A picture stretched to a small square, which its own size and shape barely move."""

    pixels: NDArray[np.float16]
    marked: NDArray[np.bool_]  # where its mask's object is, roughly
    shape: tuple[int, ...]


def likeness(plane: Plane, inside: NDArray[np.bool_] | None = None) -> Likeness:
    small = np.asarray(Image.fromarray(plane).resize((_SIDE, _SIDE), Image.Resampling.BILINEAR))
    whole = np.ones((1, 1), bool) if inside is None else inside
    marked = np.asarray(Image.fromarray(whole).resize((16, 16)))
    return Likeness((small - small.mean()).astype(np.float16), marked, plane.shape)


def _blocks(pixels: NDArray[Any], side: int) -> NDArray[np.float32]:
    return np.asarray(pixels.reshape(side, _SIDE // side, side, -1).mean((1, 3), np.float32))


def _rms(pixels: NDArray[Any]) -> float:
    return float(np.sqrt(np.square(pixels).mean()))


def _are_copies(own: Likeness, other: Likeness, flip: slice, tolerance: float) -> bool:
    pixels, marked = own.pixels[:, flip].astype(np.float32), own.marked[:, flip]
    if 2 * (marked & other.marked).sum() < (marked | other.marked).sum():
        return False  # Two objects of one scene.
    fine, middle, coarse = (_rms(_blocks(other.pixels - pixels, side)) for side in (_SIDE, 16, 8))
    slight = coarse < _SLIGHT * tolerance and coarse <= _COARSE_IF_SLIGHT * fine
    # Two shots of someone who sits still differ as little as a thumbnail does, but are of one size.
    resized = (
        own.shape != other.shape and middle < tolerance and coarse <= _COARSE_IF_RESIZED * fine
    )
    return bool(middle < _OF_CONTRAST * pixels.std() and (slight or resized))


def near_copies(pictures: Sequence[Likeness], tolerance: float) -> list[tuple[int, int]]:
    """Pairs that differ as two savings of one picture do, perhaps mirrored.

    Resizing and compression change only fine detail. Another view or a step of a morph, however
    small, also moves the coarse shapes.
    """
    if not tolerance or len(pictures) < 2:
        return []
    outline, pairs = np.array([_blocks(own.pixels, 4) for own in pictures]), set()
    tree = KDTree(outline.reshape(len(outline), -1))
    for flip in (slice(None), slice(None, None, -1)):
        asked = outline[..., flip].reshape(len(outline), -1)
        near = tree.query(asked, _NEIGHBOURS, distance_upper_bound=2 * tolerance)[1]
        for i, others in enumerate(near.tolist()):
            found = (j for j in others if j != i and j < len(pictures))
            pairs |= {
                (max(i, j), min(i, j))
                for j in found
                if _are_copies(pictures[i], pictures[j], flip, tolerance)
            }
    return sorted(pairs)


def mark_copies(
    entries: list[dict[str, str]],
    values: NDArray[Any],
    where: object,
    near: Sequence[tuple[int, int]] = (),
) -> None:
    """Give each entry its original's `fingerprint`, and a `copy_of` that names it or is empty.

    Items with the same `values` are copies, and so are the pairs in `near`.
    """
    originals: dict[str, int] = {}
    pairs = list(near)
    for i, entry in enumerate(entries):
        entry["fingerprint"] = fingerprint(values[i])
        pairs.append((i, originals.setdefault(entry["fingerprint"], i)))
    links = coo_array((np.ones(len(pairs)), np.reshape(pairs, (-1, 2)).T), (len(entries),) * 2)
    family = connected_components(links, directed=False)[1]
    original_of = np.unique(family, return_index=True)[1][family]

    for i, entry in enumerate(entries):
        first = entries[original_of[i]]
        entry["copy_of"] = "" if first is entry else first["name"]
        entry["fingerprint"] = first["fingerprint"]
        for column in ("label", "split"):
            if entry[column] != first[column]:
                raise InputError(
                    f"{where}: {entry['name']} is a copy of {first['name']}, but its {column} is "
                    f"'{entry[column]}' and not '{first[column]}'. Remove one of them or, if "
                    "they are meant to be so alike, set expertise.copy_tolerance to 0."
                )
