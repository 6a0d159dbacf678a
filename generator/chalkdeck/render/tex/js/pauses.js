// \pause expands to nothing, so the formula is laid out exactly as without it. Each parse node is
// stamped with the number of pauses before it, and what is built from the node inherits the stamp.

defineMacro("\\pause", () => {
  state.pause = ++state.pauses;
  return "";
});

// MathJax decks reveal one part with \class{fragment}{...}; that takes a press of its own.
const htmlClass = functions["\\htmlClass"];
functions["\\htmlClass"] = {
  ...htmlClass,
  handler(context, args) {
    const node = htmlClass.handler(context, args);
    const classes = node.attributes.class.split(/\s+/);
    if (classes.includes("fragment")) {
      node.attributes.class = classes.filter(name => name !== "fragment").join(" ");
      node.pause = ++state.pauses;
    }
    return node;
  },
};

const stamping = parse => function (...args) {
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
  // These two make new nodes out of stamped ones.
  handleInfixNodes: method => function (body) {
    const nodes = method.call(this, body);
    if (nodes !== body) nodes[0].pause = body[0].pause;
    return nodes;
  },
  formLigatures: method => function (group) {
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
    if (!built.text.includes("\0")) built.text = `\0${pause}\0${built.text}\0`;
    else built.text = built.text.replace(/(\0\d+\0[^\0]*\0)|[^\0]+/g, (text, held) => held ?? `\0${pause}\0${text}\0`);
  } else if (built.attributes) {
    built.attributes["data-pause"] ??= String(pause);
  } else {
    for (const child of built.children) hold(child, pause);
  }
}

const holding = build => (group, options) => {
  const outer = state.held;
  const pause = (state.held = Math.max(outer, group.pause ?? 0));
  const built = build(group, options);
  state.held = outer;
  if (group.rightPause > pause) hold(built.children.at(-1), group.rightPause);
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
