# A smaller size than Theorem 2's, for the same guarantee: it grows like 1/eps, not 1/eps^2.
#
# Compare a bad rule with the target directly. An example favours the rule with probability
# dist*eta, and the target with probability dist*(1 - eta).
#   dist     the distance of the bad rule that is likeliest to win or tie
#   P_rival  the probability that this rule has no more disagreements than the target
#   P        the probability that some bad rule has the fewest disagreements
real eps, delta, eta, eta_b, dist, P, P_rival
int N, m
assume 0 < eps < 1, 0 < delta < 1, N >= 1, 0 <= eta <= eta_b < 1/2, eps <= dist <= 1
let signal(x) = 1 - 2*sqrt(x*(1 - x))
let rate = 1 - eps*signal(eta_b)
let up = dist*eta
let down = dist*(1 - eta)

show 0 < signal(eta_b) <= signal(eta) <= 1
show 0 < rate < 1
show ln(rate) < 0

# The failure bound below, solved for m.
solve m: N*rate^m <= delta

assume m >= ln(N/delta)/(-ln(rate))

# Chernoff's inequality bounds the chance of a win or a tie by the m-th power of this.
show 1 - up - down + 2*sqrt(up*down) =  1 - dist*signal(eta)
                                     <= rate
given chernoff: P_rival <= rate^m
given union: P <= (N - 1)*P_rival

show P <= (N - 1)*P_rival
       <= (N - 1)*rate^m
       <= N*rate^m
       <= delta
show P <= delta
