# TDA cuts its pool of m points into 5 ln N blocks, one for each pass. Each block has at least a
# points. This is the algebra. That a points suffice for a pass is cited, and the constants 224
# and 48 are reconstructions.
real eps, delta, eta
int N, m
assume 0 < eps < 1, 0 < delta < 1, 0 <= eta < 1/2, N >= 2
let a = 224*(eta + eps/2)/eps^2*ln(48*ln(N)/delta)
let passes = 5*ln(N)

show passes > 0
show 48*ln(N)/delta > 1
show a > 0

# Before any rounding, the pool is a block times the passes.
solve m: m/passes >= a

assume m >= ceil(a)*ceil(passes)
show m >= ceil(a)*passes
show m/passes >= ceil(a)
show floor(m/passes) >= ceil(a)
show floor(m/passes) >= a
