# The Chernoff bound and its corollaries with N - 1 for N: the target is no rival to itself.
# Without noise the first is ln((N - 1)/delta)/(-ln(1 - eps)), and the second ln((N - 1)/delta)/eps.
# The names are those of chernoff.pac.
real eps, delta, eta, eta_b
int N, m, B, h, i
sequence dist
random function Lead
let signal(x) = 1 - 2*sqrt(x*(1 - x))
let rate = 1 - eps*signal(eta_b)
let L = ln((N - 1)/delta)
let least(d) = 1 - d*eta - d*(1 - eta) + 2*sqrt((d*eta)*(d*(1 - eta)))
let wins(h) = (sum(Lead(h, i), i, 1, m) >= 0)
let failure = exists(wins(h), h, 1, B)
assume 0 < eps < 1, 0 < delta < 1, N >= 1, 0 <= B <= N - 1, 0 <= eta <= eta_b < 1/2, N >= 2

show 0 < signal(eta_b) <= signal(eta) <= 1
show 0 < rate < 1
show L > 0
show 0 < (1 - 2*eta_b)^2/2 <= signal(eta_b)
show 2/(1 - 2*eta_b)^2 >= 1/signal(eta_b)
show L/eps*(2/(1 - 2*eta_b)^2) >= L/eps*(1/signal(eta_b))
show -ln(rate) >= eps*signal(eta_b)

assume m >= L/(-ln(rate))
show m >= 1
show B*rate^m <= (N - 1)*rate^m
              <= delta

# The examples are independent.
assume for all h with 1 <= h <= B: eps <= dist[h] <= 1
assume for all h: independent(family(Lead(h, i), i, 1, m))
assume for all h, i: surely(Lead(h, i) in set(-1, 0, 1))
assume for all h, i with 1 <= h <= B: Pr(Lead(h, i) = 1) = dist[h]*eta
assume for all h, i with 1 <= h <= B: Pr(Lead(h, i) = -1) = dist[h]*(1 - eta)

show for all h with 1 <= h <= B: Pr(wins(h)) <= least(dist[h])^m
show for all h with 1 <= h <= B: least(dist[h]) = 1 - dist[h]*signal(eta)
show for all h with 1 <= h <= B: 0 <= least(dist[h]) <= rate
show for all h with 1 <= h <= B: Pr(wins(h)) <= rate^m
show Pr(failure) <= sum(Pr(wins(h)), h, 1, B)
                 <= B*rate^m
show Pr(failure) <= delta,
  2*L/(eps*(1 - 2*eta_b)^2) >= L/(eps*signal(eta_b)) >= L/(-ln(rate))
