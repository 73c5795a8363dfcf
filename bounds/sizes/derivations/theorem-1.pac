# Theorem 1. Without noise, m >= ln(N/delta)/eps examples suffice for any consistent rule.
#
# Call a rule bad if its distance from the target is at least eps.
#   P_rival  the largest probability that one bad rule agrees with all m examples
#   P        the probability that some bad rule does
real eps, delta, P, P_rival
int N, m
assume 0 < eps < 1, 0 < delta < 1, N >= 1

# The failure bound below, solved for m.
solve m: N*exp(-m*eps) <= delta
show N*exp(-m*eps) <= delta
  iff m >= ln(N/delta)/eps

assume m >= ln(N/delta)/eps

# A bad rule survives only if every example misses the points where it is wrong.
given independence: P_rival <= (1 - eps)^m
# The target is one of the N rules, so at most N - 1 are bad.
given union: P <= (N - 1)*P_rival

show (1 - eps)^m <= exp(-m*eps)
show P <= (N - 1)*P_rival
       <= (N - 1)*(1 - eps)^m
       <= N*(1 - eps)^m
       <= N*exp(-m*eps)
       <= delta
show P <= delta
