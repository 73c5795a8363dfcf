# Theorem 3. With probability above 1 - delta, algorithm E halts by round
# R = 1 + ceil(log2(1/(1 - 2 eta))), and its output lies strictly between eta and 1/2.
#
# In round r it draws size(r) examples, rounded up. It halts with guess(r) if some rule's failure
# rate is below guess(r) - margin(r). Call a round early if guess(r) <= eta. E goes wrong only if
# it halts in an early round, or does not halt in round R.
#   r, p     the early round, and the failure probability of the rule, that make 2^r P_early largest
#   P_early  the probability that this rule makes E halt in round r, on m examples
#   P_late   the probability that the target does not make E halt in round R, on m_R examples
#   P        the probability that E goes wrong
real delta, eta, p, P, P_early, P_late
int N, r, R, m, m_R
let guess(k) = 1/2 - 2^(-(k + 1))
let margin(k) = 2^(-(k + 2))
let size(k) = 2^(2*k + 3)*ln(N*2^(k + 2)/delta)
let share(k) = delta/(N*2^(k + 2))
assume 0 < delta < 1, N >= 1, 0 <= eta < 1/2, r >= 1

# Each deviation of one margin gets its share of delta. That fixes the size of a round.
solve m: exp(-2*m*margin(r)^2) <= share(r)
show exp(-2*m*margin(r)^2) <= share(r)
  iff m >= size(r)

# The output is a guess, and every guess is below 1/2.
show guess(r) < 1/2

# Halting too early. No rule fails less often than the target, so p >= eta >= guess(r).
assume guess(r) <= p <= 1, m >= size(r)
given hoeffding: P_early <= exp(-2*m*margin(r)^2)
show P_early <= exp(-2*m*margin(r)^2)
             <= share(r)

# Not halting in time. By round R the test stands a whole margin above eta.
assume R = 1 + ceil(log2(1/(1 - 2*eta))), m_R >= size(R)
show eta <= 1/2 - 2^(-R)
         =  guess(R) - 2*margin(R)
given hoeffding: P_late <= exp(-2*m_R*margin(R)^2)
show P_late <= exp(-2*m_R*margin(R)^2)
            <= share(R)
            <= delta/8

# By the choice of r, each of the N rules halts E in early round k with probability at most
# 2^(r - k) P_early. The weights 2^-k add up to less than 1.
given union: P <= N*2^r*P_early + P_late
show P <= N*2^r*P_early + P_late
       <= N*2^r*share(r) + P_late
       =  delta/4 + P_late
       <= delta/4 + delta/8
       <  delta
show P < delta
