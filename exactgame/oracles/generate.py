"""Seeded test cases with exact answers. docs/oracles.md describes them."""

import itertools
import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, fields
from functools import lru_cache
from importlib import import_module
from typing import Any

import proofs_checks
from exactgame.budget import checkpoint
from exactgame.certificates import Json
from exactgame.errors import InputError, Undecided
from exactgame.frozen import FrozenDict, FrozenList
from exactgame.numbers import natural, rational
from exactgame.oracles.generators.draws import CaseRandom
from exactgame.oracles.generators.request import KINDS, Request, read_requests, with_learners
from exactgame.records import Record

# A draw seldom misses what was asked for. So many misses in a row mean that it cannot be had;
# a large draw is dear and varies little, so it is repeated less.
ATTEMPTS, LARGE_ATTEMPTS, LARGE_CELLS = 400, 5, 2500
NUMBER_BITS = 128  # a seed may be a UUID, and an id still fits the name of a file

compact_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@dataclass(frozen=True, repr=False)
class OracleCase(Record):
    """A problem and its answer, with rationals in strings. `to_json` gives plain dicts and lists.

    The checker has accepted `certificate`. It is None where no short proof is known.
    """

    id: str
    kind: str
    input: Mapping[str, Any] = field(hash=False)
    expected: Mapping[str, Any] = field(hash=False)
    _certificate: Json | None = field(repr=False, hash=False)

    def __post_init__(self) -> None:
        vars(self).update(input=_frozen(self.input), expected=_frozen(self.expected))

    @property
    def certificate(self) -> Json | None:
        return deepcopy(self._certificate)

    def json_line(self) -> str:
        parts = {part.name.lstrip("_"): getattr(self, part.name) for part in fields(self)}
        return compact_json(parts) + "\n"

    def to_json(self) -> Json:
        plain: Json = json.loads(self.json_line())
        return plain


def _frozen(node: Any) -> Any:
    if type(node) is list:
        # Only the lists of a table are entered, so that a large one costs little.
        return FrozenList(map(_frozen, node) if node and type(node[0]) is list else node)
    if type(node) is dict:
        return FrozenDict({key: _frozen(member) for key, member in node.items()})
    return node


def oracle_cases(
    kind: str,
    count: int = 10,
    seed: int = 0,
    *,
    size: Any = None,
    difficulty: str | None = None,
    value: Any = None,
    support: Any = None,
    bits: int | None = None,
    family: str | None = None,
    order: str | None = None,
    learners: str | None = None,
    doubles: bool = True,
    start: int = 0,
) -> Iterator[OracleCase]:
    """The `count` cases from number `start` on, each made when it is asked for.

    A case depends on nothing but the version, the request, the seed and its number.

    >>> case = next(oracle_cases("zero_sum", size=(4, 6), value="1/3", support=3))
    >>> case.id, case.expected["value"], case.expected["unique"]
    ('zero_sum-0-0', '1/3', True)
    """
    asked = read_requests(kind, size, difficulty, value, support, bits, family, doubles)
    requests = [with_learners(request, order, learners) for request in asked]
    first, seed = natural(start, "start"), natural(seed, "seed")
    stop = first + natural(count, "count")
    for place, number in (("seed", seed), ("start and count", stop)):
        if number > 2**NUMBER_BITS:
            raise InputError.at(place, f"may be at most 2^{NUMBER_BITS}")
    return _cases(requests, seed, range(first, stop))


def _cases(requests: list[Request], seed: int, numbers: range) -> Iterator[OracleCase]:
    def request_of(number: int) -> Request:
        return requests[number % len(requests)]

    # Once the finest case of each difficulty has been made, no other is given up.
    finest: dict[str, int] = {}
    for number in sorted(numbers[: len(requests)], key=lambda n: -(request_of(n).bits or 0)):
        finest.setdefault(request_of(number).difficulty, number)
    size = requests[0].size
    limit = LARGE_ATTEMPTS if size is not None and size[0] * size[1] > LARGE_CELLS else ATTEMPTS
    made = {n: _case(request_of(n), seed, n, range(limit), 0) for n in sorted(finest.values())}
    for done, number in enumerate(numbers):
        if number in made:
            yield made.pop(number)
        else:
            yield _case(request_of(number), seed, number, itertools.count(), done)


def _case(
    request: Request, seed: int, number: int, attempts: Iterable[int], done: int
) -> OracleCase:
    module = import_module(f"exactgame.oracles.generators.{KINDS[request.kind].module}")
    pose, answer = (getattr(module, f"{step}_{request.kind}") for step in ("pose", "answer"))
    draws, wanted = CaseRandom(f"{request.kind} {seed} {number}", number), request.uniqueness
    for _ in attempts:
        checkpoint("cases", done)
        given, known = pose(request, draws)
        if request.doubles and not _all_doubles(given):
            obstacle = (
                "the inputs would not be exactly doubles; ask for fewer bits, a shorter value "
                "or a smaller support, or allow any rationals (--rationals, doubles=False)"
            )
            continue
        expected, proof = answer(given, known)
        if wanted is None or expected["unique"] == wanted:
            break
        solutions = "a unique solution" if wanted else "several solutions"
        obstacle = f"no draw had {solutions}; ask for another size or support"
    else:
        raise InputError.at("request", obstacle)
    name = f"{request.kind}-{seed}-{number}"
    if proof is not None:
        _confirm(name, proof)
    return OracleCase(name, request.kind, given, expected, proof)


def _confirm(name: str, proof: Json) -> None:
    try:
        proofs_checks.verify(proof)
    except proofs_checks.Rejected as reason:
        raise Undecided(
            f"{name}: the checker rejected the proof ({reason}), so the case is not given; "
            "this is a fault in exactgame, please report it with your request"
        ) from None


def _all_doubles(node: Any) -> bool:
    """Whether every numeral in an input is exactly a double."""
    if isinstance(node, dict):
        return all(_all_doubles(node[key]) for key in node.keys() - {"rule", "order"})
    if isinstance(node, list):
        if node and type(node[0]) is str and None not in node:
            return all(map(_is_double, node))
        return all(map(_all_doubles, node))
    return not isinstance(node, str) or _is_double(node)


@lru_cache(maxsize=1024)
def _is_double(text: str) -> bool:
    number = rational(text)
    return abs(number) <= sys.float_info.max and float(number) == number
