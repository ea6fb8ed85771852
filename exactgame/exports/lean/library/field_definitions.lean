/-- An ordered field, such as the rationals or the reals. The axioms are in Lean's own library. -/
class OrderedField (K : Type) extends
  Lean.Grind.Field K, LE K, LT K, Std.IsLinearOrder K, Std.LawfulOrderLT K, Lean.Grind.OrderedRing K

instance : OrderedField Rat := {}

variable {K : Type} [OrderedField K]

attribute [local instance] Lean.Grind.Semiring.natCast Lean.Grind.Ring.intCast in
/-- A rational number, as a member of `K`. -/
def ofRat (r : Rat) : K := (r.num : K) / (r.den : K)
