/-
A proof exported by exactgame. Check it with `lean FILE`, in Lean 4.33; it needs no library.

Read the definitions and the claim. Lean checks all that follows them. It must report no error,
and no axioms but its standard ones: propext, Classical.choice and Quot.sound.
-/
set_option autoImplicit false
set_option maxRecDepth 1000000
set_option maxHeartbeats 0
set_option compiler.extract_closed false
set_option linter.all false
