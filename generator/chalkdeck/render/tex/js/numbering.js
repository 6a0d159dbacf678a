// Decides which rows get a number or a tag. numbering.py counts them through the deck.

// \label, \tag and \notag leave marks in the parse tree, which number() takes out again.
function defineMark(names, read) {
  const handler = ({ parser }) => {
    state.mayBeNumbered = true;
    return { type: "mark", mode: parser.mode, ...read(parser) };
  };
  for (const name of names) {
    defineMacro(name, undefined);
    defineFunction({ names: [name], numArgs: 0, allowedInText: true, handler });
  }
}

const labelArgument = gullet => textArgument(gullet).replace(/\\(?![a-z])/gi, "");

defineMark(["\\label"], parser => ({ label: labelArgument(parser.gullet) }));
defineMark(["\\notag", "\\nonumber"], () => ({ unnumbered: true }));
defineMark(["\\tag"], parser => {
  const [left, right] = takes(parser.gullet, "*") ? ["", ""] : ["(", ")"];
  const tokens = argument(parser.gullet);
  parser.settings.displayMode = true;
  const nodes = parser.subparse(expansion(`\\text{${left}{`, tokens, `}${right}}`).tokens);
  return { tag: spell(tokens), nodes };
});

for (const [name, left, right] of [
  ["\\ref", "", ""],
  ["\\eqref", "(", ")"],
]) {
  defineMacro(name, gullet => {
    const label = labelArgument(gullet);
    if (state.labels.has(label) && ++state.followed > 1000) throw endless();
    state.references.add(label);
    return expansion(`\\textup{${left}${state.labels.get(label) ?? "??"}${right}}`);
  });
}

// A number is built as a digit, so as to take a digit's room, and then printed as a placeholder.
const placeholder = index => ({ toMarkup: () => `<cd-number ${index}>` });
const [DIGIT] = characters("0");
defineFunction({
  type: "number",
  names: [],
  htmlBuilder({ index }, options) {
    const { height, depth, maxFontSize } = htmlBuilders.textord(DIGIT, options);
    const span = new Span(["mord"], [placeholder(index)], options);
    return Object.assign(span, { height, depth, maxFontSize });
  },
  mathmlBuilder: ({ index }, options) =>
    Object.assign(mathmlBuilders.textord(DIGIT, options), { children: [placeholder(index)] }),
});

function takeMarks(node) {
  const marks = [];
  eachList({ node }, list => {
    const found = list.filter(item => item.type === "mark");
    if (found.length) list.splice(0, list.length, ...list.filter(item => item.type !== "mark"));
    marks.push(...found);
  });
  return marks;
}

// The nodes to show beside an equation that has these marks, or false.
function tagFor(marks, numbered) {
  const tags = marks.filter(mark => mark.nodes);
  const labels = marks.filter(mark => mark.label !== undefined).map(mark => mark.label);
  if (tags.length > 1) throw new Problem("an equation has more than one \\tag");
  state.tagWidth = Math.max(
    state.tagWidth,
    tags[0]?.tag.replace(/\\[a-z]+|[${}]/gi, "x").length ?? 0,
  );
  if (tags.length) {
    state.tags.push([tags[0].tag, labels]);
    return tags[0].nodes;
  }
  if (marks.some(mark => mark.unnumbered)) {
    if (labels.length) warn(`the label '${labels[0]}' is on an equation without a number`);
    return false;
  }
  if (!numbered && !labels.length) return false;
  state.tags.push([null, labels]);
  const index = state.tags.filter(([tag]) => tag === null).length;
  const body = [...characters("("), { type: "number", mode: "text", index }, ...characters(")")];
  return [{ type: "text", mode: "math", font: "\\textup", body }];
}

function numberRows(array, rows) {
  const name = array.environment ?? "";
  // reveal-md numbered nothing, so rows are numbered only where the author speaks of numbers.
  const wanted = name === "equation" || rows.flat().some(mark => !mark.nodes);
  const numbered = wanted && name !== "" && name !== "displaymath" && !name.endsWith("*");
  if (/^(equation|multline|displaymath)/.test(name)) {
    rows = rows.map((_, i) => (i === rows.length - 1 ? rows.flat() : []));
    array.tags = rows.map((marks, i) => tagFor(marks, numbered && i === rows.length - 1));
  } else {
    // As in amsmath, the label of a row without a number passes to the next.
    rows.slice(0, -1).forEach((marks, i) => {
      if (!marks.some(mark => mark.unnumbered) || marks.some(mark => mark.nodes)) return;
      rows[i + 1].unshift(...marks.filter(mark => mark.label !== undefined));
      rows[i] = marks.filter(mark => mark.unnumbered);
    });
    array.tags = rows.map((marks, i) => tagFor(marks, numbered && !isBlank(array.body[i])));
  }
  if (!array.tags.some(Boolean)) delete array.tags;
}

const isBlank = row => row.length === 1 && !cellBody(row[0]).length;

function number(tree, settings) {
  const arrays = [];
  eachList({ tree }, list => arrays.push(...list.filter(node => node.environment)));
  const content = tree.filter(node => node.type !== "mark");
  const whole = content.length === 1 && content[0].type === "array" ? content[0] : null;
  let loose = [];
  for (const array of new Set(whole && !whole.environment ? [...arrays, whole] : arrays)) {
    const rows = array.body.map(takeMarks);
    if (array === whole) {
      const outside = takeMarks(tree);
      // Marks in several rows of `aligned` can only mean the rows; in one, they mean the whole.
      const byRow = array.environment || rows.filter(marks => marks.length).length > 1;
      if (!byRow || !rows.length) {
        loose = [...rows.flat(), ...outside];
        continue;
      }
      rows.at(-1).push(...outside);
    }
    numberRows(array, rows);
  }
  loose.push(...takeMarks(tree));
  const tag = tagFor(loose, false);
  if (state.tags.length) settings.displayMode = true;
  return tag ? [{ type: "tag", mode: "text", body: tree, tag }] : tree;
}

// KaTeX's MathML leaves the tags of rows empty, for a CSS counter to fill.
const arrayMathml = mathmlBuilders.array;
mathmlBuilders.array = (group, options) => {
  const node = arrayMathml(group, options);
  if (!group.tags) return node;
  let table = node;
  while (table.type !== "mtable") table = table.children[0];
  table.children.forEach((row, i) => {
    if (!group.tags[i]) return;
    const tag = mathmlBuilders.ordgroup({ body: group.tags[i] }, options);
    row.children = [...row.children.slice(1, -2), new row.constructor("mtd", [tag])];
  });
  return node;
};

// Tags that are not pinned, because the formula holds more than their rows, would touch the rows.
const arrayHtml = htmlBuilders.array;
htmlBuilders.array = (group, options) => {
  const built = arrayHtml(group, options);
  if (group.tags) built.children[1].style.paddingLeft = "2em";
  return built;
};

// KaTeX pins tags to the right edge, where a wide formula would run under them. In this grid the
// formula stays centred while it can, and then gives way to the left.
function leaveRoomForTags(html) {
  if (!html.children.at(-1)?.hasClass("katex-tag")) return;
  const tag = html.children.pop();
  const breaks = html.children.filter(child => child.hasClass("katex-newline"));
  for (const child of breaks) child.style.display = "block";
  html.children = [new Span([], html.children, undefined, { gridColumn: "2" }), tag];
  const room = 1.5 + 0.5 * Math.max(2, state.tagWidth);
  Object.assign(html.style, {
    display: "grid",
    gridTemplateColumns: `1fr auto minmax(${room}em, 1fr)`,
    alignItems: breaks.length ? "center" : "start",
    minWidth: "min-content",
  });
}
