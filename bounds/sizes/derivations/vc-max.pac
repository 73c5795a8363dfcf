# The closed form that Blumer, Ehrenfeucht, Haussler and Warmuth give for their bound: each of the
# two terms takes half of m. This is the algebra. That the bound holds is cited.
real eps, delta
int d, m
assume 0 < eps < 1, 0 < delta < 1, d >= 1, m >= 1
let L = log2(13/eps)
let x = 8*d/eps*L

show L > 3
show 16*e*L/eps < (13/eps)^2
show log2(2*e*x/d) < 2*L

assume m >= max(4/eps*log2(2/delta), 8*d/eps*log2(13/eps))
show m >= x, m >= 4/eps*log2(2/delta)
show log2(m/x) <= 2*(m/x - 1)
show log2(2*e*m/d) = log2(2*e*x/d) + log2(m/x)
                   < 2*L + 2*(m/x - 1)
                   <= 2*L*m/x
                   = eps*m/(4*d)
show log2(2*e*m/d) < eps*m/(4*d)
show m >= d, m > 2/eps*(d*log2(2*e*m/d) + log2(2/delta))
