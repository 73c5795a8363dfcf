"""What LaTeX's commands and environments mean in a formula."""

from bounds.language.grammar import COMPARISONS, UNICODE_SIGNS


def _commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


def _meaning(sign: str, names: str) -> dict[str, str]:
    return dict.fromkeys(_commands(names), sign)


DISPLAYS = frozenset(
    {"align", "aligned", "alignat", "flalign", "xalignat", "eqnarray", "IEEEeqnarray"}
    | {"equation", "displaymath", "dmath", "gather", "multline", "empheq"}
)
LAYOUTS = DISPLAYS | {"split", "gathered", "alignedat", "multlined", "array", "subarray"}
LAYOUTS_WITH_ARGUMENT = (
    "alignat",
    "xalignat",
    "alignedat",
    "IEEEeqnarray",
    "array",
    "subarray",
    "empheq",
)

# Each relation that is no comparison, with its row in the table of symbols.
RELATED = {
    "in": "member",
    r"\subseteq": "subset",
    r"\subset": "subset",
    r"\subsetneq": "propersubset",
    r"\sim": "sim",
    r"\approx": "approx",
    r"\asymp": "asymp",
    r"\propto": "propto",
    r"\equiv": "equiv",
    r"\lesssim": "lesssim",
    r"\ll": "muchless",
    r"\prec": "prec",
    r"\preceq": "preceq",
    r"\to": "tends",
    r"\leadsto": "converges",
    r"\eqdist": "eqdist",
    r"\perp": "perp",
    r"\relates": "relates",
    r"\gets": "gets",
    r"\mapsto": "mapsto",
    r"\leftrightarrow": "corresponds",
}
MIRRORED = {
    r"\ni": "in",
    r"\supseteq": r"\subseteq",
    r"\supset": r"\subset",
    r"\supsetneq": r"\subsetneq",
    r"\gtrsim": r"\lesssim",
    r"\gg": r"\ll",
    r"\succ": r"\prec",
    r"\succeq": r"\preceq",
}
NEGATED = {r"\notin": "in", r"\nsubseteq": r"\subseteq", r"\nsim": r"\sim", r"\nequiv": r"\equiv"}
UNCHECKED = frozenset({*RELATED, *MIRRORED, *NEGATED} - {"in"})
ORDERS = ("<", "<=", ">", ">=")
RELATIONS = frozenset({*COMPARISONS, ":=", "=:", "in", *UNCHECKED})
BEFORE_SET = frozenset({"in", r"\notin", *(sign for sign in UNCHECKED if "set" in sign)})

_GLYPHS = (
    "∑sum ∏prod ∫int ∂partial ∇nabla ∪cup ∩cap ∖setminus ∅emptyset ⊆subseteq ⊂subset ⊇supseteq "
    "⊃supset ∉notin ≈approx ≃approx ∼sim ≪ll ≫gg ≲lesssim ≳gtrsim →to ←gets ≡equiv ∝propto …dots "
    "⋯dots ‖| ∥| ∣mid ⊤top ±pm ∘circ ⊗otimes ∧wedge ∨vee ¬neg √sqrt"
)
SIGNS = (
    UNICODE_SIGNS
    | _meaning("<=", "le leq leqslant leqq ngtr")
    | _meaning(">=", "ge geq geqslant geqq nless")
    | _meaning("<", "lt ngeq lneq")
    | _meaning(">", "gt nleq gneq")
    | _meaning("!=", "ne neq")
    | _meaning(":=", "coloneqq coloneq Coloneqq triangleq defeq eqdef doteq")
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
    | _meaning(r"\quad", "qquad hfill eqno leqno")
    | _meaning(r"\\", "cr newline")
    | _meaning(r"\ln", "loge")
    | _meaning(r"\hat", "widehat")
    | _meaning(r"\bar", "overline")
    | _meaning(r"\tilde", "widetilde")
    | _meaning(r"\check", "widecheck")
    | _meaning(r"\mathbf", "bm boldsymbol pmb mathbfit symbf bold vec overrightarrow")
    | _meaning(r"\mathbb", "mathbbm mathds Bbb mathbbold")
    | _meaning(r"\dots", "ldots cdots dotsc dotsb dotsm dotsi dotso hdots vdots ddots")
    | _meaning(r"\|", "Vert parallel")
    | _meaning("(‖", "lVert")
    | _meaning("‖)", "rVert")
    | _meaning("⟨", "langle")
    | _meaning("⟩", "rangle")
    | _meaning("⟦", "llbracket")
    | _meaning("⟧", "rrbracket")
    | _meaning(r"\top", "intercal")
    | _meaning(r"\perp", "bot")
    | _meaning(r"\approx", "simeq cong approxeq thickapprox")
    | _meaning(r"\lesssim", "lessapprox")
    | _meaning(r"\gtrsim", "gtrapprox")
    | _meaning(r"\preceq", "preccurlyeq")
    | _meaning(r"\succeq", "succcurlyeq")
    | _meaning(r"\to", "rightarrow longrightarrow")
    | _meaning(r"\leadsto", "rightsquigarrow rightharpoonup")
    | _meaning(r"\gets", "leftarrow longleftarrow")
    | _meaning(r"\mapsto", "longmapsto")
    | _meaning(r"\leftrightarrow", "longleftrightarrow")
    | _meaning(r"\setminus", "backslash smallsetminus")
    | _meaning(r"\emptyset", "varnothing")
    | _meaning(r"\wedge", "land")
    | _meaning(r"\vee", "lor")
    | _meaning(r"\neg", "lnot")
    | _meaning(r"\bmod", "mod")
    | _meaning(r"\dagger", "dag")
    | _meaning(r"\int", "intop")
    | {pair[0]: f"\\{pair[1:]}" for pair in _GLYPHS.split()}
    | {r"\_": "_", "′": "'", "’": "'", "≔": ":="}
)
WORDS = (
    _meaning(" for all ", "forall Forall")
    | _meaning(" for some ", "exists Exists")
    | _meaning(" so ", "therefore")
    | _meaning(" since ", "because")
    | {"∀": " for all "}
)

BLANKS = _commands(
    ", ; : ! > / [ ] thinspace medspace thickspace negthinspace enspace space nonumber notag "
    "displaystyle textstyle scriptstyle limits nolimits allowbreak nobreak mathstrut strut qed "
    "qedhere square blacksquare Box checkmark small footnotesize scriptsize normalsize large "
    "xspace protect middle big Big bigg Bigg bigm Bigm biggm Biggm IEEEnonumber it hline "
    "Large tiny scriptscriptstyle boldmath unboldmath centering noindent nolinebreak "
    "medskip smallskip"
) | {" ", "\\ ", "\\\n", "~", "$", "\u200b"}
OPENING = _commands("left mleft bigl Bigl biggl Biggl")
CLOSING = _commands("right mright bigr Bigr biggr Biggr")
INVISIBLE = _commands(
    "label phantom hphantom vphantom vspace color footnote noalign stepcounter refstepcounter index"
)
TRANSPARENT = _commands(
    "ensuremath mathop mathrel mathbin mathord mathopen mathclose smash lefteqn shoveleft "
    "shoveright mathclap mathllap mathrlap cancel bcancel xcancel mathinner mathpunct mathnormal "
    "mathlarger mathsmaller"
)
TEXT = _commands("text textrm textit textbf textsf texttt textsc textnormal textup emph mbox hbox")
REFERENCES = _commands("ref eqref cref Cref autoref cite citep citet")
UPRIGHT = _commands("mathrm mathit mathsf mathtt operatorname")
STACKED = _commands("overset underset stackrel")
TWO_ARGUMENTS = _meaning(r"\frac", "frac dfrac tfrac cfrac nicefrac sfrac") | _meaning(
    r"\binom", "binom dbinom tbinom"
)

SWITCHES = {r"\rm": r"\mathrm", r"\sf": r"\mathsf", r"\tt": r"\mathtt"} | {
    r"\bf": r"\mathbf",
    r"\cal": r"\mathcal",
}
FONTS = {f"\\math{font}": font for font in ("bf", "bb", "cal", "frak", "scr")}
ACCENTS = FONTS | {
    f"\\{accent}": accent
    for accent in ("hat", "bar", "tilde", "check", "dot", "ddot", "breve", "underline", "mathring")
}

# `(:` and `:)` enclose the cells of a table, which `\cell` and `\row` divide.
BRACKETS = {"(": ")", "[": "]", "{": "}", r"\{": r"\}", "(|": "|)", "(‖": "‖)", "(:": ":)"} | {
    "⌈": "⌉",
    "⌊": "⌋",
    "⟨": "⟩",
    "⟦": "⟧",
}
CLOSERS = frozenset(BRACKETS.values())
ROUND = ("(", "[", r"\{")
CASES = ("cases", "dcases", "rcases", "numcases")
MATRICES = ("matrix", "pmatrix", "bmatrix", "Bmatrix", "vmatrix", "smallmatrix", "psmallmatrix")

FUNCTIONS = _commands(
    "ln log lg exp sinh cosh tanh sin cos tan cot sec csc arcsin arccos arctan det tr"
)
MOMENTS = _commands("E Var Cov Pr")
BINDERS = {
    r"\sum": "sum",
    r"\prod": "prod",
    r"\max": "maximum",
    r"\min": "minimum",
    r"\bigcup": "bigunion",
    r"\bigcap": "bigintersection",
    r"\bigotimes": "bigtensor",
    r"\bigoplus": "bigdirectsum",
    r"\bigwedge": "bigmeet",
    r"\bigvee": "bigjoin",
} | {f"\\{kind}": kind for kind in ("sup", "inf", "argmax", "argmin", "lim", "limsup", "liminf")}
INTEGRALS = {r"\int": 1, r"\iint": 2, r"\iiint": 3}
OPERATORS = frozenset({*FUNCTIONS, *MOMENTS, *BINDERS, *INTEGRALS, r"\nabla", r"\partial"})

# Operators between two terms: those that bind less tightly than `+`, and those that bind more.
LOOSE = {
    r"\cup": "union",
    r"\cap": "intersection",
    r"\setminus": "without",
    r"\oplus": "directsum",
    r"\bmod": "mod",
}
TIGHT = {
    r"\circ": "compose",
    r"\otimes": "tensor",
    r"\odot": "hadamard",
    r"\wedge": "meet",
    r"\vee": "join",
}
ADDING = ("+", "-", r"\pm", r"\mp")
INFIX = frozenset({*LOOSE, *TIGHT, *ADDING, "*", "/"})
ATOMS = _commands("frac binom sqrt dots emptyset cases matrix neg") | {"oo"}
KNOWN = frozenset(
    {*RELATIONS, *ACCENTS, *OPERATORS, *INFIX, *ATOMS}
    | _commands("quad mid top over choose cell row dagger arg not pmod atop complement")
    | _commands("downarrow uparrow searrow nearrow")
)
