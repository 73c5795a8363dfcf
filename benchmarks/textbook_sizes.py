"""Sixty sample sizes, from textbooks and one slip away from them, for `suffices` to judge.

They are model-written from memory and model-labelled, and were fixed before `suffices` was tuned on
them. A label says whether the size is enough for every rule with the fewest disagreements.
"""

from typing import NamedTuple


class Case(NamedTuple):
    enough: bool
    what: str
    formula: str
    assume: str = "eta = 0"
    let: str = ""


MITCHELL = r"\frac{1}{\epsilon}\left(4\log_2(2/\delta) + 8d\log_2(13/\epsilon)\right)"
SIGNAL = "(1 - 2*sqrt(eta*(1 - eta)))"

# fmt: off
FINITE = [
    Case(True, "Occam's razor", "(1/eps)*(ln(|H|) + ln(1/delta))"),
    Case(True, "the same in LaTeX",
         r"m \geq \frac{1}{\epsilon}\left(\ln|H| + \ln\frac{1}{\delta}\right)"),
    Case(True, "the same, rounded up",
         r"\left\lceil \frac{\ln(|\mathcal{H}|/\delta)}{\varepsilon} \right\rceil"),
    Case(True, "in bits", "log2(N/delta)/eps"),
    Case(True, "N - 1 rivals", "ln((N - 1)/delta)/eps"),
    Case(True, "the exact power", "ln(N/delta)/(-ln(1 - eps))"),
    Case(True, "both", "ln(delta/(N - 1))/ln(1 - eps)"),
    Case(True, "Hoeffding's size for one estimate each", "ln(2*N/delta)/(2*eps^2)"),
    Case(True, "the agnostic size", r"\frac{2\ln(2|\mathcal{H}|/\delta)}{\epsilon^2}"),
    Case(True, "by Markov's inequality", "N/(eps*delta)"),
    Case(True, "with room to spare", "(2/eps)*(ln(N) + ln(2/delta))"),
    Case(True, "eps/N for each rule", "(N/eps)*ln(N/delta)"),
    Case(False, "no delta", "ln(|H|)/eps"),
    Case(False, "no N", "ln(1/delta)/eps"),
    Case(False, "half", "ln(N/delta)/(2*eps)"),
    Case(False, "delta upside down", r"\frac{1}{\epsilon}\left(\ln|H| + \ln\delta\right)"),
    Case(False, "base 10", r"\frac{1}{\epsilon}\log_{10}\frac{|H|}{\delta}"),
    Case(False, "the floor's factor", "(1 - eps)/eps*ln(N/delta)"),
    Case(False, "a root of eps", "ln(N/delta)/sqrt(eps)"),
    Case(False, "a lost bracket", "1/eps*ln(N) + ln(1/delta)"),
    Case(False, "one per cent short", "0.99*ln(N/delta)/eps"),
    Case(False, "a product for the sum", "ln(N)*ln(1/delta)/eps"),
]
NAMED_CLASSES = [
    Case(True, "conjunctions", "(n*ln(3) + ln(1/delta))/eps", let="N = 3^n"),
    Case(True, "monotone conjunctions",
         r"\frac{1}{\epsilon}\left(n\ln 2 + \ln\frac{1}{\delta}\right)", let="|H| = 2^n"),
    Case(True, "conjunctions, literal by literal", "(2*n/eps)*(ln(2*n) + ln(1/delta))",
         let="N = 3^n"),
    Case(True, "all Boolean functions", "(2^n*ln(2) + ln(1/delta))/eps", let="N = 2^(2^n)"),
    Case(True, "k-term DNF", "(n*k*ln(3) + ln(1/delta))/eps", let="N = 3^(n*k)"),
    Case(False, "2 for 3", "(n*ln(2) + ln(1/delta))/eps", let="N = 3^n"),
    Case(False, "ln(3) dropped", "(n + ln(1/delta))/eps", let="N = 3^n"),
    Case(False, "a logarithm too many", "(ln(n) + ln(1/delta))/eps", let="N = 2^n"),
]
NOISY = [
    Case(True, "Angluin and Laird",
         r"\frac{2}{\epsilon^2 (1 - 2\eta_b)^2} \ln\left(\frac{2N}{\delta}\right)", ""),
    Case(True, "linear in 1/eps", "2*ln(N/delta)/(eps*(1 - 2*eta)^2)", ""),
    Case(True, "Laird's", "ln(N/delta)/(eps*(1 - exp(-(1 - 2*eta)^2/2)))", ""),
    Case(True, "N - 1 rivals", "2*ln((N - 1)/delta)/(eps*(1 - 2*eta)^2)", ""),
    Case(True, "Chernoff's with N - 1 rivals", f"ln((N - 1)/delta)/(-ln(1 - eps*{SIGNAL}))", ""),
    Case(True, "in the margin 1/2 - eta", "ln(2*|H|/delta)/(2*eps^2*(1/2 - eta)^2)", ""),
    Case(True, "bounded noise", "8*ln(N/delta)/eps", "eta <= 1/4"),
    Case(True, "light noise", "3*ln(N/delta)/eps", "eta <= 1/10"),
    Case(True, "in Hellinger's distance", "ln(N/delta)/(eps*(sqrt(1 - eta) - sqrt(eta))^2)", ""),
    Case(False, "no square", r"\frac{2}{\epsilon^2 (1 - 2\eta_b)} \ln\frac{2N}{\delta}", ""),
    Case(False, "no 2", "ln(N/delta)/(eps*(1 - 2*eta)^2)", ""),
    Case(False, "1 - eta", "2*ln(2*N/delta)/(eps^2*(1 - eta)^2)", ""),
    Case(False, "noise ignored", "(ln(|H|) + ln(1/delta))/eps", ""),
    Case(False, "the 2 below the line", "ln(2*N/delta)/(2*eps^2*(1 - 2*eta)^2)", ""),
    Case(False, "no N", "2*ln(2/delta)/(eps^2*(1 - 2*eta)^2)", ""),
    Case(False, "light noise, too small a constant", "2*ln(N/delta)/eps", "eta <= 1/10"),
]
DIMENSION = [
    Case(True, "the usual closed form", MITCHELL),
    Case(True, "Blumer, Ehrenfeucht, Haussler and Warmuth",
         "max(4/eps*log2(2/delta), 8*d/eps*log2(13/eps))"),
    Case(True, "a smaller closed form", "4/eps*(d*log2(12/eps) + log2(2/delta))"),
    Case(True, "the agnostic size", "64/eps^2*(2*d*ln(12/eps) + ln(4/delta))"),
    Case(True, "for an eps-net", "8/eps*(2*d*ln(16*e/eps) + ln(2/delta))"),
    Case(True, "half-spaces", "(4*log2(2/delta) + 8*(n + 1)*log2(13/eps))/eps", let="d = n + 1"),
    Case(True, "Shawe-Taylor, Anthony and Biggs",
         "(ln(d/((d - 1)*delta)) + 2*d*ln(6/eps))/(eps*(1 - sqrt(eps)))", "eta = 0, d >= 2"),
    Case(False, "d for ln(N)", "(d + ln(1/delta))/eps"),
    Case(False, "a floor", "(d - 1)/(32*eps)"),
    Case(False, "both floors",
         r"\max\left\{\frac{1}{\epsilon}\ln\frac{1}{\delta}, \frac{d - 1}{32\epsilon}\right\}"),
    Case(False, "no d", "(4*log2(2/delta) + 8*log2(13/eps))/eps", "eta = 0, d >= 1"),
    Case(False, "no delta", "8*d*log2(13/eps)/eps"),
    Case(False, "Hanneke's, which is for his majority vote", "1800*(d + ln(18/delta))/eps"),
    Case(False, "no 1/eps", "4*log2(2/delta) + 8*d*log2(13/eps)"),
]
# fmt: on

GROUPS = {
    "N rules, no noise": FINITE,
    "a class given by `--let`": NAMED_CLASSES,
    "with noise": NOISY,
    "VC dimension d": DIMENSION,
}
