namespace Theorems

open Classical in
noncomputable def ifElse (test : Prop) (x y : K) : K := if test then x else y

noncomputable def greatest (x : K) : List K → K
  | [] => x
  | y :: rest => ifElse (x ≤ greatest y rest) (greatest y rest) x

noncomputable def least (x : K) : List K → K
  | [] => x
  | y :: rest => ifElse (least y rest ≤ x) (least y rest) x

end Theorems
