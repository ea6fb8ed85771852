"""Rerun all the benchmarks, each in a process of its own, and print their tables in Markdown."""

import argparse
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent


def names() -> list[str]:
    """The modules that run as programs."""
    scripts = (path for path in FOLDER.glob("[a-z]*.py") if '"__main__"' in path.read_text())
    return sorted(path.stem for path in scripts)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--netlib", type=Path, metavar="FOLDER", help="Netlib's MPS files")
    parser.add_argument("--only", nargs="+", choices=names(), default=names(), metavar="NAME")
    options = parser.parse_args()
    failed = []
    for name in options.only:
        if name == "netlib" and options.netlib is None:
            print("Left out: netlib, which needs --netlib FOLDER", file=sys.stderr)
            continue
        arguments = [options.netlib.resolve()] if name == "netlib" else []
        print(f"\n## benchmarks.{name}", flush=True)
        command = [sys.executable, "-m", f"benchmarks.{name}", *arguments]
        if subprocess.run(command, cwd=FOLDER.parent, check=False).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
