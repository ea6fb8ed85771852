"""What cases are asked for, and the refusal of what cannot be had."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from exactgame import limits
from exactgame.errors import InputError
from exactgame.learning.rules.pair import Order, read_order
from exactgame.numbers import describe, flag, natural, rational, sequence, show
from exactgame.oracles.generators.draws import CaseRandom

Shape = tuple[int, int]


class CaseKind(NamedTuple):
    module: str
    largest: int  # rows, or columns
    difficulties: tuple[str, ...]


_TABLES = ("random", "duplicates", "dominated", "ties", "near_ties", "ill_conditioned")
_SOLUTIONS = (*_TABLES, "unique", "face")

# The answers of games are sorted lists, and programs are solved with no hint, so only time limits
# their size. The other kinds stop where floating point would begin to choose the certificate.
KINDS = {
    "zero_sum": CaseKind("games", limits.ORACLE_STRATEGIES, (*_SOLUTIONS, "planted")),
    "bimatrix": CaseKind("games", 16, (*_SOLUTIONS, "planted")),
    "lp": CaseKind("programs", 100, (*_SOLUTIONS, "planted", "infeasible", "unbounded")),
    "admissibility": CaseKind("decisions", 9, _TABLES),
    "dominance": CaseKind("decisions", 13, _TABLES),
    "best_reply": CaseKind("decisions", 8, _TABLES),
    "maximin": CaseKind("decisions", 8, _SOLUTIONS),
    "idm_update": CaseKind("learners", 100, ("random", "duplicates", "near_ties", "boundary")),
    "absorption": CaseKind("learners", 6, _TABLES),
    "history_count": CaseKind("learners", 4, _TABLES),
    "play": CaseKind("learners", 9, _TABLES),
    "correlated": CaseKind("correlated", 10, _TABLES),
    "coarse_correlated": CaseKind("correlated", 10, _TABLES),
}
FAMILIES = ("blotto", "tournament", "rock_paper_scissors", "shapley")
LEARNERS = ("dirichlet", "standard")
_PLAYED = ("absorption", "history_count", "play")

DEFAULT_BITS = 30  # 2^-30 is just below the 1e-9 that is the usual tightest tolerance
# A near-tie shows a solver's fault if it is below the solver's threshold and above the tolerance.
SPREAD_BITS = (DEFAULT_BITS, 17, 24, 10, 20, 14, 27, 7)
# These are below the usual 1e-4 of iterative solvers, and above the 1e-7 of the programs they call.
ITERATIVE_BITS = (17, 15, 19, 16, 18)
_WITH_BITS = ("near_ties", "ill_conditioned", "infeasible")
DOUBLE_BITS = 48  # a double has 53 bits, and the whole part of an entry takes up to 5
MOST_BITS = 2000
MOST_SOLDIERS = 5  # with more, the extreme equilibria are too many to list
# A face has a dimension for each strategy by which the supports differ. Past a few, the vertices
# are too many to list, unless the game is small.
FACE_DIMENSION, SMALL_GAME = 2, 16


@dataclass(frozen=True)
class Request:
    kind: str
    size: Shape | None
    difficulty: str
    value: Fraction | None
    support: Shape | None
    bits: int | None
    family: str | None
    doubles: bool
    order: Order = "simultaneous"
    learners: str = "dirichlet"

    @property
    def gap(self) -> Fraction:
        """The distance of a near-tie."""
        return Fraction(1, 2 ** (self.bits or DEFAULT_BITS))

    @property
    def uniqueness(self) -> bool | None:
        """Whether the solution must be unique or must not be; None if either will do."""
        isolated = ["planted", "dominated", "near_ties", "ill_conditioned"]
        if self.kind == "lp":
            isolated += ["duplicates", "ties"]  # these add rows, which add no solution
        if self.kind in ("zero_sum", "lp") and self.difficulty in isolated:
            return self.support is None or self.support[0] == self.support[1]
        return {"unique": True, "face": False}.get(self.difficulty)

    @property
    def planted(self) -> bool:
        asked = self.value is not None or self.support is not None
        return asked or self.difficulty in ("planted", "unique", "face")

    @property
    def needs_mixing(self) -> bool:
        """Whether the value of a game can be none of its entries, being no binary fraction."""
        if self.kind != "zero_sum" or self.value is None or not self.doubles:
            return False
        return self.value.denominator.bit_count() > 1

    @property
    def spare(self) -> int:
        """The rows, and the columns of a game, that the difficulty keeps out of the support."""
        ties = self.difficulty == "ties" and (self.planted or self.kind == "lp")
        return int(ties or self.difficulty in ("duplicates", "dominated", "near_ties"))

    @property
    def least_support(self) -> int:
        if self.difficulty == "ill_conditioned" and (
            self.kind == "zero_sum" or (self.kind == "bimatrix" and self.planted)
        ):
            # Indifference among k strategies is k - 1 equations. They must outnumber the rank of
            # the table's large part, which is 1, or 2 if the weights carry the value.
            return 3 + self.needs_mixing
        return 2 if self.needs_mixing or self.difficulty == "ill_conditioned" else 1

    @property
    def least_size(self) -> Shape:
        rows, columns = self.support or (self.least_support, self.least_support)
        if self.kind == "lp":
            extra = self.value is not None  # a row and a variable set the value
            added = self.spare or self.difficulty == "infeasible"
            return rows + added + extra, columns + extra
        rows, columns = rows + self.spare, columns + self.spare
        if self.difficulty == "ties" or (self.difficulty == "face" and rows == columns):
            rows += self.difficulty == "face" or rows == 1
        return rows, max(columns, 2) if self.kind == "idm_update" else columns

    def shape(self, draws: CaseRandom) -> Shape:
        if self.size is not None:
            return self.size
        largest = KINDS[self.kind].largest
        usual = 3 if self.kind in ("absorption", "history_count") else 5
        rows, columns = (
            draws.integer(max(least, 2), min(max(least + 1, usual), largest))
            for least in self.least_size
        )
        return rows, columns


def read_requests(
    kind: Any,
    size: Any,
    difficulty: Any,
    value: Any,
    support: Any,
    bits: Any,
    family: Any,
    doubles: Any,
) -> list[Request]:
    """The requests that the cases take in turn."""
    kind = _name(kind, "kind", tuple(KINDS))
    known, chosen = KINDS[kind].difficulties, difficulty is not None
    difficulty = _name(difficulty if chosen else "random", f"difficulty of {kind}", (*known, "all"))
    if difficulty == "random" and (value is not None or support is not None):
        difficulty = "planted"
    request = Request(
        kind,
        _shape(size, "size"),
        difficulty,
        None if value is None else rational(value, "value"),
        _shape(support, "support"),
        None if bits is None else natural(bits, "bits"),
        None if family is None else _name(family, "family", FAMILIES),
        flag(doubles, "doubles"),
    )
    if difficulty == "all" and request.family is None:
        return _spread(_possible(request, known), SPREAD_BITS)
    _check(request)
    if kind == "zero_sum" and not chosen and not request.planted and request.family is None:
        return _spread(_possible(request, ("random", "near_ties")), ITERATIVE_BITS)
    return _spread([request], SPREAD_BITS)


def _possible(request: Request, difficulties: tuple[str, ...]) -> list[Request]:
    """The request at each difficulty that its size, value and support allow."""
    _check_bits(replace(request, difficulty="near_ties"))
    possible, refusals = [], []
    for name in difficulties:
        if name == "random" and request.planted and "planted" in difficulties:
            continue
        variant = replace(
            request, difficulty=name, bits=request.bits if name in _WITH_BITS else None
        )
        try:
            _check(variant)
            possible.append(variant)
        except InputError as refusal:
            refusals.append(refusal)
    if not possible:
        raise refusals[0]
    return possible


def _spread(requests: list[Request], scales: tuple[int, ...]) -> list[Request]:
    """One round of the requests for each scale of near-ties, unless the scale was given."""
    return [
        replace(request, bits=request.bits or bits)
        if request.difficulty == "near_ties"
        else request
        for bits in scales
        for request in requests
    ]


def _check(request: Request) -> None:
    _check_bits(request)
    _check_planting(request)
    _check_size(request)
    if request.family is not None:
        _check_family(request)


def with_learners(request: Request, order: Any, learners: Any) -> Request:
    for place, value in ("order", order), ("learners", learners):
        if value is not None and request.kind not in _PLAYED:
            raise InputError.at(place, f"is for {', '.join(_PLAYED)}, not {request.kind}")
    if learners is None:
        learners = "standard" if request.kind == "play" else "dirichlet"
    return replace(
        request,
        order=request.order if order is None else read_order(order),
        learners=_name(learners, "learners", LEARNERS),
    )


def _name(name: Any, place: str, known: tuple[str, ...]) -> str:
    plain = name.lower().replace("-", "_") if isinstance(name, str) else None
    if plain is None or plain not in known:
        raise InputError.at(place, f"{describe(name)} is not one of {', '.join(known)}")
    return plain


def _shape(shape: Any, place: str) -> Shape | None:
    """From 5, (5, 7) or "5x7"."""
    if shape is None:
        return None
    if isinstance(shape, str):
        shape = shape.lower().replace("\N{MULTIPLICATION SIGN}", "x").split("x")
    sides = sequence(shape, place) if hasattr(shape, "__len__") else [shape]
    if len(sides) not in (1, 2):
        raise InputError.at(place, "give one number, or rows and columns such as 5x7")
    rows, columns = natural(sides[0], place), natural(sides[-1], place)
    if not 1 <= min(rows, columns) <= max(rows, columns) <= limits.ORACLE_STRATEGIES:
        raise InputError.at(place, f"must be from 1 to {limits.ORACLE_STRATEGIES:,}")
    return rows, columns


def _check_bits(request: Request) -> None:
    if request.bits is None:
        return
    if request.difficulty not in _WITH_BITS:
        raise InputError.at("bits", "needs the difficulty near_ties, ill_conditioned or infeasible")
    if not 1 <= request.bits <= MOST_BITS:
        raise InputError.at("bits", f"must be from 1 to {MOST_BITS:,}")
    if request.doubles and request.bits > DOUBLE_BITS:
        raise InputError.at(
            "bits",
            f"doubles cannot hold these entries to 2^-{request.bits}",
            f"ask for at most {DOUBLE_BITS}, or allow any rationals (--rationals, doubles=False)",
        )


def _check_planting(request: Request) -> None:
    kind, difficulty, support = request.kind, request.difficulty, request.support
    if request.value is not None and kind not in ("zero_sum", "lp"):
        raise InputError.at("value", f"can be planted in zero_sum and lp cases, not in {kind}")
    if support is not None and kind not in ("zero_sum", "bimatrix", "lp"):
        raise InputError.at(
            "support", f"can be planted in zero_sum, bimatrix and lp, not in {kind}"
        )
    if request.planted and difficulty in ("infeasible", "unbounded"):
        raise InputError(f"an {difficulty} program has no optimum", "leave out value and support")
    if support is None:
        return
    if min(support) < request.least_support:
        reason = "bad conditioning"
        if request.value is not None and difficulty != "ill_conditioned":
            reason = f"the value {show(request.value)}, which no entry that is a double can equal,"
        raise InputError.at(
            "support", f"{reason} needs at least {request.least_support} on each side"
        )
    difference = abs(support[0] - support[1])
    if difference and kind == "lp":
        raise InputError.at(
            "support", "a basis has as many variables as binding rows", "give one number"
        )
    if difference and difficulty == "unique":
        raise InputError.at("support", "a unique solution has supports of equal size")
    if not difference and difficulty == "face" and kind != "lp":
        raise InputError.at("support", "a face is planted with supports of different sizes, as 3x2")
    if difference > FACE_DIMENSION and max(request.size or support) > SMALL_GAME:
        raise InputError.at(
            "support",
            f"beyond {SMALL_GAME} strategies the sizes may differ by {FACE_DIMENSION} at most, "
            "or the solutions are too many to list",
        )


def _check_size(request: Request) -> None:
    largest, least = KINDS[request.kind].largest, request.least_size
    rows, columns = request.size or least
    if max(rows, columns) > largest:
        raise InputError.at(
            "size", f"a {request.kind} case has at most {largest:,} rows and columns"
        )
    if rows >= least[0] and columns >= least[1]:
        return
    wishes = [f"the difficulty {request.difficulty}"]
    if request.support is not None:
        wishes.append("the support {}x{}".format(*request.support))
    if request.value is not None:
        wishes.append(f"the value {show(request.value)}")
    raise InputError.at(
        "size",
        f"{rows}x{columns} is too small for {' with '.join(wishes)}",
        f"it takes at least {least[0]}x{least[1]}",
    )


def _check_family(request: Request) -> None:
    family, kind, size = request.family, request.kind, request.size
    if kind in ("lp", "idm_update"):
        raise InputError.at("family", f"the families are games, and {kind} cases hold none")
    if request.difficulty != "random":
        raise InputError.at(
            "family", "its payoffs are fixed", "leave out difficulty, value and support"
        )
    if family == "blotto" and kind not in ("zero_sum", "bimatrix"):
        raise InputError.at("family", f"blotto is too large for {kind}", "use zero_sum or bimatrix")
    if family == "shapley" and kind == "zero_sum":
        raise InputError.at("family", "Shapley's game is not zero-sum", "ask for bimatrix cases")
    if size is None:
        return
    if family == "blotto":
        if max(size) > MOST_SOLDIERS:
            raise InputError.at("size", f"counts each side's soldiers, at most {MOST_SOLDIERS}")
    elif size[0] != size[1]:
        raise InputError.at("size", f"a {family} game is square", "give one number")
    elif family == "shapley" and size[0] != 3:
        raise InputError.at("size", "Shapley's game is 3x3", "leave the size out")
    elif family == "rock_paper_scissors" and (size[0] < 3 or size[0] % 2 == 0):
        raise InputError.at("size", "rock_paper_scissors has an odd number of strategies, from 3")
