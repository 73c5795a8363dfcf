# Theorem 1. Without noise, m >= ln(N/delta)/eps examples suffice for any consistent rule.
#
# Call a rule bad if its distance from the target is at least eps.
#   dist     the distance of the bad rule that is likeliest to survive
#   P_rival  the probability that this rule agrees with all m examples
#   P        the probability that some bad rule does
real eps, delta, dist, P, P_rival
int N, m
assume 0 < eps < 1, 0 < delta < 1, N >= 1, eps <= dist <= 1

# The failure bound below, solved for m.
solve m: N*exp(-m*eps) <= delta
show N*exp(-m*eps) <= delta
  iff m >= ln(N/delta)/eps

assume m >= ln(N/delta)/eps
show m >= 1

# The rule survives only if every example misses the points where it is wrong.
given independence: P_rival <= (1 - dist)^m
show 1 - dist <= exp(-eps)
show (1 - dist)^m <= exp(-eps)^m
                  =  exp(-m*eps)
show P_rival <= exp(-m*eps)

# The target is one of the N rules, so at most N - 1 are bad.
given union: P <= (N - 1)*P_rival
show P <= (N - 1)*exp(-m*eps)
       <= N*exp(-m*eps)
       <= delta
show P <= delta
