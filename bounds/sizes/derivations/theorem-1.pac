# Theorem 1. Without noise, m >= ln(N/delta)/eps examples suffice for any consistent rule.
#
# Call a rule bad if its distance from the target is at least eps. The learner can fail only if some
# bad rule agrees with all m examples.
#   B             the number of bad rules, which are h = 1, ..., B. The target is not one of them
#   Agrees(h, i)  the event that rule h agrees with example i
real eps, delta
int N, m, B, h, i
random event function Agrees
let survives(h) = forall(Agrees(h, i), i, 1, m)
let failure = exists(survives(h), h, 1, B)
assume 0 < eps < 1, 0 < delta < 1, N >= 1, 0 <= B <= N - 1

# The failure bound below, solved for m.
solve m: N*exp(-m*eps) <= delta
show N*exp(-m*eps) <= delta
  iff m >= ln(N/delta)/eps

assume m >= ln(N/delta)/eps
show m >= 1
show B*(1 - eps)^m <= N*exp(-m*eps)
                   <= delta

# The examples are independent, and each falls where a bad rule is wrong with probability eps or more.
assume for all h with 1 <= h <= B: independent(family(indicator(Agrees(h, i)), i, 1, m))
assume for all h, i with 1 <= h <= B: Pr(Agrees(h, i)) <= 1 - eps

show for all h with 1 <= h <= B: Pr(survives(h)) <= (1 - eps)^m
show Pr(failure) <= sum(Pr(survives(h)), h, 1, B)
                 <= B*(1 - eps)^m
show Pr(failure) <= delta
