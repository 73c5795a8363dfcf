# The l points that TDA labels at the end bring a union bound over N rules down to delta/12.
# This is the algebra. That l points suffice to choose among the rules is cited.
real eps, delta, eta
int N, l
assume 0 < eps < 1, 0 < delta < 1, 0 <= eta < 1/2, N >= 1, eta > 0

solve l: N*exp(-l*eps^2/(12*eta)) <= delta/12
show N*exp(-l*eps^2/(12*eta)) <= delta/12
  iff l >= 12*eta/eps^2*ln(12*N/delta)

assume l >= 12*eta/eps^2*ln(12*N/delta)
show N*exp(-l*eps^2/(12*eta)) <= delta/12
