"""Fuzz the checker: `python -m tests.fuzz.certificates -len_control=0 -max_total_time=60`.

The bytes from atheris choose a genuine certificate and some damage. Only `Rejected` may come out.
"""

import json
import sys
from importlib import import_module


def main():
    import atheris

    with atheris.instrument_imports(include=["proofs_checks"]):
        checker = import_module("proofs_checks")
        for kind in checker.KINDS:
            import_module(f"proofs_checks.{kind}")
    from tests.fuzz.certificate_changes import damage, genuine

    seeds = [certificate for seed in range(3) for certificate in genuine(seed)]
    texts = sorted(set(map(json.dumps, seeds)))

    def run(data):
        provider = atheris.FuzzedDataProvider(data)

        def pick(options):
            return options[provider.ConsumeIntInRange(0, len(options) - 1)]

        certificate = json.loads(pick(texts))
        for _ in range(pick(range(1, 6))):
            damage(certificate, pick(seeds), pick)
        try:
            words = checker.verify(certificate).statement
        except checker.Rejected as reason:
            words = str(reason)
        assert words.replace("\n", "").isprintable()

    atheris.Setup(sys.argv, run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
