"""`python -m proofs_checks FILE`: exit 0 if accepted, 1 if rejected, 2 if unreadable."""

import argparse
import sys

from proofs_checks import Rejected, load, verify


def main() -> int:
    parser = argparse.ArgumentParser(prog="proofs_checks", description="Check a certificate.")
    parser.add_argument("file", help="a certificate in JSON")
    path = parser.parse_args().file
    try:
        proved = verify(load(path))
    except OSError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except Rejected as reason:
        print(f"rejected: {reason}")
        return 1
    print(f"accepted: {proved}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
