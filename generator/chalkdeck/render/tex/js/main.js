// Answers jobs. job.py describes both jobs and answers.

const parse = Parser.prototype.parse;
Parser.prototype.parse = function () {
  let tree = parse.call(this);
  if (state.hasBreaks) arrangeBreaks(tree, this.settings.displayMode);
  if (state.mayBeNumbered) tree = number(separated(tree), this.settings);
  if (state.pauses) stampTags(tree);
  state.display = this.settings.displayMode;
  state.isEmpty = tree.length === 0;
  return tree;
};

function startState(references) {
  state = {
    tokens: 0,
    atoms: 0,
    depth: 0,
    problems: [],
    environments: [],
    display: false,
    isEmpty: false,
    hasBreaks: false,
    mayBeNumbered: false,
    tags: [],
    tagWidth: 0,
    labels: new Map(references),
    references: new Set(),
    followed: 0,
    pauses: 0,
    pause: 0,
    held: 0,
  };
}

function macrosFor(settings, definitions) {
  const macros = Object.fromEntries(settings);
  for (const [source, unlessDefined] of definitions) {
    if (Object.hasOwn(macros, unlessDefined) || idleParser.gullet.isDefined(unlessDefined))
      continue;
    startState([]);
    try {
      katex.__parse(source, { macros, globalGroup: true, strict, trust });
    } catch (error) {
      describe(error); // it is reported where it stands
    }
  }
  return macros;
}

const withoutPauses = tex =>
  tex.replace(/(\\[a-z]+)?(?:\\pause(?![a-z]) ?)+|\\[^a-z]/gi, (text, command) =>
    text.length === 2 ? text : command ? command + " " : "",
  );

function render(tex, displayMode, macros) {
  const options = { displayMode, macros, strict, trust, maxSize: MAX_EMS };
  const root = katex.__renderToDomTree(tex, options);
  if (state.isEmpty) return "";
  const [mathml, html] = (state.display ? root.children[0] : root).children;
  if (state.tags.length) leaveRoomForTags(html);
  if (state.pauses) {
    const annotation = mathml.children[0].children[0].children[1];
    annotation.children[0].text = withoutPauses(tex);
  }
  return markup(root);
}

// An error as [message, hint, unknown command]. Running out of memory is for engine.py to see.
function describe(error) {
  if (error instanceof Problem) return [error.message, error.hint, ""];
  if (Array.isArray(error)) return [`bad chemistry: ${error[1]}`, "", ""];
  if (error === null || error instanceof InternalError) throw error;
  if (!(error instanceof ParseError)) {
    const deep = error instanceof RangeError && /stack/.test(error.message);
    return [
      deep ? "this formula is nested too deeply" : "KaTeX cannot typeset this formula",
      "",
      "",
    ];
  }
  const message = error.rawMessage;
  const unknown = /^Undefined control sequence: (.*)/s.exec(message)?.[1];
  if (unknown) return [`unknown TeX command ${unknown}`, "", unknown];
  const [, plain, hint] = EXPLANATIONS.find(([pattern]) => pattern.test(message)) ?? [];
  const place = error.position === undefined ? "" : error.message.split(/ at position \d+: /)[1];
  const near = place ? ` near '${place.replaceAll("\u0332", "").replace(/\s+/g, " ").trim()}'` : "";
  return [`bad TeX: ${plain ?? message}${near}`, hint ?? "", ""];
}

const EXPLANATIONS = [
  [/^(Expected '}', got 'EOF'|Unexpected end of input.*'}')/, "a } or an argument is missing"],
  [/^(Expected 'EOF', got '}'|Extra })/, "a } closes nothing", "write \\} for a brace"],
  [/^Expected '\\right'/, "a \\left has no \\right", "\\right. closes it invisibly"],
  [/^Expected .*, got '\\right'/, "a \\right has no \\left", "\\left. opens it invisibly"],
  [/^Expected .*, got '&'/, "& is outside an environment", "use \\begin{aligned}, or write \\&"],
  [/^Expected .*, got '#'/, "# is outside a macro", "write \\# for the sign"],
  [/^Expected 'EOF', got '\\end'/, "an \\end has no \\begin"],
  [/^Expected & or/, "an environment is not closed", "is an \\end or a brace missing?"],
  [/^Double su/, undefined, "group with braces, as in x^{a^b} or {x_a}_b"],
  [/^Can't use function '\$' in math/, "$ is inside a formula", "write \\$ for the sign"],
];

function answer([readings, display, settings, definitions, references]) {
  const sources = readings.join() + settings.join() + definitions.join();
  const mayPause = sources.includes("\\pause") || sources.includes("fragment");
  let failure;
  for (const tex of readings) {
    const macros = macrosFor(settings, definitions);
    startState(references);
    for (const [name, body] of settings) {
      if (/(?<!\\)%.*$/.test(body)) warn(`% hides the rest of the macro ${name}`, "write \\%");
    }
    try {
      const run = () => render(tex, display, macros);
      const html = mayPause ? withPauses(run) : run();
      const { pauses, problems, tags } = state;
      return [html, state.display, html ? pauses : 0, problems, tags, [...state.references]];
    } catch (error) {
      failure ??= describe(error);
    }
  }
  return ["", display, 0, [failure], [], []];
}

function answerAll(jobs) {
  return JSON.parse(jobs)
    .map(job => JSON.stringify(answer(job)))
    .join("\n");
}
