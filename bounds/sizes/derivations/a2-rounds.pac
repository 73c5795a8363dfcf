# Each round of A² at least halves the mass of the region of disagreement, which starts at no more
# than 1. After k >= log2(1/eps) rounds it is at most eps.
real eps
int k
assume 0 < eps < 1

solve k: (1/2)^k <= eps
show (1/2)^k <= eps
  iff k >= log2(1/eps)

assume k >= log2(1/eps)
show (1/2)^k <= eps
