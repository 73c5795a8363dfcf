# Each pass of TDA keeps at most 3/4 of the N rules. After k >= 5 ln N passes at most one is left.
int N, k
assume N >= 1

# The exact count is ln N/ln(4/3), and 1/ln(4/3) is about 3.48. The 5 is that, with room to spare.
solve k: N*(3/4)^k <= 1
show N*(3/4)^k <= 1
  iff k >= ln(N)/ln(4/3)
show ln(N)/ln(4/3) <= 5*ln(N)

assume k >= 5*ln(N)
show N*(3/4)^k <= 1
