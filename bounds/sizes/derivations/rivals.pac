# The Chernoff bound and its corollaries with N - 1 for N: the target is no rival to itself.
# Without noise the first is ln((N - 1)/delta)/(-ln(1 - eps)), and the second ln((N - 1)/delta)/eps.
# The names are those of chernoff.pac.
real eps, delta, eta, eta_b, dist, P, P_rival
int N, m
assume 0 < eps < 1, 0 < delta < 1, N >= 1, 0 <= eta <= eta_b < 1/2, eps <= dist <= 1, N >= 2
let signal(x) = 1 - 2*sqrt(x*(1 - x))
let rate = 1 - eps*signal(eta_b)
let up = dist*eta
let down = dist*(1 - eta)
let L = ln((N - 1)/delta)

show 0 < signal(eta_b) <= signal(eta) <= 1
show 0 < rate < 1
show L > 0
show 0 < (1 - 2*eta_b)^2/2 <= signal(eta_b)
show 2/(1 - 2*eta_b)^2 >= 1/signal(eta_b)
show L/eps*(2/(1 - 2*eta_b)^2) >= L/eps*(1/signal(eta_b))
show -ln(rate) >= eps*signal(eta_b)

assume m >= L/(-ln(rate))

show 1 - up - down + 2*sqrt(up*down) =  1 - dist*signal(eta)
                                     <= rate
given chernoff: P_rival <= rate^m
given union: P <= (N - 1)*P_rival

show P <= (N - 1)*P_rival
       <= (N - 1)*rate^m
       <= delta
show P <= delta, 2*L/(eps*(1 - 2*eta_b)^2) >= L/(eps*signal(eta_b)) >= L/(-ln(rate))
