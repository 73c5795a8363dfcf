# From Theorem 1's failure bound to its sample size, one rearrangement at a time.
real eps, delta
int N, m
assume 0 < eps < 1, 0 < delta < 1, N >= 1

solve m: N*exp(-m*eps) < delta

show N*exp(-m*eps) < delta
  iff exp(-m*eps) < delta/N
  iff -m*eps < ln(delta/N)
  iff -m*eps < ln(delta) - ln(N)
  iff m*eps > ln(N) - ln(delta)
  iff m*eps > ln(N/delta)
  iff m > ln(N/delta)/eps

show N*exp(-m*eps) < delta
  iff m > ln(N/delta)/eps
