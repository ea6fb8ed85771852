# Every public name, once. `__init__.py` reads this list when the package is imported.
