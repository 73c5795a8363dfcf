# The Chernoff bound is at most 2 ln(N/delta)/(eps (1 - 2 eta_b)^2), so that size suffices too.
real eps, delta, eta_b
int N
assume 0 < eps < 1, 0 < delta < 1, N >= 1, 0 <= eta_b < 1/2
let signal = 1 - 2*sqrt(eta_b*(1 - eta_b))
let L = ln(N/delta)

show 0 < (1 - 2*eta_b)^2/2 <= signal <= 1
show -ln(1 - eps*signal) >= eps*signal
                         >= eps*(1 - 2*eta_b)^2/2
show L > 0
show 2*L/(eps*(1 - 2*eta_b)^2) >= L/(eps*signal) >= L/(-ln(1 - eps*signal))
