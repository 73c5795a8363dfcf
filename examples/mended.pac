# slip.pac with its sample size mended. The `solve` step derives the size that is needed.
real eps, delta, eta
int N, m
assume 0 < eps < 1, 0 < delta < 1, 0 <= eta < 1/2, N >= 1
let gap = eps*(1 - 2*eta)

solve m: 2*N*exp(-m*gap^2/2) <= delta

assume m >= 2/(eps^2*(1 - 2*eta)^2) * ln(2*N/delta)
show 2*N*exp(-2*m*(gap/2)^2)
  =  2*N*exp(-m*gap^2/2)
  <= 2*N*exp(-ln(2*N/delta))
  =  delta
