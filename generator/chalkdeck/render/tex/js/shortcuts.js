// Quicker ways through KaTeX's hottest paths, with the same results. QuickJS has no JIT, so calls
// and regular expressions that cost nothing in a browser add up here.

// A lexer compiles its long pattern anew, and each use of a built-in macro makes a lexer. Copying
// a compiled pattern is nearly free.
const NativeRegExp = RegExp;
const tokenPattern = idleParser.gullet.lexer.tokenRegex;
globalThis.RegExp = function (pattern, flags) {
  const isLexers = typeof pattern === "string" && pattern.includes("\\\\verb\\*");
  return isLexers ? new NativeRegExp(tokenPattern) : new NativeRegExp(pattern, flags);
};
RegExp.prototype = NativeRegExp.prototype;

// Most tokens are one ASCII character.
const SourceLocation = idleParser.fetch().loc.constructor;
const lexSlowly = Lexer.prototype.lex;
Lexer.prototype.lex = function () {
  const { input, tokenRegex } = this;
  const at = tokenRegex.lastIndex;
  const code = input.charCodeAt(at);
  const next = input.charCodeAt(at + 1);
  const isPlain = code > 32 ? code < 127 && code !== 92 && code !== 37 : code === 32 && next > 32;
  if (!isPlain || next >= 0x300) return lexSlowly.call(this);
  tokenRegex.lastIndex = at + 1;
  return new Token(input[at], new SourceLocation(this, at, at + 1));
};

// And most are not macros.
const expandSlowly = Expander.prototype.expandNextToken;
Expander.prototype.expandNextToken = function () {
  const token = this.stack.pop() ?? this.lexer.lex();
  const { current, builtins } = this.macros;
  const text = token.text;
  if (current[text] === undefined && builtins[text] === undefined && !token.treatAsRelax)
    return token;
  this.stack.push(token);
  return expandSlowly.call(this);
};

Expander.prototype.popToken = function () {
  return this.stack.pop() ?? this.lexer.lex();
};

// A node looks the same wherever the font, size, style and colour are the same. Symbols and scripts
// such as x_i recur all through a deck, so each is built once and then copied.
const MAX_MODELS = 5000;
let modelCount = 0;
const modelTables = new Map();

function modelsFor(options) {
  const { font, fontFamily, fontWeight, fontShape, size, textSize, sizeMultiplier, style } =
    options;
  const look = [
    font,
    fontFamily,
    fontWeight,
    fontShape,
    size,
    textSize,
    sizeMultiplier,
    style.id,
    options.color,
    options.phantom,
  ].join("\n");
  if (modelCount > MAX_MODELS) {
    modelTables.clear();
    modelCount = 0;
  }
  if (!modelTables.has(look)) modelTables.set(look, new Map());
  return (options.models = modelTables.get(look));
}

function keep(models, key, model) {
  modelCount++;
  models.set(key, model);
}

for (const type of ["mathord", "textord", "atom"]) {
  const build = htmlBuilders[type];
  htmlBuilders[type] = (group, options) => {
    const models = options.models ?? modelsFor(options);
    const key = (group.family ?? type) + group.mode + group.text;
    let model = models.get(key);
    if (model === undefined) {
      model = build(group, options);
      if (model.constructor !== SymbolNode) return model;
      keep(models, key, model);
    }
    const { text, height, depth, italic, skew, width, classes, style, maxFontSize } = model;
    return {
      __proto__: SymbolNode.prototype,
      text,
      height,
      depth,
      italic,
      skew,
      width,
      maxFontSize,
      classes: classes.slice(),
      style: style.color ? { color: style.color } : {},
    };
  };
}

// All that decides how a simple node is built, as text; it holds "\0" if the node is not simple.
function signature(node) {
  if (!node) return "-";
  switch (node.type) {
    case "mathord":
    case "textord":
    case "atom":
      return (node.family ?? node.type) + node.mode + node.text + " ";
    case "ordgroup":
      return node.semisimple ? "\0" : "{ " + node.body.map(signature).join("") + "} ";
    case "font":
      return "font " + node.font + " " + signature(node.body);
    case "accent":
      return "accent " + node.label + node.mode + " " + signature(node.base);
    case "op":
      return node.body ? "\0" : `op ${node.name} ${node.limits} ${node.alwaysHandleSupSub} `;
    default:
      return "\0";
  }
}

class Printed {
  constructor(node) {
    this.text = markup(node);
  }
  toMarkup() {
    return this.text;
  }
}

const buildScripts = htmlBuilders.supsub;
htmlBuilders.supsub = (group, options) => {
  const key = "^" + signature(group.base) + signature(group.sup) + signature(group.sub);
  if (state.pauses || key.length > 500 || key.includes("\0")) return buildScripts(group, options);
  const models = options.models ?? modelsFor(options);
  let model = models.get(key);
  if (model === undefined) {
    model = buildScripts(group, options);
    if (model.constructor !== Span) return model;
    model.children = model.children.map(child => new Printed(child));
    keep(models, key, model);
  }
  const { classes, style, children } = model;
  return {
    __proto__: Span.prototype,
    ...model,
    classes: classes.slice(),
    style: { ...style },
    children: children.slice(),
    attributes: {},
  };
};
