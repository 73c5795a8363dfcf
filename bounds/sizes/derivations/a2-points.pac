# The number of points that A² draws brings the uniform-convergence bound down to delta.
# This is the algebra. That the bound holds for a class of VC dimension d is cited.
real eps, delta
int d, m
assume 0 < eps < 1, 0 < delta < 1, d >= 1, m >= 1
let a = eps^2/(64*d)
let growth = d*ln(2*e*m/d)

# m stands inside and outside the logarithm, so there is no closed form yet. The tangent of ln at
# 1/a makes the exponent linear in m.
show ln(m) <= a*m - ln(a) - 1
show growth = d*(ln(2) + 1 + ln(m) - ln(d))
            <= d*(ln(2) + a*m - ln(a) - ln(d))
            =  eps^2*m/64 + d*ln(128/eps^2)
show ln(128/eps^2) <= 2*ln(12/eps)
show growth <= eps^2*m/64 + 2*d*ln(12/eps)

solve m: 2*d*ln(12/eps) - eps^2*m/64 <= ln(delta/4)
show 2*d*ln(12/eps) - eps^2*m/64 <= ln(delta/4)
  iff m >= 64/eps^2*(2*d*ln(12/eps) + ln(4/delta))

assume m >= 64/eps^2*(2*d*ln(12/eps) + ln(4/delta))
show 2*d*ln(12/eps) - eps^2*m/64 <= ln(delta/4)
show growth - eps^2*m/32 <= ln(delta/4)
show 4*(2*e*m/d)^d*exp(-eps^2*m/32) = 4*exp(growth - eps^2*m/32)
                                    <= delta
show 4*(2*e*m/d)^d*exp(-eps^2*m/32) <= delta
