"""Models as files. A file is JSON that can name only the classes that the reader lists, so it runs no code.

A value that JSON lacks is a list: its type's name, then its parts.
"""

import json
import os
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import numpy as np

from spacedebris.errors import InputError
from spacedebris.files import write_atomically
from spacedebris.predict import classifiers
from spacedebris.predict.belief import Belief
from spacedebris.predict.fitting import Fit, Network
from spacedebris.predict.informed import InformedMeansEnds
from spacedebris.predict.means_ends import Episode, MeansEnds, Memory
from spacedebris.predict.measure import Measure
from spacedebris.predict.model import GoalModel
from spacedebris.predict.population import Population
from spacedebris.predict.routes import MovesLeft
from spacedebris.predict.shooter import Keys, Summary

T = TypeVar("T")

FORMAT, VERSION = "spacedebris-model", 2  # raise it with any change to the attributes of a class in _OURS
MOST_BYTES = 256 << 20
_OURS = (
    *(GoalModel, Population, MeansEnds, Belief, Episode, Keys, Summary),
    *(InformedMeansEnds, MovesLeft, Fit, Network),
    *(classifiers.Classifier, classifiers.FrequentOccurrence, classifiers.NearestNeighbours),
    *(classifiers.NaiveBayes, classifiers.DecisionStump),
)
_CONTAINERS = (tuple, list, frozenset, dict, Memory, bytes)


def save(model: object, path: str | os.PathLike[str], types: Iterable[type]) -> None:
    known = {*_OURS, *_CONTAINERS, *types}
    features = getattr(model, "_features", None)

    def encode(value: Any) -> Any:
        if isinstance(value, np.generic):
            value = value.item()
        kind = type(value)
        if kind is int and value.bit_length() > 64:  # Python refuses to write long numbers in decimal
            return ["int", hex(value)]
        if value is None or kind in (bool, int, float, str):
            return value
        if value is features:
            return ["features"]
        if kind is Measure:
            return ["Measure", repr(value)]
        if kind is np.ndarray:
            return ["array", value.tolist()]
        if kind is Random:
            return ["Random", encode(value.getstate())]
        if kind not in known:
            raise InputError(
                f"The model holds a {kind.__name__}, so it was not saved. If that is a named tuple, "
                f"dataclass or enum of yours, pass types=[{kind.__name__}] to save and to load."
            )
        return [kind.__name__, *map(encode, _parts(value))]

    content = encode(model)
    document = {"format": FORMAT, "version": VERSION, "crc32": _checksum(content), "content": content}
    data = json.dumps(document, separators=(",", ":")).encode()
    if len(data) > MOST_BYTES:
        raise InputError(f"The model is over {MOST_BYTES >> 20} MB, so it was not saved to {path}.")
    write_atomically(Path(path), data)


def load(
    wanted: type[T],
    path: str | os.PathLike[str],
    measures: Sequence[Measure],
    types: Iterable[type],
    features: Callable[[Any, Any], Any] | None = None,
) -> T:
    known = {kind.__name__: kind for kind in (*_OURS, *_CONTAINERS, *types)}
    by_description = {repr(measure): measure for measure in measures}

    def decode(value: Any) -> Any:
        match value:
            case ["int", digits]:
                return int(digits, 16)
            case ["features"] if features is None:
                raise InputError(f"{path} holds an unabstracted model. Pass its function as features=.")
            case ["features"]:
                return features
            case ["Measure", description] if description not in by_description:
                raise InputError(f"{path} was saved with {description}. Pass the same measures to load it.")
            case ["Measure", description]:
                return by_description[description]
            case ["array", rows]:
                return np.array(rows, float)
            case ["Random", state]:
                dice = Random()
                dice.setstate(decode(state))
                return dice
            case [name, *_] if name not in known:
                raise InputError(f"{path} holds a {name!r}. Pass that class in types=[...] to load it.")
            case [name, *parts]:
                return _build(known[name], [decode(part) for part in parts])
        return value

    try:
        loaded = decode(_read(Path(path)))
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        raise InputError(
            f"{path} is damaged, or is not a saved model. Use a file that `save` wrote."
        ) from error
    if not isinstance(loaded, wanted):
        raise InputError(f"{path} holds a {type(loaded).__name__}. Load it with that class's `load`.")
    return loaded


def _read(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            data = file.read(min(path.stat().st_size, MOST_BYTES) + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path.") from error
    if len(data) > MOST_BYTES:
        raise InputError(f"{path} is over {MOST_BYTES >> 20} MB, which no saved model is. Check the path.")
    document = json.loads(data)
    if document["format"] == FORMAT and document["version"] > VERSION:
        raise InputError(f"{path} was saved by a newer SpaceDebris. Upgrade to load it.")
    if document["format"] == FORMAT and document["version"] < VERSION:
        raise InputError(f"{path} holds an earlier kind of model. Learn it again from the moves.")
    if document["format"] != FORMAT or document["crc32"] != _checksum(document["content"]):
        raise ValueError("wrong format or checksum")
    return document["content"]


def _checksum(content: Any) -> int:
    return zlib.crc32(json.dumps(content).encode())


def _parts(value: Any) -> Iterable[Any]:
    """Mappings and objects give each key, then its value."""
    if isinstance(value, Enum):
        return [value.name]
    if isinstance(value, tuple | list | frozenset | bytes):
        return value
    if is_dataclass(value):
        value = {each.name: getattr(value, each.name) for each in fields(value)}
    return [part for pair in (value if isinstance(value, dict) else vars(value)).items() for part in pair]


def _build(kind: Any, parts: list[Any]) -> Any:
    if issubclass(kind, Enum):
        return kind[parts[0]]
    if issubclass(kind, tuple | list | frozenset | bytes):
        return getattr(kind, "_make", kind)(parts)
    pairs = zip(parts[::2], parts[1::2], strict=True)
    if issubclass(kind, dict):
        return kind(pairs)
    built = object.__new__(kind)
    for name, value in pairs:
        if name.startswith("__"):
            raise ValueError("not an attribute of a model")
        object.__setattr__(built, name, value)  # a dataclass may be frozen
    return built
