"""Telling the user's code, which is hashed and shipped, from libraries, which go by name."""

import functools
import os
import sys
import sysconfig
from typing import Any

CachedFunction: Any = type(functools.cache(len))
_STANDARD = sysconfig.get_path("stdlib")


@functools.cache
def is_library(name: str | None) -> bool:
    """Whether a module is installed, or part of exactgame outside the catalogue."""
    if name is None or name.startswith("exactgame.claims.catalogue"):
        return False
    if name.partition(".")[0] in ("exactgame", "proofs_checks", *sys.builtin_module_names):
        return True
    file = getattr(sys.modules.get(name), "__file__", None) or ""
    return name != "__main__" and (file.startswith(_STANDARD) or "-packages" + os.sep in file)
