"""Macros of common packages, which hold wherever the author has not defined the name."""

PACKAGES = r"""
% physics, commath and mathtools
\DeclarePairedDelimiter\abs\lvert\rvert
\DeclarePairedDelimiter\norm\lVert\rVert
\DeclarePairedDelimiter\ceil\lceil\rceil
\DeclarePairedDelimiter\floor\lfloor\rfloor
\DeclarePairedDelimiter\pqty()
\DeclarePairedDelimiter\bqty[]
\DeclarePairedDelimiter\Bqty\{\}
\DeclarePairedDelimiter\expval\langle\rangle
\let\vqty\abs \let\absolutevalue\abs \let\envert\abs \let\enVert\norm
\let\del\pqty \let\sbr\bqty \let\cbr\Bqty
\NewDocumentCommand\qty{g}{\IfValueT{#1}{\left\{#1\right\}}}
\NewDocumentCommand\innerproduct{s m g}{\left\langle#2\IfValueT{#3}{,#3}\right\rangle}
\let\ip\innerproduct
\NewDocumentCommand\dd{o g}{\mathrm{d}\IfValueT{#1}{^{#1}}\IfValueT{#2}{#2}}
\def\dif{\mathrm{d}}
\def\@derivative#1#2#3#4{\IfValueTF{#4}
  {\frac{#1\IfValueT{#2}{^{#2}}#3}{#1#4\IfValueT{#2}{^{#2}}}}
  {\frac{#1\IfValueT{#2}{^{#2}}}{#1#3\IfValueT{#2}{^{#2}}}}}
\NewDocumentCommand\dv{s o m g}{\@derivative{\mathrm{d}}{#2}{#3}{#4}}
\NewDocumentCommand\pdv{s o m g g}{\IfValueTF{#5}
  {\frac{\partial^2#3}{\partial#4\partial#5}}{\@derivative\partial{#2}{#3}{#4}}}
\let\derivative\dv \let\partialderivative\pdv
\def\grad{\nabla} \def\gradient{\nabla} \def\vdot{\cdot}
\NewDocumentCommand\vb{s m}{\mathbf{#2}}
\NewDocumentCommand\order{s m}{O\left(#2\right)}
\DeclareMathOperator\tr{tr} \DeclareMathOperator\Tr{Tr} \DeclareMathOperator\rank{rank}
\NewDocumentCommand\qq{s m}{\quad\text{#2}\quad}
\def\qc{,\quad} \def\qand{\qq{and}} \def\qor{\qq{or}} \def\qif{\qq{if}} \def\qfor{\qq{for}}
\def\qotherwise{\qq{otherwise}} \def\qsince{\qq{since}} \def\qthen{\qq{then}}
\def\vcentcolon{:} \def\delimsize{} \def\nonscript{}
\def\splitfrac#1#2{#1#2} \let\splitdfrac\splitfrac
\def\Aboxed#1{#1} \def\adjustlimits{} \newcommand\smashoperator[2][]{#2}

% the kernel, ifthen and etoolbox
\def\mathchoice#1#2#3#4{#1} \def\texorpdfstring#1#2{#1}
\def\@firstofone#1{#1} \def\@firstoftwo#1#2{#1} \def\@secondoftwo#1#2{#2} \def\@gobble#1{}
\def\empty{} \def\@empty{} \def\unexpanded#1{#1} \def\detokenize#1{#1}
\def\AtBeginDocument#1{#1} \def\AtEndOfPackage#1{#1}
\def\@namedef#1{\expandafter\def\csname#1\endcsname} \let\csdef\@namedef
\def\@nameuse#1{\csname#1\endcsname} \let\csuse\@nameuse
\def\newboolean#1{\expandafter\newif\csname if#1\endcsname}
\def\setboolean#1#2{\csname#1#2\endcsname}
\let\newbool\newboolean \let\newtoggle\newboolean \let\setbool\setboolean \let\settoggle\setboolean
\def\booltrue#1{\setboolean{#1}{true}} \def\boolfalse#1{\setboolean{#1}{false}}
\let\toggletrue\booltrue \let\togglefalse\boolfalse
\def\ifbool#1{\ifthenelse{\boolean{#1}}} \let\iftoggle\ifbool
\def\ifstrequal#1#2{\ifthenelse{\equal{#1}{#2}}}
\def\@ifstar#1{\@ifnextchar*{\@firstoftwo{#1}}}
\def\@ifundefined#1{\expandafter\ifundef\csname#1\endcsname}
"""
