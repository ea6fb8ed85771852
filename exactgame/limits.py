"""Sizes beyond which input is refused at once. All lie far above real use."""

from typing import Final

DIGITS: Final = 1_000_000  # characters in one numeral
EXPONENT: Final = 10_000  # size of the exponent in a numeral such as 1e300
STRATEGIES: Final = 1_000_000  # strategies of one player, or outcomes of a credal set
CELLS: Final = 25_000_000  # entries of one dense matrix
SCALED_BITS: Final = 2**35  # growth of one matrix (4 GB) when put over a common denominator
PROGRAM_LINES: Final = 5_000_000  # rows, or columns, of one linear program
FILE_BYTES: Final = 256 * 2**20  # one input file, after decompression
WORKBOOK_BYTES: Final = 64 * 2**20  # one .xlsx file, unpacked; about 1.5 million cells
FILE_VALUES: Final = 27_000_000  # cells, values or terms in one file: a full matrix and its labels
FILE_LISTS: Final = 3_000_000  # lists and tables, or keys, in one JSON or TOML document
TOML_KEYS: Final = 1_000_000  # keys and headers in one TOML document; a.b counts as more than one
NESTING: Final = 100  # levels of lists and tables in one JSON or TOML document
TABLE_LINES: Final = 3_000_000  # lines of a game's table, a history or a table of gains
LINE_CELLS: Final = 3_000_000  # cells in one line of such a table
PROGRAM_FILE_LINES: Final = 12_000_000  # lines of an MPS or LP file
EXPANDED_DIGITS: Final = 200_000_000  # digits that one file's exponents and repeats stand for
LISTING_BYTES: Final = 700 * 2**20  # one list of an enumeration; with its workspace, under 2 GB
CORRELATED_ENTRIES: Final = 4_000_000  # of the inequalities of correlated equilibria
OBSERVATIONS: Final = 100_000  # counts whose likelihood is asked for, in all
CATEGORIES: Final = 100_000  # of a list of observations, or cells of their two-way table
STREAMED_LINE: Final = 1_000_000  # characters in a line of a file of observations
INFERENCE_STRENGTH: Final = 10_000_000_000  # of a model whose chances are bounded; takes seconds
LIKELIHOOD_BITS: Final = 2**23  # length of an exact likelihood before it is reduced
DEGREE: Final = 100  # of a polynomial gamble
TERMS: Final = 200_000  # of a polynomial gamble, once expanded
POLYNOMIAL_BYTES: Final = 256 * 2**20  # the terms of such a polynomial, or of its expectation
COEFFICIENT_BITS: Final = 2**23  # length of one coefficient of either
EXPERT_BITS: Final = 2**25  # length of the exact answers of weighted majority, unreduced
SELF_PLAY_WEIGHTS: Final = 4_000_000  # rounds times both players' moves
ENCLOSURE_BITS: Final = 2**16  # binary places to which an irrational number may be enclosed
JOBS: Final = 1_024  # processes that one search may start
PLOT_DPI: Final = 1_200  # dots per inch of a saved plot
PLAYED_RUNS: Final = 10_000_000  # new runs of one play, whatever `max_runs` allows
INVARIANT_WORK: Final = 100_000  # inequalities weighed in one search for an invariant
INVARIANT_PROFILES: Final = 100  # of a game for which an invariant is sought
FINITE_STATES: Final = 20_000  # of users' rules, listed to decide about all rounds
EXPLORED_ROUNDS: Final = 100_000  # horizon of a search through all histories
PROVED_STATES: Final = 1_000_000  # over all rounds of a proof about every history
PROVED_STEPS: Final = 4_000_000  # from those states
PROVED_PRODUCTS: Final = 400_000_000  # of short integers, to score the moves along one history
PROVED_CHOICES: Final = 100_000  # of one learner there, which each need evidence
PROVED_RUNS: Final = 20_000  # of a history whose thresholds are proved
EXPLORATION_BYTES: Final = 1500 * 2**20  # its arrays by default; the process stays under 2 GB

# A general learner reads the whole opposing history and solves a fresh decision in each round.
GENERAL_ROUNDS: Final = 10_000
# A user's rule is asked in each round in which its state changes: about a minute in all.
STEPPED_ROUNDS: Final = 10**7
DISCOUNTED_BITS: Final = 2**20  # length of an exact power of a discount

# A symbolic proof past one of these is undecided. They keep its polynomials within memory.
PROOF_UNKNOWNS: Final = 128
PROOF_DEGREE: Final = 200
PROOF_TERMS: Final = 1_000_000
PROOF_CASES: Final = 20_000

# The search for the identity that closes one case goes no further than these.
IDENTITY_PRODUCTS: Final = 50_000  # products of hypotheses
IDENTITY_TERMS: Final = 400_000  # their terms, in all
IDENTITY_ENTRIES: Final = 200_000  # of the linear program that weighs them, once reduced

PARAMETRIC_VALUE: Final = 900  # cells of a game with a parameter whose value is asked for
PARAMETRIC_EQUILIBRIA: Final = 100  # cells of one whose equilibria are
PARAMETRIC_DEGREE: Final = 32  # of a payoff, or of the payoffs' common denominator
PARAMETRIC_BITS: Final = 4_096  # length of one of their coefficients
FORMULA_LENGTH: Final = 1_000  # characters of a payoff with a parameter, in a file
# A game with a parameter is undecided past one of these three.
PARAMETRIC_BASES: Final = 10_000  # of one best-reply polyhedron, at one value
PARAMETRIC_VISITS: Final = 2_000_000  # its bases times its foreseen changes in the range
PARAMETRIC_SOLVES: Final = 100_000  # points and intervals at which it is solved

ORACLE_STRATEGIES: Final = 2_000  # rows, or columns, of a generated game

SYMBOLIC_CELLS: Final = 10_000  # entries of a table of symbolic terms
SYMBOLIC_ROUNDS: Final = 200  # of a worst case over games, or a history stated round by round
SYMBOLIC_PROFILES: Final = 64  # of the games in such a worst case
SYMBOLIC_TALLIES: Final = 1_000_000  # final counts of the moves in it
LISTED_HISTORIES: Final = 256  # in the proof of its bound

SPACE_SIZE: Final = 1_000  # rows, rounds, points or weights in a space of instances
SPACE_VALUES: Final = 1_000_000  # values of a range that a space takes its numbers from
RELABELLED_COLUMNS: Final = 7  # of a table listed up to relabelling, whose every order is tried

# A proof that a list of vertices is complete: the products of its points with its cuts, and the
# entries of its simplices.
VERTEX_PRODUCTS: Final = 200_000_000
SIMPLEX_ENTRIES: Final = 10_000_000
