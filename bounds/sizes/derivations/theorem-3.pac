# Theorem 3. With probability above 1 - delta, algorithm E halts by any round
# R >= 1 + ceil(log2(1/(1 - 2 eta))), and its output lies strictly between eta and 1/2.
#
# In round r it draws size(r) examples, rounded up. It halts with guess(r) if some rule's failure
# rate is below test(r). Call a round early if guess(r) <= eta. E goes wrong only if
# it halts in an early round, or if the target does not make it halt in round R.
#   J               the number of early rounds
#   m[r]            the number of examples in round r
#   Wrong(r, h, i)  the event that rule h disagrees with example i of round r. Rule 1 is the target
real delta, eta
int N, R, J, r, s, h, i, k
int sequence m
random event function Wrong
let guess(r) = 1/2 - 2^(-(r + 1))
let margin(r) = 2^(-(r + 2))
let test(r) = guess(r) - margin(r)
let size(r) = 2^(2*r + 3)*ln(N*2^(r + 2)/delta)
let share(r) = delta/(N*2^(r + 2))
let count(r, h) = sum(indicator(Wrong(r, h, i)), i, 1, m[r])
let halts(r, h) = (count(r, h) < m[r]*test(r))
let late = (count(R, 1) >= m[R]*test(R))
let early = exists(exists(halts(r, h), h, 1, N), r, 1, J)
assume 0 < delta < 1, N >= 1, 0 <= eta < 1/2, R >= 1 + ceil(log2(1/(1 - 2*eta))), J >= 0, s >= 1

# Each deviation of one margin gets its share of delta. That fixes the size k of any round s.
solve k: exp(-2*k*margin(s)^2) <= share(s)
show exp(-2*k*margin(s)^2) <= share(s)
  iff k >= size(s)

# The output is a guess, and every guess is below 1/2.
show guess(s) < 1/2
show R >= 1

# The examples of a round are independent, and no rule fails less often than the target.
assume for all r with r >= 1: m[r] >= size(r)
assume for all r with 1 <= r <= J: guess(r) <= eta
assume for all r, h: independent(family(indicator(Wrong(r, h, i)), i, 1, m[r]))
assume for all r, h, i: Pr(Wrong(r, h, i)) >= eta
assume for all r, i: Pr(Wrong(r, 1, i)) <= eta
show for all r with r >= 1: m[r] >= 1
show for all r with r >= 1: exp(-2*m[r]*margin(r)^2) <= share(r)

# Halting too early. The test then stands a margin or more below eta.
show for all r, h with 1 <= r <= J: Pr(halts(r, h)) <= exp(-2*m[r]*(eta - test(r))^2)
show for all r with 1 <= r <= J: (eta - test(r))^2 >= margin(r)^2
show for all r with 1 <= r <= J: exp(-2*m[r]*(eta - test(r))^2) <= exp(-2*m[r]*margin(r)^2)
show for all r, h with 1 <= r <= J: Pr(halts(r, h)) <= share(r)
show for all r with 1 <= r <= J: Pr(exists(halts(r, h), h, 1, N)) <= N*share(r)
show Pr(early) <= sum(N*share(r), r, 1, J)
               <= delta/4

# Not halting in time. By round R the test stands a margin or more above eta.
show test(R) - eta >= margin(R)
show Pr(late) <= exp(-2*m[R]*(test(R) - eta)^2)
              <= exp(-2*m[R]*margin(R)^2)
              <= share(R)
              <= delta/8

show Pr(early or late) <= Pr(early) + Pr(late)
                       <= delta/4 + delta/8
show Pr(early or late) < delta
