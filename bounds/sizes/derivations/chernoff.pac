# A smaller size than Theorem 2's, for the same guarantee: it grows like 1/eps, not 1/eps^2.
#
# Compare a bad rule with the target directly. The learner can fail only if some bad rule wins or
# ties. An example on which the two differ favours the rule if its label is flipped.
#   B           the number of bad rules, which are h = 1, ..., B. The target is not one of them
#   dist[h]     the distance of rule h from the target
#   Lead(h, i)  1 if example i favours rule h, -1 if it favours the target, and else 0
real eps, delta, eta, eta_b
int N, m, B, h, i
sequence dist
random function Lead
let signal(x) = 1 - 2*sqrt(x*(1 - x))
let rate = 1 - eps*signal(eta_b)
let least(d) = 1 - d*eta - d*(1 - eta) + 2*sqrt((d*eta)*(d*(1 - eta)))
let wins(h) = (sum(Lead(h, i), i, 1, m) >= 0)
let failure = exists(wins(h), h, 1, B)
assume 0 < eps < 1, 0 < delta < 1, N >= 1, 0 <= B <= N - 1, 0 <= eta <= eta_b < 1/2

show 0 < signal(eta_b) <= signal(eta) <= 1
show 0 < rate < 1
show ln(rate) < 0

# The failure bound below, solved for m.
solve m: N*rate^m <= delta

assume m >= ln(N/delta)/(-ln(rate))
show m >= 1
show B*rate^m <= N*rate^m
              <= delta

# The examples are independent.
assume for all h with 1 <= h <= B: eps <= dist[h] <= 1
assume for all h: independent(family(Lead(h, i), i, 1, m))
assume for all h, i: surely(Lead(h, i) in set(-1, 0, 1))
assume for all h, i with 1 <= h <= B: Pr(Lead(h, i) = 1) = dist[h]*eta
assume for all h, i with 1 <= h <= B: Pr(Lead(h, i) = -1) = dist[h]*(1 - eta)

show for all h with 1 <= h <= B: Pr(wins(h)) <= least(dist[h])^m
show for all h with 1 <= h <= B: least(dist[h]) = 1 - dist[h]*signal(eta)
show for all h with 1 <= h <= B: 0 <= least(dist[h]) <= rate
show for all h with 1 <= h <= B: Pr(wins(h)) <= rate^m
show Pr(failure) <= sum(Pr(wins(h)), h, 1, B)
                 <= B*rate^m
show Pr(failure) <= delta
