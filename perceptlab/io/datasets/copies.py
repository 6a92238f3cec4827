"""Find copies of one picture, so that none lands on both sides of the split."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from perceptlab.base.errors import InputError
from perceptlab.io.images.fingerprint import fingerprint
from perceptlab.io.images.planes import Plane

# Pictures are compared as small squares, averaged over grids with so many blocks a side.
_FINE_GRID = 64
_MIDDLE_GRID = 16
_COARSE_GRID = 8
_SEARCH_GRID = 4
_MASK_GRID = 16
_NEIGHBOURS = 16  # The most candidates with which one picture is compared.

# Of the difference between two copies, at most this share survives on the coarse grid.
_COARSE_SHARE_IF_SLIGHT = 0.5
_COARSE_SHARE_IF_RESIZED = 0.36
_SLIGHT_SHARE_OF_TOLERANCE = 0.15  # A difference on the coarse grid is slight below this.
_MOST_SHARE_OF_CONTRAST = 0.1  # Copies differ on the middle grid by less, of the picture's SD.


class Likeness(NamedTuple):
    """A picture stretched to a small square, which its own size and shape barely move."""

    pixels: NDArray[np.float16]  # on the fine grid, less their mean
    inside: NDArray[np.bool_]  # where its mask's object is, roughly
    shape: tuple[int, ...]  # of the picture itself

    def mirrored(self) -> "Likeness":
        return Likeness(self.pixels[:, ::-1], self.inside[:, ::-1], self.shape)


def likeness(plane: Plane, inside: NDArray[np.bool_] | None = None) -> Likeness:
    """Reduce a grey picture, and where its mask's object is, to what `near_copies` compares."""
    square = Image.fromarray(plane).resize((_FINE_GRID, _FINE_GRID), Image.Resampling.BILINEAR)
    pixels = np.asarray(square)
    centred = (pixels - pixels.mean()).astype(np.float16)
    if inside is None:
        inside = np.ones((1, 1), bool)
    small_mask = Image.fromarray(inside).resize((_MASK_GRID, _MASK_GRID))
    return Likeness(centred, np.asarray(small_mask), plane.shape)


def near_copies(pictures: Sequence[Likeness], tolerance: float) -> list[tuple[int, int]]:
    """Return the pairs that differ as two savings of one picture do, perhaps mirrored.

    Resizing and compression change only fine detail. Another view or a step of a morph, however
    small, also moves the coarse shapes.

    Each pair holds the later index and then the earlier. `tolerance` is an RMS difference between
    values from 0 to 1.
    """
    n_pictures = len(pictures)
    if not tolerance or n_pictures < 2:
        return []
    outlines = np.array([_block_means(picture.pixels, _SEARCH_GRID) for picture in pictures])
    tree = KDTree(outlines.reshape(n_pictures, -1))

    pairs = set()
    for mirror in (False, True):
        queries = outlines[..., ::-1] if mirror else outlines
        _, neighbours = tree.query(
            queries.reshape(n_pictures, -1), _NEIGHBOURS, distance_upper_bound=2 * tolerance
        )
        for i, candidates in enumerate(neighbours.tolist()):
            picture = pictures[i].mirrored() if mirror else pictures[i]
            for j in candidates:
                # The tree fills the places of missing neighbours with the number of its points.
                if j != i and j < n_pictures and _are_copies(picture, pictures[j], tolerance):
                    pairs.add((max(i, j), min(i, j)))
    return sorted(pairs)


def _are_copies(first: Likeness, second: Likeness, tolerance: float) -> bool:
    intersection = (first.inside & second.inside).sum()
    union = (first.inside | second.inside).sum()
    if 2 * intersection < union:
        return False  # They are two objects of one scene.

    pixels = first.pixels.astype(np.float32)
    difference = second.pixels - pixels
    fine = _rms(_block_means(difference, _FINE_GRID))
    middle = _rms(_block_means(difference, _MIDDLE_GRID))
    coarse = _rms(_block_means(difference, _COARSE_GRID))

    is_slight = (
        coarse < _SLIGHT_SHARE_OF_TOLERANCE * tolerance and coarse <= _COARSE_SHARE_IF_SLIGHT * fine
    )
    # Two shots of someone who sits still differ as little as a thumbnail does, but are of one size.
    is_resized = (
        first.shape != second.shape
        and middle < tolerance
        and coarse <= _COARSE_SHARE_IF_RESIZED * fine
    )
    is_small_beside_contrast = bool(middle < _MOST_SHARE_OF_CONTRAST * pixels.std())
    return is_small_beside_contrast and (is_slight or is_resized)


def _block_means(pixels: NDArray[np.floating], grid: int) -> NDArray[np.float32]:
    """Average pixels on the fine grid down to `grid` x `grid`."""
    block = _FINE_GRID // grid
    blocks = pixels.reshape(grid, block, grid, block)
    return np.asarray(blocks.mean(axis=(1, 3), dtype=np.float32))


def _rms(values: NDArray[np.float32]) -> float:
    return float(np.sqrt(np.square(values).mean()))


def mark_copies(
    entries: list[dict[str, str]],
    values: NDArray[np.generic],
    where: object,
    near: Sequence[tuple[int, int]] = (),
) -> None:
    """Give each entry its original's `fingerprint`, and a `copy_of` that names it or is empty.

    Items with the same `values` are copies, and so are the pairs in `near`. The first item of each
    family of copies counts as their original.
    """
    pairs = list(near)
    first_with_fingerprint: dict[str, int] = {}
    for i, entry in enumerate(entries):
        entry["fingerprint"] = fingerprint(values[i])
        first = first_with_fingerprint.setdefault(entry["fingerprint"], i)
        pairs.append((i, first))

    for entry, first in zip(entries, _first_of_family(pairs, len(entries)), strict=True):
        original = entries[first]
        entry["copy_of"] = "" if original is entry else original["name"]
        entry["fingerprint"] = original["fingerprint"]
        _check_copy_agrees(entry, original, where)


def _first_of_family(pairs: list[tuple[int, int]], n_items: int) -> NDArray[np.intp]:
    """Return for each item the lowest index to which a chain of `pairs` links it."""
    ends = np.reshape(pairs, (-1, 2)).T
    links = coo_array((np.ones(len(pairs)), ends), shape=(n_items, n_items))
    _, families = connected_components(links, directed=False)
    _, first_members = np.unique(families, return_index=True)
    return np.asarray(first_members[families])


def _check_copy_agrees(copy: dict[str, str], original: dict[str, str], where: object) -> None:
    for column in ("label", "split"):
        if copy[column] != original[column]:
            raise InputError(
                f"{where}: {copy['name']} is a copy of {original['name']}, but its {column} is "
                f"'{copy[column]}' and not '{original[column]}'. Remove one of them or, if "
                "they are meant to be so alike, set expertise.copy_tolerance to 0."
            )
