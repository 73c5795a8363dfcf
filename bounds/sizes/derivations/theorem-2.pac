# Theorem 2. With labels flipped at a rate eta <= eta_b < 1/2,
# m >= 2 ln(2N/delta)/(eps^2 (1 - 2 eta_b)^2) examples suffice for any rule with the fewest
# disagreements.
#
# The learner can fail only if some bad rule, at a distance of eps or more from the target, has no
# more disagreements than the target. Then one of their two rates has crossed the midpoint.
#   B            the number of bad rules, which are h = 1, ..., B. Rule 0 is the target
#   Wrong(h, i)  the event that rule h disagrees with example i
real eps, delta, eta, eta_b
int N, m, B, h, i
random event function Wrong
let gap = eps*(1 - 2*eta_b)
let midpoint = eta + gap/2
let count(h) = sum(indicator(Wrong(h, i)), i, 1, m)
let failure = exists(count(h) <= count(0), h, 1, B)
assume 0 < eps < 1, 0 < delta < 1, N >= 1, 0 <= B <= N - 1, 0 <= eta <= eta_b < 1/2

# The failure bound below, solved for m.
solve m: 2*N*exp(-m*gap^2/2) <= delta
show 2*N*exp(-m*gap^2/2) <= delta
  iff m >= 2*ln(2*N/delta)/(eps^2*(1 - 2*eta_b)^2)

assume m >= 2*ln(2*N/delta)/(eps^2*(1 - 2*eta_b)^2)
show m >= 1
show 2*B*exp(-m*gap^2/2) <= 2*N*exp(-m*gap^2/2)
                         <= delta

# The examples are independent. The target disagrees with one if its label is flipped. A rule at a
# distance d does so with probability eta + d (1 - 2 eta), which for a bad one is eta + gap or more.
assume for all h with 0 <= h <= B: independent(family(indicator(Wrong(h, i)), i, 1, m))
assume for all i: Pr(Wrong(0, i)) = eta
assume for all h, i with 1 <= h <= B: Pr(Wrong(h, i)) >= eta + gap

# Each of the two rates is half a gap or more from the midpoint.
show Pr(count(0) >= m*midpoint) <= exp(-m*gap^2/2)
show for all h with 1 <= h <= B: Pr(count(h) <= m*midpoint) <= exp(-m*gap^2/2)
show for all h with 1 <= h <= B:
  Pr(count(h) <= count(0)) <= Pr(count(0) >= m*midpoint) + Pr(count(h) <= m*midpoint)
show for all h with 1 <= h <= B: Pr(count(h) <= count(0)) <= 2*exp(-m*gap^2/2)

show Pr(failure) <= sum(Pr(count(h) <= count(0)), h, 1, B)
                 <= 2*B*exp(-m*gap^2/2)
show Pr(failure) <= delta
