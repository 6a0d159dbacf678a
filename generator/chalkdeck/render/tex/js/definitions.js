// The defining commands as MathJax has them: any name may be defined again, and the first argument
// may be optional. macros.py carries definitions from one formula to another.

function macroName(gullet) {
  const tokens = argument(gullet).filter(token => token.text !== " ");
  if (tokens.length !== 1 || tokens[0].text[0] !== "\\") {
    throw new Problem("a macro's name must be one command", "as in \\newcommand{\\R}{\\mathbb{R}}");
  }
  return tokens[0].text;
}

// Reads `[count][default]{body}`.
function readMacro(gullet) {
  const count = spell(optionalArgument(gullet) ?? lex("0")).trim();
  if (!/^\d$/.test(count)) throw new Problem(`a macro takes 0 to 9 arguments, not ${count}`);
  const fallback = optionalArgument(gullet);
  const macro = { tokens: argument(gullet), numArgs: Number(count) };
  if (!fallback) return macro;
  return gullet => {
    gullet.pushTokens(expansion("{", optionalArgument(gullet) ?? fallback, "}").tokens);
    return macro;
  };
}

function defineDefiner(name, define) {
  defineMacro(name, gullet => {
    define(gullet, takes(gullet, "*"));
    return "";
  });
}

for (const definer of ["\\newcommand", "\\renewcommand"]) {
  defineDefiner(definer, gullet => gullet.macros.set(macroName(gullet), readMacro(gullet), true));
}

defineDefiner("\\providecommand", gullet => {
  const name = macroName(gullet);
  const macro = readMacro(gullet);
  if (!gullet.isDefined(name)) gullet.macros.set(name, macro, true);
});

defineDefiner("\\DeclareMathOperator", (gullet, starred) => {
  const name = macroName(gullet);
  const operator = starred ? "\\operatorname*{" : "\\operatorname{";
  gullet.macros.set(name, expansion(operator, argument(gullet), "}"), true);
});

defineDefiner("\\DeclarePairedDelimiter", gullet => {
  const [name, left, right] = [macroName(gullet), argument(gullet), argument(gullet)];
  const paired = gullet => {
    if (takes(gullet, "*")) return expansion("\\left", left, argument(gullet), "\\right", right);
    const size = optionalArgument(gullet) ?? [];
    const body = argument(gullet);
    return expansion("\\mathopen{", size, left, "}", body, "\\mathclose{", size, right, "}");
  };
  gullet.macros.set(name, paired, true);
});

// Stands in for \begin and \end once a formula has environments of its own.
const environmentEdge = command => gullet => {
  const name = argument(gullet);
  const own = `${command}{${spell(name)}}`;
  const builtIn = Object.assign(new Token(command), { noexpand: true });
  return gullet.macros.has(own)
    ? expansion([new Token(own)])
    : expansion([builtIn], "{", name, "}");
};

for (const definer of ["\\newenvironment", "\\renewenvironment"]) {
  defineDefiner(definer, gullet => {
    const name = textArgument(gullet);
    gullet.macros.set(`\\begin{${name}}`, readMacro(gullet), true);
    gullet.macros.set(`\\end{${name}}`, expansion(argument(gullet)), true);
    for (const edge of ["\\begin", "\\end"]) gullet.macros.set(edge, environmentEdge(edge), true);
  });
}
