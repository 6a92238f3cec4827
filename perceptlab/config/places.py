"""The settings that hold a path or an address, and what a page may show of them."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import Any

from perceptlab.base.public_names import public_name
from perceptlab.config.resolving import defaults

# Any text in these settings, or in a list or a mapping under them, is taken for a place.
PLACES = (
    "datasets.*.path",
    "datasets.*.url",
    "datasets.*.manifest",
    "datasets.*.features",
    "datasets.*.labels",
    "datasets.*.mask",
    "expertise.participants",
    "expertise.trials",
    "expertise.responses",
    "expertise.front_end.model",
    "cost.images",
    "cost.mask",
    "cost.network",
    "cost.choices",
    "cost.ratings",
    "cost.stimuli.foliage.photograph",
)
# Under a table's place, each of these lists cells of one column, which may be people's ids.
_CELLS = ("where.*", "recode.*")
_VARY = "robustness.vary"  # The keys of its entries start again from the top of the config.


def public_place(place: str) -> str:
    """A path or an address as a page may show it. The addresses that we ship are no secret."""
    is_shipped = any(place == entry.get("url") for entry in defaults()["datasets"].values())
    return place if is_shipped else public_name(place)


def _holds_a_place(key: str) -> bool:
    return any(fnmatchcase(key, place) or fnmatchcase(key, f"{place}.*") for place in PLACES)


def _holds_cells(key: str) -> bool:
    return any(fnmatchcase(key, f"{place}.{cells}") for place in PLACES for cells in _CELLS)


def _count_cells(cells: Any) -> str:
    count = len(cells) if isinstance(cells, list | Mapping) else 1
    return "1 value" if count == 1 else f"{count:,} values"


def public_setting(key: str, value: Any) -> Any:
    """The value of a dotted key, which may be a whole section, as a page may show it."""
    if _holds_cells(key):
        return _count_cells(value)
    if isinstance(value, list):
        return [public_setting(key, item) for item in value]
    if isinstance(value, Mapping):
        prefix = "" if key == _VARY else f"{key}."
        return {name: public_setting(f"{prefix}{name}", item) for name, item in value.items()}
    if isinstance(value, str) and _holds_a_place(key):
        return public_place(value)
    return value


def public_config(config: Mapping[str, Any]) -> dict[str, Any]:
    return {key: public_setting(key, value) for key, value in config.items()}
