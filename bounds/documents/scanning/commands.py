"""What LaTeX's commands and environments do in running text."""

from bounds.language.latex.definers import signature
from bounds.language.latex.macros import Parameter, pieces


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


def _commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


def _taking(table: dict[str, str], prefix: str = "\\") -> dict[str, tuple[Parameter, ...]]:
    return {
        prefix + name: signature([*pieces(specification)])
        for specification, names in table.items()
        for name in names.split()
    }


DISPLAYS = _names(
    "equation displaymath align alignat flalign xalignat xxalignat gather multline eqnarray "
    "IEEEeqnarray dmath empheq numcases subnumcases"
)
# These belong inside a display, but Markdown's renderers also show them by themselves.
INNER_DISPLAYS = _names("aligned alignedat gathered split")
PICTURES = _names(
    "tikzpicture tikzcd pgfpicture picture pspicture circuitikz forest asy xy CD thebibliography"
)
VERBATIM = _names(
    "verbatim Verbatim BVerbatim lstlisting minted comment filecontents alltt pycode sagesilent "
    "python luacode CCSXML"
)
QUIET = _names(
    "figure subfigure wrapfigure SCfigure marginfigure sidewaysfigure table subtable wraptable "
    "sidewaystable tabular tabularx tabulary longtable tabbing tabu tblr algorithm algorithm2e "
    "algorithmic procedure titlepage keywords"
)
LISTS = _names(
    "itemize enumerate description compactitem compactenum inparaenum asparaenum list trivlist"
)
# Environments that only lay their content out, and the arguments that they take.
LAYOUTS = _taking(
    {
        "": "document abstract center flushleft flushright quote quotation verse subequations "
        "appendices appendix small footnotesize framed shaded sloppypar columns samepage dgroup",
        "o": "mdframed tcolorbox",
        "m": "multicols spacing otherlanguage adjustbox block alertblock exampleblock",
        "ooom": "minipage column",
        "d<>ogg": "frame",
    },
    prefix="",
)

LEVELS = {
    r"\part": 1,
    r"\chapter": 1,
    r"\section": 2,
    r"\subsection": 3,
    r"\subsubsection": 4,
    r"\paragraph": 5,
    r"\subparagraph": 6,
}
EMPHASES = _commands("textbf emph textit textsc textsl underline")
SWITCHES = _commands("bf it em sc sl bfseries itshape scshape")
TEXT_BOXES = EMPHASES | _commands(
    "text textrm textsf texttt textnormal textup mbox hbox fbox parbox intertext shortintertext "
    "tag footnote"
)
ASIDES = _commands("footnote footnotetext caption marginpar marginnote sidenote thanks todo")
INPUTS = _commands("input include subfile subfileinclude InputIfFileExists")
IMPORTS = _commands("import subimport inputfrom subinputfrom includefrom subincludefrom")
PACKAGES = _commands("usepackage RequirePackage RequirePackageWithOptions")
CLASSES = _commands("documentclass LoadClass LoadClassWithOptions")
THEOREMS = _commands("newtheorem spnewtheorem newmdtheoremenv newtcbtheorem declaretheorem")

# Commands that print nothing of these arguments. What follows them is running text.
DROPPED = _taking(
    {
        "": "noindent indent centering maketitle protect xspace ignorespaces unskip leavevmode "
        "textrm textsf texttt textnormal textup text mbox fbox hbox rm sf tt normalfont small "
        "footnotesize large Large LARGE normalsize makeatletter makeatother",
        "s": "@",
        "o": "footnotemark linebreak pagebreak nopagebreak allowdisplaybreaks printbibliography",
        "m": "pagestyle thispagestyle bibliography bibliographystyle theoremstyle hypersetup "
        "geometry tikzset pgfplotsset lstset graphicspath usetikzlibrary href hypertarget "
        "hyperlink stepcounter refstepcounter nocite phantom hphantom vphantom sisetup tcbset "
        "mathtoolsset pgfkeys setkeys lean uses ExecuteOptions hyphenation frametitle newlength "
        "includeonly typeout message xymatrix tikzstyle url nolinkurl lstinline pagenumbering",
        "sm": "vspace hspace enlargethispage",
        "om": "color textcolor colorbox index title author date address email affil institute "
        "captionsetup setlist addbibresource tikz keywords",
        "som": "includegraphics includepdf lstinputlisting verbatiminput includesvg",
        "mo": "newcounter scalebox",
        "mm": "setlength addtolength setcounter addtocounter numberwithin markboth resizebox "
        "PassOptionsToPackage DeclareOption colorlet fontsize newcolumntype",
        "omm": "rule inputminted mintinline",
        "mmm": "definecolor addcontentsline crefname Crefname",
        "ooom": "parbox",
        "oo": "makebox framebox",
        "moo": "raisebox",
    }
) | dict.fromkeys(EMPHASES | SWITCHES, ())
PRINTED = (
    {rf"\{sign}": sign for sign in "%&$#_{}"}
    | dict.fromkeys(_commands(", ; : quad qquad hfill enspace space") | {"\\ ", "\\\n", "~"}, " ")
    | dict.fromkeys(_commands("dots ldots textellipsis"), "…")
    | {r"\ie": "i.e.", r"\eg": "e.g.", r"\iid": "i.i.d.", r"\S": "§", r"\ss": "ß", r"\i": "i"}
)
BREAKS = _commands("par medskip bigskip smallskip newpage clearpage")
