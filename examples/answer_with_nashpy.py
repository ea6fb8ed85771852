"""Answer bimatrix cases with Nashpy: python answer_with_nashpy.py < cases.jsonl > answers.jsonl"""

import json
import sys
import warnings
from fractions import Fraction

import nashpy

warnings.simplefilter("ignore")  # Nashpy warns whenever it suspects a degenerate game

for line in sys.stdin:
    case = json.loads(line)
    A, B = ([[float(Fraction(x)) for x in row] for row in case["input"][name]] for name in "AB")
    found = [[p.tolist(), q.tolist()] for p, q in nashpy.Game(A, B).support_enumeration()]
    print(json.dumps({"id": case["id"], "extreme_equilibria": found}))
