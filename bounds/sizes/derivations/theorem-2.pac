# Theorem 2. With labels flipped at a rate eta <= eta_b < 1/2,
# m >= 2 ln(2N/delta)/(eps^2 (1 - 2 eta_b)^2) examples suffice for any rule with the fewest
# disagreements.
#
# The target disagrees with an example with probability eta, and a bad rule with probability at
# least eta + gap. So a bad rule wins or ties only if one of the two rates crosses the midpoint.
#   dist      the distance of the bad rule that is likeliest to cross it
#   P_target  the probability that the target's rate is at least the midpoint
#   P_rival   the probability that this bad rule's rate is at most the midpoint
#   P         the probability that some bad rule has the fewest disagreements
real eps, delta, eta, eta_b, dist, P, P_target, P_rival
int N, m
assume 0 < eps < 1, 0 < delta < 1, N >= 1, 0 <= eta <= eta_b < 1/2, eps <= dist <= 1
let gap = eps*(1 - 2*eta_b)
let midpoint = eta + gap/2
let rival_rate = eta + dist*(1 - 2*eta)

# The failure bound below, solved for m.
solve m: 2*N*exp(-m*gap^2/2) <= delta
show 2*N*exp(-m*gap^2/2) <= delta
  iff m >= 2*ln(2*N/delta)/(eps^2*(1 - 2*eta_b)^2)

assume m >= 2*ln(2*N/delta)/(eps^2*(1 - 2*eta_b)^2)

# Each of the two rates is half a gap or more from the midpoint.
show rival_rate - midpoint >= gap/2
given hoeffding: P_target <= exp(-2*m*(gap/2)^2)
given hoeffding: P_rival <= exp(-2*m*(gap/2)^2)
given union: P <= (N - 1)*P_rival + P_target

# The published size has a factor 2 to spare inside the logarithm.
show P <= (N - 1)*P_rival + P_target
       <= N*exp(-2*m*(gap/2)^2)
       =  N*exp(-m*gap^2/2)
       <= 2*N*exp(-m*gap^2/2)
       <= delta
show P <= delta
