// \pause expands to nothing, so the formula is laid out exactly as without it. Each parse node is
// stamped with the number of pauses before it, and what is built from the node inherits the stamp.

defineMacro("\\pause", () => {
  state.pause = ++state.pauses;
  return "";
});

// Dots take their shape and spacing from what comes next, so they must look past a pause.
for (const name of ["\\dots", "\\dotso", "\\dotsc", "\\cdots"]) {
  const dots = idleParser.gullet.macros.get(name);
  defineMacro(name, gullet => {
    const pauses = [];
    while (gullet.future().text === "\\pause") pauses.push(gullet.popToken());
    const result = dots(gullet);
    gullet.pushTokens(pauses);
    return result;
  });
}

// MathJax decks reveal one part with \class{fragment}{...}; that takes a press of its own.
const FRAGMENT_EFFECT = /^(highlight-.*|.*-out|current-visible|grow|shrink|strike)$/;
const htmlClass = functions["\\htmlClass"];
functions["\\htmlClass"] = {
  ...htmlClass,
  handler(context, args) {
    const node = htmlClass.handler(context, args);
    const classes = node.attributes.class.split(/\s+/);
    if (classes.includes("fragment")) {
      node.attributes.class = classes.filter(name => name !== "fragment").join(" ");
      node.pause = ++state.pauses;
      const effect = classes.find(name => FRAGMENT_EFFECT.test(name));
      if (effect) warn(`in a formula a fragment can only appear, so ${effect} is ignored`);
    }
    return node;
  },
};

const stamping = parse =>
  function (...args) {
    const first = this.fetch().text; // expands any \pause that comes first
    const pause = state.pause;
    const node = parse.apply(this, args);
    if (node) node.pause ??= pause;
    if (first === "\\left" && node.type === "leftright") node.rightPause ??= state.pause;
    return node;
  };

const STAMPING_METHODS = {
  parseAtom: stamping,
  parseGroup: stamping,
  // An array takes its rules without parsing them as nodes.
  consume: method =>
    function () {
      const isRule = /^\\h(dash)?line$/.test(this.nextToken?.text);
      if (isRule) state.environments.at(-1)?.rulePauses.push(state.pause);
      method.call(this);
    },
  // These two make new nodes out of stamped ones.
  handleInfixNodes: method =>
    function (body) {
      const nodes = method.call(this, body);
      if (nodes !== body) nodes[0].pause = body[0].pause;
      return nodes;
    },
  formLigatures: method =>
    function (group) {
      const pauses = new Map(group.map(node => [node.loc?.start, node.pause]));
      method.call(this, group);
      for (const node of group) node.pause ??= pauses.get(node.loc?.start);
    },
};

function lastPause(nodes) {
  let last = 0;
  eachList({ nodes }, list => list.forEach(node => (last = Math.max(last, node.pause ?? 0))));
  return last;
}

// A row's tag appears with the end of its row.
function stampTags(tree) {
  const stamp = (tag, row) => {
    eachList({ tag }, list => list.forEach(node => (node.pause = 0)));
    tag[0].pause = lastPause(row);
  };
  eachList({ tree }, list => {
    for (const node of list) {
      if (node.type === "tag") stamp(node.tag, node.body);
      node.tags?.forEach((tag, i) => tag && stamp(tag, node.body[i]));
    }
  });
}

// KaTeX merges neighbouring symbols, so a symbol's stamp travels inside its text.
const PAUSED_TEXT = /\0(\d+)\0([^\0]*)\0/g;

function hold(built, pause) {
  if (built instanceof SymbolNode) {
    const heldOrNot = /(\0\d+\0[^\0]*\0)|[^\0]+/g;
    built.text = built.text.replace(heldOrNot, (text, held) => held ?? `\0${pause}\0${text}\0`);
  } else if (built.attributes) {
    built.attributes["data-pause"] ??= String(pause);
  } else {
    for (const child of built.children) hold(child, pause);
  }
}

const NOT_A_MIDDLE = /^(m(ord|op|bin|rel|open|close|punct|inner|space)|enclosing|vlist-t)$/;

// These are built, or built again, once the height between them is known.
function holdDelimiters(built, group, pause) {
  if (group.rightPause > pause) hold(built.children.at(-1), group.rightPause);
  const flattened = nodes =>
    nodes.flatMap(node =>
      ["color", "styling", "sizing"].includes(node.type) ? flattened(node.body) : [node],
    );
  const middles = flattened(group.body).filter(node => node.type === "middle");
  built.children
    .filter(child => child instanceof Span && !child.classes.some(name => NOT_A_MIDDLE.test(name)))
    .forEach((child, i) => middles[i]?.pause > pause && hold(child, middles[i].pause));
}

// The rules follow the table in one vertical list, the last first.
function holdRules(built, rulePauses, pause) {
  let list = built;
  while (!list.hasClass("vlist")) list = list.children[0];
  rulePauses.forEach((own, i) => own > pause && hold(list.children.at(-1 - i), own));
}

const holding = build => (group, options) => {
  const outer = state.held;
  const pause = (state.held = Math.max(outer, group.pause ?? 0));
  const built = build(group, options);
  state.held = outer;
  if (group.type === "leftright") holdDelimiters(built, group, pause);
  if (group.type === "operatorname" && lastPause(group.body) > pause) {
    warn("\\pause cannot split an operator's name", "put it before or after the name");
  }
  if (group.rulePauses?.length) holdRules(built, group.rulePauses, pause);
  if (pause > outer) hold(built, pause);
  return built;
};

// Stamping slows every node, so it is put in place only for a formula that may pause.
function withPauses(render) {
  const methods = Object.keys(STAMPING_METHODS).map(name => [name, Parser.prototype[name]]);
  const builders = { ...htmlBuilders };
  for (const [name, method] of methods) Parser.prototype[name] = STAMPING_METHODS[name](method);
  for (const type in builders) htmlBuilders[type] = holding(builders[type]);
  try {
    return render().replace(PAUSED_TEXT, '<span data-pause="$1">$2</span>');
  } finally {
    for (const [name, method] of methods) Parser.prototype[name] = method;
    Object.assign(htmlBuilders, builders);
  }
}
