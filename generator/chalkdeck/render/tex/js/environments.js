// Display environments are parsed as their inner twins, which KaTeX leaves unnumbered and allows
// anywhere. numbering.js then numbers them.

const INNER_TWINS = new Map(
  Object.entries({
    equation: "gathered",
    displaymath: "gathered",
    gather: "gathered",
    multline: "gathered",
    multlined: "gathered",
    align: "aligned",
    flalign: "aligned",
    eqnarray: "aligned",
    alignat: "alignedat",
    split: "aligned",
  }),
);
const INLINE_TOO = ["split", "multlined"];

const characters = (text, mode = "text") =>
  [...text].map(text => ({ type: "textord", mode, text }));
const cellBody = cell => cell.body[0].body;

const environment = functions["\\begin"];
functions["\\begin"] = functions["\\end"] = {
  ...environment,
  handler(context, [nameGroup]) {
    const name = nameGroup.body.map(node => node.text).join("");
    const kind = name.replace(/\*$/, "");
    const twin = INNER_TWINS.get(kind);
    const args = [twin ? { ...nameGroup, body: characters(twin) } : nameGroup];
    if (context.funcName === "\\end") {
      const open = state.environments.pop()?.name;
      if (open !== name) throw new Problem(`\\begin{${open}} is closed by \\end{${name}}`);
      return environment.handler(context, args);
    }
    const isDisplay = twin && !INLINE_TOO.includes(kind);
    if (isDisplay || name === "CD") context.parser.settings.displayMode = true;
    if (/^(aligned|gathered|array)$/.test(name)) skipPosition(context.parser.gullet);
    const rulePauses = [];
    state.environments.push({ name, rulePauses });
    const node = environment.handler(context, args);
    (node.type === "leftright" ? node.body[0] : node).rulePauses = rulePauses;
    if (kind === "eqnarray") asEqnarray(node);
    if (kind === "multline" || kind === "multlined") asMultline(node);
    if (isDisplay) {
      node.environment = name;
      state.mayBeNumbered = true;
    }
    return node;
  },
};

// KaTeX would print the [t] of \begin{aligned}[t].
function skipPosition(gullet) {
  const ahead = [];
  for (const expected of ["[", "tbc", "]"]) {
    if (!expected.includes(gullet.future().text)) return gullet.pushTokens(ahead);
    ahead.unshift(gullet.popToken());
  }
}

function asEqnarray(array) {
  const gap = 0.2778;
  array.cols = [..."rcl"].map((align, i) => ({
    type: "align",
    align,
    pregap: i ? gap : 0,
    postgap: 0,
  }));
  for (const row of array.body) {
    if (row.length > 3) throw new Problem("a row of eqnarray has at most two &");
    if (row[1]) cellBody(row[1]).shift(); // the empty group with which aligned spaces a relation
  }
}

// A slide's width is not known here, so the lines form a staircase rather than span it.
function asMultline(array) {
  array.cols = [{ type: "align", align: "l" }];
  array.body.forEach(([cell], i) => {
    if (i === 0) return;
    const dimension = { number: i === array.body.length - 1 ? 4 : 2, unit: "em" };
    const empty = { type: "ordgroup", mode: "math", body: [] };
    cellBody(cell).unshift({ type: "kern", mode: "math", dimension }, empty);
  });
}

// `\\` outside an environment breaks the line, as in MathJax. KaTeX leaves no room for a break
// inside a fraction or a script, so the lines are stacked there.
const lineBreak = functions["\\\\"];
functions["\\\\"] = {
  ...lineBreak,
  handler(context) {
    state.hasBreaks = true;
    return lineBreak.handler(context);
  },
};

function arrangeBreaks(tree, display) {
  const outermost = new Set();
  const open = list => {
    outermost.add(list);
    for (const node of list) {
      if (["color", "styling", "sizing"].includes(node.type)) open(node.body);
      if (node.type === "cr" && display) node.size ??= { number: 0.5, unit: "em" };
    }
  };
  open(tree);
  eachList(tree, list => {
    if (!outermost.has(list) && list.some(node => node.type === "cr")) {
      list.push(stacked(list.splice(0)));
    }
  });
}

// Display environments that follow one another each take their own lines.
const separated = tree =>
  tree.flatMap((node, i) => {
    const size = { number: 0.5, unit: "em" };
    const gap = { type: "cr", mode: "math", newLine: true, size };
    return node.environment && tree[i - 1]?.environment ? [gap, node] : [node];
  });

function stacked(nodes) {
  const lines = [[]];
  for (const node of nodes) node.type === "cr" ? lines.push([]) : lines.at(-1).push(node);
  if (!lines.at(-1).length) lines.pop();
  return {
    type: "array",
    mode: "math",
    arraystretch: 1,
    body: lines.map(body => [{ type: "ordgroup", mode: "math", body }]),
    rowGaps: nodes.filter(node => node.type === "cr").map(node => node.size),
    hLinesBeforeRow: [[], ...lines.map(() => [])],
  };
}
