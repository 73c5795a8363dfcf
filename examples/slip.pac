# Learning under label noise of rate eta. One line has a slip.
real eps, delta, eta
int N, m
assume 0 < eps < 1, 0 < delta < 1, 0 <= eta < 1/2, N >= 1
let gap = eps*(1 - 2*eta)

assume m >= 2/(eps^2*(1 - 2*eta)) * ln(2*N/delta)
show 2*N*exp(-2*m*(gap/2)^2)
  =  2*N*exp(-m*gap^2/2)
  <= 2*N*exp(-ln(2*N/delta))
  =  delta
