// The parts of KaTeX that the other scripts extend. KaTeX's version is pinned, and the tests
// compare our output with that of an untouched KaTeX. All scripts here share one scope.

const { ParseError, __defineMacro: defineMacro, __defineFunction: defineFunction } = katex;
const { Span, SymbolNode } = katex.__domTree;

// What is known about the formula in hand; main.js starts it afresh for each.
let state = { tokens: 0, depth: 0 };

// KaTeX does not export its tables, but registering a name assigns to each, which a setter sees.
function tablesAssignedBy(register) {
  const tables = [];
  const set = function () {
    tables.push(this);
  };
  Object.defineProperty(Object.prototype, "probe", { configurable: true, set });
  register("probe");
  delete Object.prototype.probe;
  return tables;
}
const [functions, htmlBuilders, mathmlBuilders] = tablesAssignedBy(name =>
  defineFunction({ type: name, names: [name], htmlBuilder: true, mathmlBuilder: true }),
);

// A parser of nothing, which leads to the classes and knows the built-in names.
let idleParser;
defineFunction({
  names: ["\\cd@probe"],
  numArgs: 0,
  handler({ parser }) {
    idleParser = parser;
    return { type: "internal" };
  },
});
katex.__parse("\\cd@probe");
delete functions["\\cd@probe"];
const Parser = idleParser.constructor;
const Expander = idleParser.gullet.constructor;
const Lexer = idleParser.gullet.lexer.constructor;
const Token = idleParser.fetch().constructor;

// Bad TeX that we can explain better than KaTeX would.
class Problem extends Error {
  constructor(message, hint = "") {
    super(message);
    this.hint = hint;
  }
}

// A fault that still leaves a formula worth showing.
function warn(message, hint = "") {
  state.problems.push([message, hint, ""]);
}

// KaTeX keeps lists of tokens last first.
function lex(tex) {
  const lexer = new Lexer(tex, idleParser.settings);
  const tokens = [];
  for (let token = lexer.lex(); token.text !== "EOF"; token = lexer.lex()) tokens.push(token);
  return tokens.reverse();
}

function spell(tokens) {
  const texts = tokens.map(token => token.text).reverse();
  const needsGap = i => /^\\[a-z@]+$/i.test(texts[i]) && /^[a-z]/i.test(texts[i + 1] ?? "");
  return texts.map((text, i) => (needsGap(i) ? text + " " : text)).join("");
}

// A macro's result, from TeX and token lists in reading order.
function expansion(...parts) {
  const tokens = parts.reverse().flatMap(part => (typeof part === "string" ? lex(part) : part));
  return { tokens, numArgs: 0 };
}

const argument = gullet => gullet.consumeArg().tokens;
const textArgument = gullet => spell(argument(gullet)).trim();

function takes(gullet, text) {
  gullet.consumeSpaces();
  return gullet.future().text === text && Boolean(gullet.popToken());
}

const optionalArgument = gullet => (takes(gullet, "[") ? gullet.consumeArg(["]"]).tokens : null);

// Calls visit(list, owner) for each list of parse nodes below `node`, the innermost first.
function eachList(node, visit) {
  for (const key in node) {
    const child = node[key];
    if (child === null || typeof child !== "object" || key === "loc" || key === "token") continue;
    eachList(child, visit);
    if (Array.isArray(child) && child[0]?.type) visit(child, node);
  }
}
