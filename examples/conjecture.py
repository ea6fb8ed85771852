import exactgame as eg
from exactgame import spaces


@eg.claim(U=spaces.payoffs(), premise=lambda U: len(U) > 1)
def even_mixture_is_admissible(U):
    """An even mixture of admissible strategies is admissible."""
    pure = eg.best_replies(U, eg.CredalSet.vacuous(len(U[0])), admissible=True).pure
    even = [f"{int(a in pure)}/{len(pure)}" for a in range(len(U))]
    return eg.check_admissible(U, even)
