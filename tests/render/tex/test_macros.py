import pytest

from chalkdeck.render.tex import Formula


@pytest.mark.parametrize(
    ("definition", "use", "meant"),
    [
        (r"\newcommand{\Reals}{\mathbb{R}}", r"x^\Reals", r"x^\mathbb{R}"),
        (r"\newcommand*\pair[2]{(#1,#2)}", r"\pair a{bc}", "(a,bc)"),
        (r"\newcommand{\nrm}[2][2]{|#2|_#1}", r"\nrm{x}\nrm[p]{y}", "|x|_2|y|_p"),
        (r"\renewcommand{\never}{n}", r"\never", "n"),
        (r"\newcommand{\braket}[3]{#1#2#3}", r"\braket abc", "abc"),
        (r"\def\upto#1..#2;{#1-#2}", r"\upto a..b;", "a-b"),
        (r"\let\eps=\varepsilon", r"\eps", r"\varepsilon"),
        (r"\providecommand{\sin}{s}\providecommand{\q}{q}", r"\sin\q", r"\sin q"),
        (r"\DeclareMathOperator{\rank}{rank}", r"\rank A", r"\operatorname{rank} A"),
        (r"\DeclareMathOperator*{\am}{am}", r"\am_x", r"\operatorname*{am}_x"),
        (r"\DeclarePairedDelimiter\abs{|}{|}", r"\abs*{x}", r"\left|x\right|"),
        (r"\newcommand\aa{\bb} % note" "\n" r"\newcommand\bb{b}", r"\bb", "b"),
        (r"\\newcommand{\\xs}{x\_i}", r"\\xs", "x_i"),
        (r"\definecolor{sea}{RGB}{0,1,2}", r"\color{sea}x", r"\color{rgb(0,1,2)}x"),
        (
            r"\newenvironment{vect}[1]{#1\begin{pmatrix}}{\end{pmatrix}}",
            r"\begin{vect}{2}a\\ b\end{vect}",
            r"2\begin{pmatrix}a\\ b\end{pmatrix}",
        ),
    ],
)
def test_a_definition_holds_before_and_after_it(tex, definition, use, meant):
    before, itself, after = tex.deck(use, definition, use, display=True)
    assert (itself.variants, itself.findings) == (("",), ())
    assert tex.look(before) == tex.look(after) == tex.look(meant, display=True)


def test_a_redefinition_holds_from_where_it_stands(tex):
    results = tex.deck(r"\def\p{a}\def\q{\p}", r"\q", r"\q\newcommand\p{b}\q", r"\q")
    assert [tex.text(result) for result in results] == ["", "a", "ab", "b"]


@pytest.mark.parametrize("command", [r"\newcommand", r"\renewcommand"])
def test_a_built_in_keeps_its_meaning_until_it_is_redefined(tex, command):
    redefinition = rf"\let\oldvec\vec {command}{{\vec}}[1]{{\oldvec{{\mathbf #1}}}}"
    before, _, after = tex.deck(r"\vec x", redefinition, r"\vec x")
    assert tex.look(before) == tex.look(r"\vec x")
    assert tex.look(after) == tex.look(r"\vec{\mathbf x}")


def test_let_keeps_the_meaning_of_its_time(tex):
    *_, result = tex.deck(r"\def\p{a}", r"\let\q\p", r"\def\p{b}", r"\q\p")
    assert tex.text(result) == "ab"


def test_settings_give_macros_that_tex_can_build_on_and_replace(tex):
    macros = {r"\E": r"\inner[#1]", r"\inner": "E"}
    results = tex.deck(r"\E x", r"\def\inner{F}", r"\E y", macros=macros)
    assert [tex.text(result) for result in results] == ["E[x]", "", "F[y]"]


def test_macros_stay_in_their_file_and_deck(tex):
    _, other = tex.deck(Formula((r"\gdef\mine{1}",), scope="a"), Formula((r"\mine",), scope="b"))
    assert other.findings
    assert tex.one(r"\mine", scope="a").findings


def test_a_commented_definition_defines_nothing(tex):
    assert tex.deck("x % \\def\\gone{1}\n", r"\gone")[1].findings


def test_a_broken_definition_is_reported_once_and_spoils_no_other(tex):
    broken, use = tex.deck(r"\def\fine{1} \newcommand{\bad}[x]{2}", r"\fine")
    assert "0 to 9 arguments" in broken.findings[0].message
    assert tex.look(use) == tex.look("1")


def test_arraystretch_stays_in_its_formula(tex):
    array = r"\begin{matrix}a\\ b\end{matrix}"
    stretched, later = tex.deck(r"\def\arraystretch{2}" + array, array)
    assert tex.look(later) == tex.look(array) != tex.look(stretched)


def test_the_authors_own_name_wins_over_one_that_only_katex_has(tex):
    early, _ = tex.deck(r"\R", r"\def\R{r}")
    assert tex.text(early) == "r"


def test_a_comment_that_cuts_a_macro_from_settings_short_is_a_warning(tex):
    assert "% hides" in tex.one(r"\half", macros={r"\half": "50% off"}).findings[0].message
    assert tex.one(r"\half", macros={r"\half": r"50\% off"}).findings == ()
