# Every public name, once. `__init__.py` reads this list when the package is imported.
from .vocabulary.game import Game as Game
from .vocabulary.game import game as game
from .vocabulary.unknowns import unknowns as unknowns
