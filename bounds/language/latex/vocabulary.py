"""What LaTeX's commands and environments mean in a formula."""

from bounds.language.grammar import UNICODE_SIGNS


def _commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


def _meaning(sign: str, names: str) -> dict[str, str]:
    return dict.fromkeys(_commands(names), sign)


DISPLAYS = frozenset(
    {"align", "aligned", "alignat", "flalign", "xalignat", "eqnarray", "IEEEeqnarray"}
    | {"equation", "displaymath", "dmath", "gather", "multline", "empheq"}
)
LAYOUTS = DISPLAYS | {"split", "gathered", "alignedat", "multlined", "array"}
LAYOUTS_WITH_ARGUMENT = ("alignat", "xalignat", "alignedat", "IEEEeqnarray", "array", "empheq")

UNCHECKED = _commands(
    "approx simeq sim cong asymp propto ll gg lesssim gtrsim preceq succeq prec succ equiv "
    "to rightarrow longrightarrow leftarrow gets mapsto leftrightarrow "
    "subset subseteq supset supseteq notin"
) | frozenset("≈≃∼≪≫≲≳→←≡")

SIGNS = (
    UNICODE_SIGNS
    | _meaning("<=", "le leq leqslant leqq ngtr")
    | _meaning(">=", "ge geq geqslant geqq nless")
    | _meaning("<", "lt ngeq lneq")
    | _meaning(">", "gt nleq gneq")
    | _meaning("!=", "ne neq")
    | _meaning(":=", "coloneqq coloneq triangleq defeq doteq")
    | _meaning("=:", "eqqcolon eqcolon")
    | _meaning("iff", "iff Leftrightarrow Longleftrightarrow Updownarrow")
    | _meaning("implies", "implies Rightarrow Longrightarrow Downarrow")
    | _meaning("if", "impliedby Leftarrow Longleftarrow")
    | _meaning("*", "cdot times ast star cdotp")
    | _meaning("/", "div slash")
    | _meaning("oo", "infty")
    | _meaning("in", "in")
    | _meaning("'", "prime")
    | _meaning(":", "colon")
    | _meaning("|", "vert")
    | _meaning("(|", "lvert")
    | _meaning("|)", "rvert")
    | _meaning("⌈", "lceil")
    | _meaning("⌉", "rceil")
    | _meaning("⌊", "lfloor")
    | _meaning("⌋", "rfloor")
    | _meaning("[", "lbrack")
    | _meaning("]", "rbrack")
    | _meaning("(", "lparen")
    | _meaning(")", "rparen")
    | _meaning(r"\{", "lbrace")
    | _meaning(r"\}", "rbrace")
    | _meaning(r"\quad", "qquad hfill")
    | _meaning(r"\\", "cr newline")
    | _meaning(r"\ln", "loge")
    | _meaning(r"\hat", "widehat")
    | _meaning(r"\bar", "overline")
    | _meaning(r"\tilde", "widetilde")
    | {r"\_": "_", "′": "'", "≔": ":=", "∑": r"\sum"}
)
WORDS = (
    _meaning(" for all ", "forall")
    | _meaning(" for some ", "exists")
    | _meaning(" and ", "land wedge")
    | _meaning(" or ", "lor vee")
    | _meaning(" so ", "therefore")
    | _meaning(" since ", "because")
    | {"∀": " for all "}
)

BLANKS = _commands(
    ", ; : ! > / [ ] thinspace medspace thickspace negthinspace enspace space nonumber notag "
    "displaystyle textstyle scriptstyle limits nolimits allowbreak nobreak mathstrut strut qed "
    "qedhere square blacksquare Box checkmark small footnotesize scriptsize normalsize large "
    "xspace protect middle big Big bigg Bigg bigm Bigm biggm Biggm IEEEnonumber it"
) | {" ", "\\ ", "\\\n", "~", "$", "\u200b"}
OPENING = _commands("left mleft bigl Bigl biggl Biggl")
CLOSING = _commands("right mright bigr Bigr biggr Biggr")
INVISIBLE = _commands("label phantom hphantom vphantom vspace color footnote noalign")
TRANSPARENT = _commands(
    "ensuremath mathop mathrel mathbin mathord mathopen mathclose smash lefteqn shoveleft "
    "shoveright mathclap mathllap mathrlap cancel"
)
TEXT = _commands("text textrm textit textbf textsf texttt textsc textnormal textup emph mbox hbox")
REFERENCES = _commands("ref eqref cref Cref autoref cite citep citet")
UPRIGHT = _commands("mathrm mathit mathsf mathtt operatorname")
STACKED = _commands("overset underset stackrel")
TWO_ARGUMENTS = _meaning(r"\frac", "frac dfrac tfrac cfrac nicefrac sfrac") | _meaning(
    r"\binom", "binom dbinom tbinom"
)

BRACKETS = {"(": ")", "[": "]", "{": "}", r"\{": r"\}", "(|": "|)", "⌈": "⌉", "⌊": "⌋"}
