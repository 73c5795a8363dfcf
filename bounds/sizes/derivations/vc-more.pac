# If a size x meets the bound of Blumer, Ehrenfeucht, Haussler and Warmuth, so does any larger m.
real eps, delta, x
int d, m
assume 0 < eps < 1, 0 < delta < 1, d >= 1, m >= x >= d
let demand(n) = 2/eps*(d*log2(2*e*n/d) + log2(2/delta))

show log2(2*e*x/d) >= 2, log2(2/delta) > 0
show log2(m/x) <= 2*(m/x - 1)
show log2(2*e*m/d) = log2(2*e*x/d) + log2(m/x)
                   <= log2(2*e*x/d)*m/x
show log2(2*e*m/d) <= log2(2*e*x/d)*m/x
show demand(m) <= demand(x)*m/x

assume x > demand(x)
show m >= d, m > demand(m)
