# How many examples make N empirical error rates all accurate to within eps?
# P is the probability that some rate is off by more than eps.
real eps, delta, P
int N, m
assume 0 < eps < 1, 0 < delta < 1, N >= 1

given hoeffding: P <= 2*N*exp(-2*m*eps^2)

show 2*N*exp(-2*m*eps^2) <= delta
  iff exp(-2*m*eps^2) <= delta/(2*N)
  iff -2*m*eps^2 <= ln(delta/(2*N))
  iff m >= ln(2*N/delta)/(2*eps^2)

let size = ceil(ln(2*N/delta)/(2*eps^2))
assume m = size
show P <= 2*N*exp(-2*m*eps^2)
       <= delta
