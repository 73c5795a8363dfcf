# Every construct of the language as first released. This file must keep being read as it is.
real eps, delta, eta, P, λ
int N, m
assume 0 < eps < 1, 0 < delta < 1, 0 <= eta < 1/2, N >= 1
let gap = eps*(1 - 2*eta)
let square(u) = u^2

solve m: 2*N*exp(-m*gap^2/2) <= delta
show 2*N*exp(-m*gap^2/2) <= delta
  iff m*square(gap)/2 >= ln(2*N/delta)
  implies m > 0
  if m >= 1e-3

given hoeffding: P <= 2*N*exp(-2*m*(gap/2)^2)
show sum(1/2^k, k, 1, oo) + binomial(N, 2)
  >= min(abs(lambda), 0.5) +
     max(floor(eps), ceil(-eps))
  != -sqrt(pi)^log2(e)
