"""Games whose payoffs are symbols, and statements about all of them.

`__init__.pyi` lists the public names. A name's module, and SymPy, load on first use.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
