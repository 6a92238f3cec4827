"""Score a picture under the cost models, and take its standard measures."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptlab.api.images import DEFAULT_PROFILES, Picture, checked_depth
from perceptlab.base.errors import prefix_errors
from perceptlab.config.resolving import defaults, resolve
from perceptlab.config.schema import Config
from perceptlab.io.images import arguments
from perceptlab.io.images.fingerprint import fingerprint
from perceptlab.io.images.settings import Channel, ColourProfiles
from perceptlab.lab.preference.pictures.colour_measures import measure_colour
from perceptlab.lab.preference.pictures.measures import measure_all
from perceptlab.lab.preference.pictures.viewer import as_seen, pixels_to_decode
from perceptlab.models.cost.scoring import fit_all

_DEFAULTS = defaults()["cost"]


def _as_seen(
    image: Picture, mask: Picture | None, config: Config
) -> tuple[dict[str, NDArray[np.float32]], str]:
    """What the models and the measures see of a picture, and its name for messages."""
    seeing = config.seeing
    enough_pixels = pixels_to_decode(seeing, has_mask=mask is not None)
    depth = checked_depth(seeing.bit_depth)
    picture, name = arguments.as_picture(image, enough_pixels, depth, seeing.colour_profiles)
    inside = None if mask is None else arguments.as_mask(mask)
    return as_seen(picture, inside, name, seeing), name


def score_image(
    image: Picture,
    starts: int = _DEFAULTS["starts"],
    seed: int = defaults()["seed"],
    size: int = _DEFAULTS["image_size"],
    bit_depth: int | None = None,
    *,
    mask: Picture | None = None,
    channel: Channel = _DEFAULTS["channel"],
    viewer: Mapping[str, float] | None = None,
    background: str | Sequence[int] | None = None,
    colour_profiles: ColourProfiles = DEFAULT_PROFILES,
    **model: Any,
) -> pd.DataFrame:
    """Score how well each cost model and baseline rebuilds a picture.

    The scores are just those that the workflow gives the same picture in `cost.images`.

    Parameters
    ----------
    image : str, Path, PIL.Image.Image or ndarray
        The picture or its file. An array is row x column, or row x column x channel, and holds
        uint8, uint16, or floats from 0 to 1.
    starts : int, default=300
        Random starts for ICA, and as many for FEBAM.
    seed : int, default=0
        With the picture's pixels, it decides every random draw.
    size : int, default=100
        The picture keeps its shape, and is resized to the area of a square of this many pixels
        a side.
    bit_depth : int, optional
        The bits that a 16-bit picture really uses, such as 10 or 12.
    mask : str, Path, PIL.Image.Image or ndarray, optional
        A picture of the same size that is white on the object. Only the object is scored.
    channel : {"green", "red", "blue", "grey"}, default="green"
        The channel that the models see.
    viewer : mapping, optional
        Blurs the picture as an eye would. It needs `acuity` in cycles a degree, `distance_mm`
        from the eye to the picture, and the picture's `width_mm`.
    background : str or sequence of int, optional
        The colour behind transparent parts: a name, a hex code such as "#808080", or red, green
        and blue from 0 to 255. Without it, those parts are masked.
    colour_profiles : {"convert", "ignore"}, default="convert"
        Whether a picture that declares a colour profile or a gamma, other than sRGB or 2.2, is
        brought to sRGB.
    **model
        Settings of `cost.model` in config.yaml, such as ``patch=5`` or
        ``febam={"trials": 5000}``.

    Returns
    -------
    scores : DataFrame
        A row for each start of ICA and of FEBAM, and one for each baseline, with the columns:

        - ``model``: "ica", "febam", or the baselines "pca" and "mean".
        - ``start``: the number of the start, from 0.
        - ``psnr``: the rebuilt picture's peak signal-to-noise ratio, in dB.
        - ``capped``: whether the rebuild is so near perfect that `psnr` is held at 100.
        - ``converged``: whether ICA converged. It is None for the others.
        - ``features``: the number of features that were used.
        - ``variance_rebuilt``: the share of the picture's variance that was rebuilt. It is NaN
          for a flat picture.

    Raises
    ------
    InputError
        If the picture or mask cannot be read, if their sizes differ, if too little of the
        picture is left to fit, or if a setting is unknown or out of range.

    See Also
    --------
    measure_image : The standard measures of the same picture.

    Examples
    --------
    >>> import numpy as np
    >>> from perceptlab.api import score_image
    >>> noise = np.random.default_rng(0).random((40, 40))
    >>> scores = score_image(noise, starts=2, size=40)
    >>> scores["model"].tolist()
    ['ica', 'ica', 'febam', 'febam', 'pca', 'mean']
    >>> scores.columns.tolist()
    ['model', 'start', 'psnr', 'capped', 'converged', 'features', 'variance_rebuilt']
    >>> psnr = scores.groupby("model")["psnr"].mean()
    >>> print(psnr["pca"] > psnr["mean"])
    True
    """
    settings = {
        "starts": starts,
        "model": model,
        "image_size": size,
        "bit_depth": bit_depth,
        "channel": channel,
        "viewer": viewer,
        "background": background,
    }
    config = resolve({"seed": seed, "colour_profiles": colour_profiles, "cost": settings})
    planes, name = _as_seen(image, mask, config)
    seen = planes["seen"]
    identity = config.seed, fingerprint(seen)
    with prefix_errors(name):
        fits = fit_all(seen, config.cost.starts, identity, config.cost.model)
        return pd.DataFrame(fit.row() for fit in fits)


def measure_image(
    image: Picture,
    size: int = _DEFAULTS["image_size"],
    bit_depth: int | None = None,
    *,
    mask: Picture | None = None,
    channel: Channel = _DEFAULTS["channel"],
    viewer: Mapping[str, float] | None = None,
    background: str | Sequence[int] | None = None,
    colour_profiles: ColourProfiles = DEFAULT_PROFILES,
) -> dict[str, float]:
    """Take the standard measures of what the cost models see of a picture, and of its colour.

    Parameters
    ----------
    image : str, Path, PIL.Image.Image or ndarray
        The picture or its file. An array is row x column, or row x column x channel, and holds
        uint8, uint16, or floats from 0 to 1.
    size : int, default=100
        The picture keeps its shape, and is resized to the area of a square of this many pixels
        a side.
    bit_depth : int, optional
        The bits that a 16-bit picture really uses, such as 10 or 12.
    mask : str, Path, PIL.Image.Image or ndarray, optional
        A picture of the same size that is white on the object. Only the object is measured.
    channel : {"green", "red", "blue", "grey"}, default="green"
        The channel that is measured. The colour measures take all three.
    viewer : mapping, optional
        Blurs the picture as an eye would. It needs `acuity` in cycles a degree, `distance_mm`
        from the eye to the picture, and the picture's `width_mm`.
    background : str or sequence of int, optional
        The colour behind transparent parts: a name, a hex code such as "#808080", or red, green
        and blue from 0 to 255. Without it, those parts are masked.
    colour_profiles : {"convert", "ignore"}, default="convert"
        Whether a picture that declares a colour profile or a gamma, other than sRGB or 2.2, is
        brought to sRGB.

    Returns
    -------
    measures : dict of str to float
        A measure is NaN where the picture is too small or too flat to have it.
        docs/preferences.md gives their sources. The keys are:

        - ``contrast``: the SD of the pixels, on a scale from 0 to 1.
        - ``edge_density``: the share of pixels on a Canny edge.
        - ``entropy``: the bits in a histogram of 256 grey levels.
        - ``compression``: the pixels' size after zlib, over their size before.
        - ``fourier_slope``: the slope of log power over log frequency.
        - ``symmetry``: the correlation of the left half with the mirrored right.
        - ``sparseness``: of the gradient; 0 if all pixels change alike, and 1 if only one does.
        - ``colour_lightness``: the mean of CIELAB's L*.
        - ``colour_lightness_sd``: the SD of L*.
        - ``colour_a``: the mean of a*, from green to red.
        - ``colour_a_sd``: the SD of a*.
        - ``colour_b``: the mean of b*, from blue to yellow.
        - ``colour_b_sd``: the SD of b*.
        - ``colour_chroma``: the mean distance from grey.
        - ``colour_hue_entropy``: the bits in a histogram of 36 hues, weighted by chroma.

    Raises
    ------
    InputError
        If the picture or mask cannot be read, if their sizes differ, or if a setting is out of
        range.

    See Also
    --------
    score_image : The cost models' scores for the same picture.

    Examples
    --------
    >>> import numpy as np
    >>> from perceptlab.api import measure_image
    >>> bar = np.zeros((100, 100))
    >>> bar[:, 25:75] = 1
    >>> measures = measure_image(bar)
    >>> for name in ("contrast", "entropy", "symmetry"):
    ...     print(f"{name}: {measures[name]:.2f}")
    contrast: 0.50
    entropy: 1.00
    symmetry: 1.00
    """
    settings = {
        "image_size": size,
        "bit_depth": bit_depth,
        "channel": channel,
        "viewer": viewer,
        "background": background,
    }
    config = resolve({"colour_profiles": colour_profiles, "cost": settings})
    planes, _ = _as_seen(image, mask, config)
    return measure_all(planes["seen"]) | measure_colour(planes["colour"])
