"""`python -m proofs_checks FILE`. The exit status is 0 if it is accepted, 1 if it is rejected, 2 if
it is unreadable and 3 if checking it costs too much.

No message quotes the file: a statement or a reason holds only the checker's words, and numbers.
"""

import argparse
import signal
import sys

from proofs_checks import Rejected, TooCostly, verify_file


def main() -> int:
    parser = argparse.ArgumentParser(prog="proofs_checks", description="Check a certificate.")
    parser.add_argument("file", help="a certificate in JSON")
    parser.add_argument("--unlimited", action="store_true", help="take any time and memory")
    arguments = parser.parse_args()
    try:
        proved = verify_file(arguments.file, unlimited=arguments.unlimited)
    except OSError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except TooCostly as reason:
        print(f"undecided: {reason}" + ("" if arguments.unlimited else "; see --unlimited"))
        return 3
    except Rejected as reason:
        print(f"rejected: {reason}")
        return 1
    print(f"accepted: {proved}")
    return 0


if __name__ == "__main__":
    # There is nothing to tidy up, so Ctrl-C and a closed pipe may end the process at once.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.exit(main())
