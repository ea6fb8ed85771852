"""Two classical examples, proved for all rounds and every tie-break."""

import exactgame as eg
import proofs_checks

shapley = eg.Game([[0, 1, 0], [0, 0, 1], [1, 0, 0]], [[0, 0, 1], [1, 0, 0], [0, 1, 0]])
cycling = eg.long_run(shapley, eg.FictitiousPlayer(0), eg.FictitiousPlayer(1))
print(proofs_checks.verify(cycling.certificate))

# After Fudenberg and Kreps, "Learning Mixed Equilibria": weights (1, 7/5) and (7/5, 1).
coordination = eg.Game([[1, 0], [0, 1]], [[1, 0], [0, 1]])
row = eg.Learner(eg.PDM("12/5", ["5/12", "7/12"]))
column = eg.Learner(eg.PDM("12/5", ["7/12", "5/12"]))
print(proofs_checks.verify(eg.long_run(coordination, row, column).certificate))
