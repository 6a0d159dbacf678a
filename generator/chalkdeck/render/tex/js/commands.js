// Commands that MathJax or common LaTeX packages have and KaTeX lacks, and what may reach the page.

const ALIASES = {
  "\\mbox": "\\text{#1}",
  "\\textsl": "\\textit{#1}",
  "\\mathbfit": "\\boldsymbol{#1}",
  "\\mathup": "\\mathrm{#1}",
  "\\symbf": "\\boldsymbol{#1}",
  "\\scr": "\\mathscr",
  "\\mit": "\\mathnormal",
  "\\ensuremath": "\\TextOrMath{$#1$}{#1}",
  "\\cssId": "\\htmlId",
  "\\style": "\\htmlStyle",
  "\\class": "\\htmlClass",
  "\\nicefrac": "{}^{#1}\\!/_{\\!#2}",
  "\\sfrac": "\\nicefrac",
  "\\cancelto": "\\cancel{#2}^{\\!\\nearrow\\,#1}",
  "\\overparen": "\\overgroup",
  "\\underparen": "\\undergroup",
  "\\idotsint": "\\int\\!\\cdots\\!\\int",
  "\\iiiint": "\\int\\!\\!\\!\\iiint",
  "\\Tiny": "\\tiny",
  "\\strut": "\\mathstrut",
  "\\displaylines": "\\begin{gathered}#1\\end{gathered}",
  "\\eqalign": "\\begin{aligned}#1\\end{aligned}",
  "\\matrix": "\\begin{matrix}#1\\end{matrix}",
  "\\pmatrix": "\\begin{pmatrix}#1\\end{pmatrix}",
  "\\cases": "\\begin{cases}#1\\end{cases}",
  "\\shoveleft": "{#1}",
  "\\shoveright": "{#1}",
  "\\qedhere": "",
  "\\displaybreak": "",
};
for (const name in ALIASES) defineMacro(name, ALIASES[name]);

// Plain TeX's \root 3 \of x and \buildrel a \over =.
defineMacro("\\root", gullet => expansion("\\sqrt[{", gullet.consumeArg(["\\of"]).tokens, "}]"));
defineMacro("\\buildrel", gullet =>
  expansion("\\stackrel{", gullet.consumeArg(["\\over"]).tokens, "}"),
);

// Everything is built in or loaded on use; a package that is not shows as unknown commands.
defineMacro("\\require", gullet => (argument(gullet), ""));

// KaTeX's fonts have blackboard bold capitals only, and would show an indicator as a plain 1.
for (const name of ["\\mathbbm", "\\mathds"]) {
  defineMacro(name, gullet => {
    const body = argument(gullet);
    const one = "\\html@mathml{\\mathrm{1\\mkern-4.5mu l}}{\\mathbb{1}}";
    return spell(body).trim() === "1"
      ? expansion("{" + one + "}")
      : expansion("\\mathbb{", body, "}");
  });
}

defineMacro("\\unicode", gullet => {
  optionalArgument(gullet);
  const code = textArgument(gullet);
  if (!/^(x[\da-f]+|\d+)$/i.test(code)) throw new Problem(`\\unicode{${code}} names no character`);
  return `{\\char${code.replace(/^x/i, '"').toUpperCase()}}`;
});

// \bbox[colour, padding, CSS]{math}
defineMacro("\\bbox", gullet => {
  const options = spell(optionalArgument(gullet) ?? []).split(/,(?![^(]*\))/);
  const rules = options
    .map(option => option.trim())
    .filter(Boolean)
    .map(option => {
      if (option.includes(":")) return option;
      return /^[\d.]+[a-z]+$/.test(option)
        ? `padding:${option}`
        : `background:${cssColour(option)}`;
    });
  const style = ["display:inline-block", ...rules].join(";");
  return expansion("\\htmlStyle{", [new Token(style)], "}{{", argument(gullet), "}}");
});

// MathJax takes text literally, so \text{a_b} and \text{Q&A} are common.
for (const sign of "_^#") katex.__defineSymbol("text", "main", "textord", sign, sign);
const AMPERSAND = { tokens: [Object.assign(new Token("&"), { noexpand: true })], numArgs: 0 };
defineMacro("&", gullet => (gullet.mode === "text" ? "\\&" : AMPERSAND));

for (const name of ["\\message", "\\errmessage", "\\show"]) {
  defineMacro(name, () => {
    throw new Problem(`${name} writes to TeX's log, and slides have none`);
  });
}

const CSS_FUNCTION = /([\w-]*)\s*\(/g;
const HARMLESS_CSS =
  /^(|rgba?|hsla?|oklch|var|calc|rotate|(scale|translate|skew)[XY]?|.*gradient)$/;

// KaTeX would print a command that is not trusted in red, without a word.
function trust({ command, url, protocol, style, attributes }) {
  if (command === "\\includegraphics") {
    throw new Problem("a formula cannot hold a picture", "put ![](picture) beside it");
  }
  if (url !== undefined && !["http", "https", "mailto"].includes(protocol) && url[0] !== "#") {
    throw new Problem(`${command} cannot link to ${url}`, "use https:, http:, mailto: or #");
  }
  if (style !== undefined) {
    const calls = [...style.matchAll(CSS_FUNCTION)];
    if (/[\\@]|\/\*/.test(style) || !calls.every(call => HARMLESS_CSS.test(call[1]))) {
      throw new Problem("a style in a formula cannot load anything or hold escapes");
    }
  }
  for (const name in attributes) {
    if (!/^data-[\w-]+$/.test(name) || /^data-(pause|src|background|preview|cd)/i.test(name)) {
      throw new Problem(`a formula cannot set the attribute ${name}`);
    }
  }
  return true;
}

// A URL that KaTeX cannot make out never reaches trust().
Parser.prototype.formatUnsupportedCmd = command => {
  throw new Problem(`${command} has an address that is not valid`);
};

// Told of what LaTeX would not accept. KaTeX and MathJax show most of it as intended.
function strict(code) {
  if (code === "textEnv") {
    warn("this array has more columns than its \\begin{array}{...} declares");
  }
  return "ignore";
}
