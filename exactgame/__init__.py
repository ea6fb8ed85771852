"""Exact verification for two-player games and learning with imprecise probabilities.

`__init__.pyi` lists the public names. A name's module loads on first use, so that a small job pays
for nothing else.
"""

import lazy_loader

__version__ = "0.2.0"

__getattr__, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)
# `from exactgame import *` leaves out the subpackages, two of which load Hypothesis.
__all__ = [name for name in _names if name not in ("spaces", "symbolic", "testing")]
