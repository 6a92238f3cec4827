"""The exact files that a release with no list of them wrote, as its record's config gives them.

Names are spelt out here as those releases made them, so that no later change can move them.
"""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import product
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

_RECORD_FILES = "config.yaml", "versions.csv", "inputs.csv"
_PATTERN_FACTORS = {
    "nectar_guides": (("radial", "concentric"), ("central", "peripheral")),
    "foliage": (("blue", "red"), ("plain", "leafy")),
    "symmetry": (("random", "1axis", "4axis"), ("low", "high")),
}

Record = dict[str, Any]  # a whole config, as plain values


@cache
def _released_files() -> dict[str, dict[str, list[dict[str, Any]]]]:
    return dict(yaml.safe_load(Path(__file__).with_name("released_files.yaml").read_bytes()))


def _value(record: Record, dotted_key: str) -> Any:
    value: Any = record
    for name in dotted_key.split("."):
        value = value.get(name) if isinstance(value, dict) else None
    return value


def _was_used(record: Record, what: str) -> bool:
    if what == "Gabor filters":
        return _value(record, "expertise.front_end.model") in (None, "gabor")
    if what == "picture conditions":
        conditions = {row["condition"] for row in _rows("cost/images/measures.csv")}
        return len(conditions - {""}) > 1
    return bool(_value(record, what))


def _applies(entry: dict[str, Any], record: Record) -> bool:
    if "when" in entry and not _was_used(record, entry["when"]):
        return False
    return "beside" not in entry or Path("results", entry["folder"], entry["beside"]).is_file()


def _figure_files(record: Record, stem: str) -> list[str]:
    endings = ["png", "pdf", "svg"] if _value(record, "figures.svg") else ["png", "pdf"]
    return [f"{stem}.{ending}" for ending in endings]


def _rows(place: str) -> list[dict[str, str]]:
    with suppress(OSError, ValueError), Path("results", place).open(encoding="utf-8") as table:
        return list(csv.DictReader(table))
    return []


def _stimuli(record: Record) -> Iterator[str]:
    for experiment, factors in _PATTERN_FACTORS.items():
        folder = f"cost/{experiment}/stimuli"
        yield f"{folder}/.snakemake_timestamp"
        for levels, number in product(product(*factors), range(record["cost"]["patterns"])):
            yield f"{folder}/generated_{'_'.join(levels)}_{number + 1:05}.png"


def _curves(record: Record) -> Iterator[str]:
    yield "robustness/curves/.snakemake_timestamp"
    for row in _rows("robustness/summary.csv"):
        yield from _figure_files(record, f"robustness/curves/{PurePosixPath(row['figure']).stem}")


def _sweeps(record: Record) -> Iterator[str]:
    entries = filter(None, record["robustness"]["vary"])
    for number, entry in enumerate(entries, start=1):
        swept_keys = [key for key, values in entry.items() if len(values) > 1] or list(entry)
        name = re.sub("[^a-z0-9]+", "_", swept_keys[0].lower())[:60]
        yield from _figure_files(record, f"robustness/sweeps/{number:02}_{name}")


def _dissimilarities(record: Record) -> Iterator[str]:
    expertise = record["expertise"]
    categories = [expertise["faces"], *expertise["objects"]]
    conditions = [row["condition"] for row in _rows("expertise/conditions/scores.csv")]
    changed = [name for name in dict.fromkeys(conditions) if name != "original"]
    pairs = [*product(categories, ["original"]), *product(categories, changed)]
    confusions = _rows("expertise/export/confusions.csv")
    tested = {(row["category"], row["condition"]) for row in confusions}
    for number, pair in enumerate(filter(tested.__contains__, pairs), start=1):
        name = re.sub(r"[^\w-]+", "_", "_".join(pair), flags=re.ASCII)[:80]
        yield f"expertise/export/dissimilarities/rdm_{number:02}_{name}.hdf5"


def _places(record: Record, target: str) -> Iterator[str]:
    release = "0.2.0" if "report" in record else "0.1.0"
    for entry in _released_files()[release].get(target, []):
        if not _applies(entry, record):
            continue
        for name in entry["files"]:
            place = f"{entry['folder']}/{name}"
            yield from [place] if "." in name else _figure_files(record, place)

    if target == "cost":
        yield from _stimuli(record)
    if target == "robustness":
        yield from _curves(record)
    if target == "robustness" and release == "0.2.0":
        yield from _sweeps(record)
    if target == "expertise" and _value(record, "expertise.export"):
        yield from _dissimilarities(record)


def files_of_record(folder: Path) -> set[Path]:
    """The record in this folder of results/records/, and the files that it stands for.

    There are none unless the folder holds a record of ours.
    """
    try:
        record = yaml.safe_load((folder / "config.yaml").read_bytes())
        if not {"seed", "evidence", "figures", "jobs"} <= record.keys():
            return set()
        files = {Path("results", place) for place in _places(record, folder.name)}
    except (OSError, yaml.YAMLError, AttributeError, KeyError, TypeError):
        return set()
    return files | {folder / name for name in _RECORD_FILES}
