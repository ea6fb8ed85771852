"""The options that a criterion chooses under a credal set. See docs/certificates/decision.md."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from operator import mul

from proofs_checks.algebra import scaled, show, support
from proofs_checks.beliefs.optimality import Combination, Decision, even_mixture
from proofs_checks.reading import Field, Vector

NAMES = {
    "maximin": "maximin",
    "maximax": "maximax",
    "hurwicz": "Hurwicz's criterion",
    "interval_dominance": "interval dominance",
    "maximality": "maximality",
    "e_admissibility": "E-admissibility",
    "minimax_regret": "minimax regret",
}
LOWER, UPPER = 1, -1


def check(problem: Field, claim: Field, evidence: Field) -> str:
    named, problem = problem.split("criterion")
    criterion = named.choice(*NAMES)
    optimism, name = Fraction(criterion == "maximax"), NAMES[criterion]
    if criterion == "hurwicz":
        stated, problem = problem.split("optimism")
        optimism = stated.rational()
        stated.require(0 <= optimism <= 1, "expected a number from 0 to 1")
        name += f" with optimism {show(optimism)}"
    U, credal_set, mixing = problem.fields("U", "credal_set", "mixed")
    mixed = mixing.boolean()
    beliefs, evidence = evidence.split("beliefs")
    options = _Options(Decision(U.matrix(), credal_set), beliefs)
    listed, claim = claim.split("chosen")
    chosen = listed.indices(options.size)

    if criterion in ("maximality", "e_admissibility"):
        claim.fields()
        proved = _unbeaten(options, evidence, pairwise=criterion == "maximality" and not mixed)
        outcome = "exactly the rows"
    else:
        stated, claim = claim.split("value")
        value = stated.rational()
        outcome = f"at the value {show(value)} exactly the rows"
        if criterion == "interval_dominance":
            proved = _overlapping(options, value, claim, evidence, mixed)
        elif mixed:
            p = options.strategy(claim.fields("strategy")[0])
            if criterion == "minimax_regret":
                _require_least_regret(options, p, value, evidence)
            else:
                _require_best_mixture(options, p, optimism, value, evidence)
            proved, outcome = sorted(p.shares), f"at the value {show(value)} a mixture of the rows"
        elif criterion == "minimax_regret":
            proved = _least_regrets(options, value, claim, evidence)
        else:
            proved = _best_scores(options, optimism, value, claim, evidence)
    listed.require(chosen == proved, "these are not the rows that the evidence shows")
    return f"Over {'mixtures' if mixed else 'pure options'}, {name} chooses {outcome} {chosen}."


class _Options:
    """A decision, and the listed beliefs as numerators with their sum."""

    def __init__(self, decision: Decision, beliefs: Field) -> None:
        self.decision, self.size, self.weights = decision, decision.size, beliefs.items()
        beliefs.require(self.weights, "expected at least one belief")
        self.beliefs = list(map(decision.prior.scaled_member, self.weights))
        self.payoffs = cache(self._payoffs)

    def belief(self, index: Field) -> int:
        return index.index(len(self.beliefs))

    def _payoffs(self, k: int) -> tuple[list[int], int]:
        """What each row earns at belief k, as numerators and a denominator."""
        q, total = self.beliefs[k]
        return self.decision.table.times(q), total * self.decision.unit

    def strategy(self, stated: Field) -> Combination:
        p = stated.distribution(self.size)
        shares, denominator = scaled(p)
        return Combination({a: shares[a] for a in support(p)}, denominator)

    def extreme(self, gamble: Sequence[int], unit: int, side: int, proof: Field) -> Fraction:
        """The LOWER or UPPER expectation of gamble / unit."""
        belief, multipliers = proof.fields("belief", "multipliers")
        q, total = self.beliefs[self.belief(belief)]
        attained = Fraction(sum(map(mul, gamble, q)), total * unit)
        signed = [side * payoff for payoff in gamble]
        bound = self.decision.prior.scaled_lower_bound(signed, unit, multipliers)
        proof.require(bound >= side * attained, "the belief is not shown to be extreme")
        return attained

    def extremes(self, side: int, proofs: Field) -> Vector:
        pairs = zip(self.decision.integers, proofs.items(self.size), strict=True)
        return [self.extreme(row, self.decision.unit, side, proof) for row, proof in pairs]

    def require_regret_within(self, p: Combination, regret: Fraction, bounds: Field) -> None:
        gamble, unit = self.decision.gamble(p)
        factor = unit // self.decision.unit
        for row, multipliers in zip(self.decision.integers, bounds.items(self.size), strict=True):
            lead = [own - factor * other for own, other in zip(gamble, row, strict=True)]
            bound = self.decision.prior.scaled_lower_bound(lead, unit, multipliers)
            multipliers.require(bound >= -regret, "the regret against this row may be greater")


def _best_scores(
    options: _Options, optimism: Fraction, value: Fraction, claim: Field, evidence: Field
) -> list[int]:
    scores = [Fraction(0)] * options.size
    for key, side, weight in (("lower", LOWER, 1 - optimism), ("upper", UPPER, optimism)):
        if weight:
            proofs, evidence = evidence.split(key)
            scores = [x + weight * end for x, end in zip(scores, options.extremes(side, proofs))]
    evidence.fields()
    (stated,) = claim.fields("scores")
    stated.require(stated.vector() == scores, "these are not the scores")
    claim.require(value == max(scores), "the value is not the best score")
    return [a for a, score in enumerate(scores) if score == value]


def _require_best_mixture(
    options: _Options, p: Combination, optimism: Fraction, value: Fraction, evidence: Field
) -> None:
    gamble, unit = options.decision.gamble(p)
    if optimism == 0:
        worst, cap = evidence.fields("worst", "cap")
        score = options.extreme(gamble, unit, LOWER, worst)
        payoffs, denominator = options.payoffs(options.belief(cap))
        cap.require(max(payoffs) <= value * denominator, "a row earns more than the value")
    elif optimism == 1:
        best, upper = evidence.fields("best", "upper")
        score = options.extreme(gamble, unit, UPPER, best)
        upper.require(max(options.extremes(UPPER, upper)) <= value, "a row can earn more")
    else:
        complete = None
        if evidence.has("complete"):
            complete, evidence = evidence.split("complete")
        worst, best, caps = evidence.fields("worst", "best", "caps")
        score = (1 - optimism) * options.extreme(gamble, unit, LOWER, worst)
        score += optimism * options.extreme(gamble, unit, UPPER, best)
        _require_caps(options, optimism, value, caps, complete)
    evidence.require(score == value, "the strategy's score is not the value")


def _require_caps(
    options: _Options, optimism: Fraction, value: Fraction, caps: Field, complete: Field | None
) -> None:
    """Whichever vertex gives a mixture its upper expectation, it scores at most the value."""
    capped = []
    for pair in caps.items():
        v, q = map(options.belief, pair.items(2))
        (high, high_unit), (low, low_unit) = options.payoffs(v), options.payoffs(q)
        (s, t), scale = scaled([optimism / high_unit, (1 - optimism) / low_unit])
        most = max(s * x + t * y for x, y in zip(high, low, strict=True))
        pair.require(most <= value * scale, "a row earns more than the value")
        capped.append(options.weights[v].vector())
    if complete is None:
        from proofs_checks.beliefs.listing import require_capped

        require_capped(options.decision.prior, set(map(tuple, capped)), caps)
    else:
        from proofs_checks.polytopes.mixtures import require_vertices

        require_vertices(options.decision.prior.C, capped, caps, complete)


def _overlapping(
    options: _Options, value: Fraction, claim: Field, evidence: Field, mixed: bool
) -> list[int]:
    ends = []
    for key, side in (("lower", LOWER), ("upper", UPPER)):
        (stated, claim), (proofs, evidence) = claim.split(key), evidence.split(key)
        ends.append(options.extremes(side, proofs))
        stated.require(stated.vector() == ends[-1], f"these are not the {key} expectations")
    lower, upper = ends
    if mixed:
        p = options.strategy(claim.fields("strategy")[0])
        _require_best_mixture(options, p, Fraction(0), value, evidence)
    else:
        claim.fields()
        evidence.fields()
        claim.require(value == max(lower), "the value is not the greatest lower expectation")
    return [a for a, most in enumerate(upper) if most >= value]


def _unbeaten(options: _Options, evidence: Field, pairwise: bool) -> list[int]:
    decision, chosen = options.decision, []
    for a, proof in enumerate(evidence.fields("options")[0].items(options.size)):
        if proof.has("beaten"):
            refused = decision.refused_rows(proof, decision.nothing, admissible=False)
            proof.require(refused == [a], "the refusal is about other rows")
            rivals = proof.split("by")[0].split("mixture")[0].items()
            proof.require(len(rivals) == 1 or not pairwise, "the rival is not a single row")
            continue
        ahead: Sequence[int] = range(options.size)
        for belief in proof.items(None if pairwise else 1):
            payoffs, _ = options.payoffs(options.belief(belief))
            own = payoffs[a]
            ahead = [b for b in ahead if payoffs[b] > own]
        proof.require(not ahead, "a rival earns more at all these beliefs")
        chosen.append(a)
    return chosen


def _least_regrets(options: _Options, value: Fraction, claim: Field, evidence: Field) -> list[int]:
    scored = claim.has("scores")
    stated = claim.fields(*["scores"] * scored)
    best = cache(lambda k: max(options.payoffs(k)[0]))
    regrets = []
    for a, proof in enumerate(evidence.fields("options")[0].items(options.size)):
        k = options.belief(proof.split("belief")[0])
        payoffs, denominator = options.payoffs(k)
        regrets.append(Fraction(best(k) - payoffs[a], denominator))
        if scored or regrets[a] == value:
            bounds = proof.fields("belief", "bounds")[1]
            options.require_regret_within(even_mixture([a]), regrets[a], bounds)
        else:
            proof.fields("belief")
    claim.require(value == min(regrets), "the value is not the least regret")
    claim.require(not scored or stated[0].vector() == regrets, "these are not the scores")
    return [a for a, regret in enumerate(regrets) if regret == value]


def _require_least_regret(
    options: _Options, p: Combination, value: Fraction, evidence: Field
) -> None:
    """The greatest regret of any mixture is at least its mean regret under the prior."""
    bounds, prior = evidence.fields("bounds", "prior")
    options.require_regret_within(p, value, bounds)
    shares = prior.distribution(len(options.beliefs))
    tables = [options.payoffs(k) for k in support(shares)]
    rates = [shares[k] / unit for k, (_, unit) in zip(support(shares), tables, strict=True)]
    weights, scale = scaled(rates)
    informed = sum(map(mul, weights, (max(payoffs) for payoffs, _ in tables)))
    rows = zip(*(payoffs for payoffs, _ in tables), strict=True)
    uninformed = max(sum(map(mul, weights, row)) for row in rows)
    prior.require(informed - uninformed >= value * scale, "a row has less regret than the value")
