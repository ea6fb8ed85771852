"""The writers' remedies that name an argument, and how the command line words each."""

ALLOW_FRACTIONS = "pass fractions=True, or multiply its row by the denominator"
RENAME_PROGRAM = "rename it, or pass names=False to write x1, x2, ... and c1, c2, ..."
RENAME_GAME = "change it, use JSON or CSV, or pass names=False for default labels and no title"

AS_OPTIONS: dict[str | None, str] = {
    ALLOW_FRACTIONS: "pass --fractions, or multiply its row by the denominator",
    RENAME_PROGRAM: "rename it, or pass --rename to write x1, x2, ... and c1, c2, ...",
    RENAME_GAME: "change it, use JSON or CSV, or pass --rename for default labels and no title",
}
