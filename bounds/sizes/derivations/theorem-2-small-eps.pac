# Theorem 2 is often misprinted without the square on 1 - 2 eta_b. While eps <= 1 - 2 eta_b, that
# size is still above the corollary of the Chernoff bound, so ordinary simulations never catch it.
real eps, delta, eta_b
int N
assume 0 < eps < 1, 0 < delta < 1, N >= 1, 0 <= eta_b < 1/2
assume eps <= 1 - 2*eta_b

show ln(2*N/delta) >= ln(N/delta) > 0
show 0 < eps^2*(1 - 2*eta_b) <= eps*(1 - 2*eta_b)^2
show 2*ln(2*N/delta)/(eps^2*(1 - 2*eta_b)) >= 2*ln(N/delta)/(eps*(1 - 2*eta_b)^2)
