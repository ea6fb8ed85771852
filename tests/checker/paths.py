"""How much a referee must read: `python -m tests.checker.paths [CERTIFICATE...]`.

A certificate's path is the checker's modules that verifying it loads, in a fresh process. That
leaves out limits.py, which can only stop a check. Code omits blank lines, comments and docstrings.
"""

import ast
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STORED = ROOT / "tests" / "samples" / "certificates-v1"
PROBE = """
import sys, proofs_checks
proofs_checks.verify(proofs_checks.load(sys.argv[1]))
for name, module in sys.modules.items():
    if name.startswith("proofs_checks") and name != "proofs_checks.limits":
        print(module.__file__)
"""


def path_of(certificate):
    command = [sys.executable, "-S", "-E", "-c", PROBE, Path(certificate).resolve()]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True, timeout=60)
    return [ROOT / line for line in run.stdout.splitlines()]


def lines_of_code(text):
    lines = dict(enumerate(text.splitlines(), 1))
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            for number in range(node.lineno, node.end_lineno + 1):
                del lines[number]
    return sum(line.strip()[:1] not in ("", "#") for line in lines.values())


def size_of(files):
    """Their lines, and their lines of code."""
    texts = [file.read_text(encoding="utf-8") for file in files]
    return sum(text.count("\n") for text in texts), sum(map(lines_of_code, texts))


if __name__ == "__main__":
    print(f"{'certificate':20} files lines  code")
    for certificate in sys.argv[1:] or sorted(STORED.glob("*.json")):
        files = path_of(certificate)
        lines, code = size_of(files)
        print(f"{Path(certificate).stem:20} {len(files):5} {lines:5} {code:5}")
