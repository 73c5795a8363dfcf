# A closed form for the bound of Blumer, Ehrenfeucht, Haussler and Warmuth, in which m stands on
# both sides. This is the algebra. That the bound holds for a class of VC dimension d is cited.
real eps, delta
int d, m
assume 0 < eps < 1, 0 < delta < 1, d >= 1, m >= 1
let a = eps*ln(2)/(4*d)

# The tangent of ln at 1/a makes the right side linear in m.
show ln(m) <= a*m - ln(a) - 1
show d*log2(2*e*m/d) <= eps*m/4 + d*log2(8/(eps*ln(2)))
show log2(8/(eps*ln(2))) < log2(12/eps)
show d*log2(2*e*m/d) < eps*m/4 + d*log2(12/eps)
show log2(12/eps) > 1, log2(2/delta) > 1

assume m >= 4/eps*(d*log2(12/eps) + log2(2/delta))
show m >= d, m > 2/eps*(d*log2(2*e*m/d) + log2(2/delta))
