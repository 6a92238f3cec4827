"""Read settings as they were typed, where a section may come twice and a key may have dots."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from perceptlab.base.errors import InputError, prefix_errors
from perceptlab.config.resolving import Layer
from perceptlab.io.datasets.settings import Dataset
from perceptlab.io.tables.settings import QUOTING_KEYS

Place = tuple[Any, ...]  # The keys that lead to a value.
_YAML_MERGE_TAG = "tag:yaml.org,2002:merge"
_YAML_NULL_TAG = "tag:yaml.org,2002:null"
_YAML_TEXT_TAG = "tag:yaml.org,2002:str"


class _Entry(NamedTuple):
    key: Any
    value: Any
    line: int | None = None


class _Block(list[_Entry]):
    """A mapping's entries in order, with any repeats."""


class _Loader(yaml.SafeLoader):
    """Reads each mapping as a block, since a dict would keep only the last of two equal keys."""


def _keep_as_typed(node: yaml.Node) -> yaml.Node:
    """A table's cells are text, but YAML would make 8 of 010, and one value of `yes` and 1."""
    if isinstance(node, yaml.SequenceNode):
        return yaml.SequenceNode(node.tag, [_keep_as_typed(item) for item in node.value])
    if isinstance(node, yaml.MappingNode):
        pairs = [(_keep_as_typed(key), _keep_as_typed(value)) for key, value in node.value]
        return yaml.MappingNode(node.tag, pairs)
    if node.tag in (_YAML_NULL_TAG, _YAML_MERGE_TAG):
        return node
    return yaml.ScalarNode(_YAML_TEXT_TAG, node.value, node.start_mark)


def _construct_block(loader: _Loader, node: yaml.MappingNode) -> _Block:
    block = _Block()
    inherited: list[_Block] = []
    for key_node, value_node in node.value:
        quotes_cells = any(part in QUOTING_KEYS for part in str(key_node.value).split("."))
        value_as_meant = _keep_as_typed(value_node) if quotes_cells else value_node
        value = loader.construct_object(value_as_meant, deep=True)
        if key_node.tag == _YAML_MERGE_TAG:
            inherited += [value] if isinstance(value, _Block) else value
        else:
            key = loader.construct_object(key_node, deep=True)
            block.append(_Entry(key, value, key_node.start_mark.line + 1))
    for parent in inherited:  # What `<<` brings in is there to be overridden.
        present = {entry.key for entry in block}
        block += [entry for entry in parent if entry.key not in present]
    return block


_Loader.add_constructor(yaml.resolver.BaseResolver.DEFAULT_MAPPING_TAG, _construct_block)


def _block_of(pairs: Iterable[tuple[Any, Any]]) -> _Block:
    return _Block(_Entry(key, value) for key, value in pairs)


def _entries(section: _Block | Layer) -> _Block:
    return section if isinstance(section, _Block) else _block_of(section.items())


def _is_section(value: object) -> bool:
    return isinstance(value, _Block | Mapping)


def _is_a_name(entry: _Entry, place: Place) -> bool:
    """Whether the key is one that the user has made up, such as the condition blur_1.5."""
    if place[-1:] == ("where",) or place[-2:-1] == ("recode",):
        return True
    if place[-1:] == ("recode",):
        return _is_section(entry.value)
    if place == ("datasets",):
        return str(entry.key).rpartition(".")[2] not in Dataset.model_fields
    if place == ("expertise", "conditions"):
        return _is_section(entry.value)
    return place == ("figures", "names")


def _without_dots(block: _Block, place: Place) -> Iterator[_Entry]:
    """`a.b: 1` as `a: {b: 1}`. Names keep their dots, as do keys in a list like robustness.vary."""
    is_in_a_list = any(isinstance(part, int) for part in place)
    for entry in block:
        first, _, rest = str(entry.key).partition(".")
        if first and rest and not (is_in_a_list or _is_a_name(entry, place)):
            yield _Entry(first, _Block([entry._replace(key=rest)]), entry.line)
        else:
            yield entry


def _contradiction(place: Place, first: _Entry, second: _Entry) -> InputError:
    key = ".".join(map(str, place))
    lines = f", on lines {first.line} and {second.line}" if first.line else ""
    return InputError(f"gives {key} two different values{lines}. Keep one of them.")


def _one_value(entries: list[_Entry], place: Place) -> Any:
    """What all the entries with one key come to."""
    sections = [entry for entry in entries if _is_section(entry.value)]
    if sections:
        joined = _Block()
        for entry in entries:
            if _is_section(entry.value):
                joined += _entries(entry.value)
            elif entry.value is not None:  # None is a section whose lines are all commented out.
                raise _contradiction(place, sections[0], entry)
        return _plain(joined, place)

    first, *repeats = entries
    value = _plain(first.value, place)
    for repeat in repeats:
        if _plain(repeat.value, place) != value:
            raise _contradiction(place, first, repeat)
    return value


def _plain(value: Any, place: Place) -> Any:
    """`value` with dicts for its blocks."""
    if _is_section(value):
        by_key: dict[Any, list[_Entry]] = {}
        for entry in _without_dots(_entries(value), place):
            by_key.setdefault(entry.key, []).append(entry)
        return {key: _one_value(entries, (*place, key)) for key, entries in by_key.items()}
    if isinstance(value, list):
        return [_plain(item, (*place, number)) for number, item in enumerate(value, start=1)]
    return value


def _parse(text: str) -> Any:
    """As in Snakemake, JSON comes first. YAML would take its 1e-3 for text, and refuse its tabs."""
    try:
        return json.loads(text, object_pairs_hook=_block_of)
    except ValueError:
        return yaml.load(text, _Loader)


def read_mapping(settings: Layer, source: object) -> Layer:
    """Settings that another program has parsed. Errors start with their `source`."""
    with prefix_errors(source):
        return dict(_plain(settings, ()))


def read_file(file: Path) -> Layer:
    """A config file, with its repeated sections joined. It may not contradict itself."""
    try:
        settings = _parse(file.read_text("utf-8"))
    except yaml.YAMLError as error:
        raise InputError(f"{file} is not plain YAML: {error}") from None
    return read_mapping(settings or {}, file)
