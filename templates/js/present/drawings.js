// A deck's drawings: kept in the browser, told to the other window, saved to a file and loaded.
// A sheet is a slide or its board. A stroke is `{tool, colour, points: [x, y, x, y, …]}`.
(() => {
  "use strict";
  const { on, emit, tools } = chalkdeck;
  const { el, stored, say } = tools;
  const PREFIX = `chalkdeck:ink:${tools.deck}:`;
  const FORMAT = "chalkdeck drawings 1";
  const sheets = new Map();
  const earlier = new Map();
  let warned = false;

  const isStroke = (stroke) => ["pen", "highlighter"].includes(stroke?.tool) && Number.isInteger(stroke.colour)
    && Array.isArray(stroke.points) && stroke.points.length > 0 && stroke.points.length % 2 === 0
    && stroke.points.every(Number.isFinite);
  const isSheet = (strokes) => Array.isArray(strokes) && strokes.every(isStroke);
  const strokesOf = (name) => sheets.get(name) ?? [];

  function hold(name, strokes) {
    if (isSheet(strokes) && strokes.length) sheets.set(name, strokes);
    else sheets.delete(name);
  }

  function keep(name, strokes) {
    hold(name, strokes);
    const kept = stored((storage) => {
      if (sheets.has(name)) storage.setItem(PREFIX + name, JSON.stringify(strokes));
      else storage.removeItem(PREFIX + name);
      return true;
    });
    if (!kept && !warned) say("This browser will not keep drawings over a reload. Shift + S saves them to a file.");
    warned ||= !kept;
  }

  function put(name, strokes) {
    keep(name, strokes);
    emit("tell", "sheets", [[name, strokes]]);
    emit("drawings");
  }

  /** Change a sheet. With `amend`, one undo takes back this change and the one before. */
  function change(name, strokes, amend = false) {
    if (!amend) earlier.set(name, [...(earlier.get(name) ?? []), strokesOf(name)]);
    put(name, strokes);
  }

  const undo = (name) => put(name, earlier.get(name)?.pop() ?? strokesOf(name).slice(0, -1));

  function sheetOf(slide, onBoard) {
    const kind = onBoard ? "board " : "slide ";
    const { name, stem } = tools.identify(slide);
    const beforeEdit = stem && !sheets.has(kind + name) && [...sheets.keys()].find((old) => old.startsWith(kind + stem));
    if (beforeEdit) {
      keep(kind + name, strokesOf(beforeEdit));
      keep(beforeEdit, []);
    }
    return kind + name;
  }

  function save() {
    if (!sheets.size) return say("There are no drawings to save.");
    const file = new Blob([JSON.stringify({ format: FORMAT, sheets: [...sheets] })], { type: "application/json" });
    const link = el("a", { href: URL.createObjectURL(file), download: `${document.title || "slides"} drawings.json` });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  /** Add a file's drawings to those that are here. */
  async function read(file) {
    const saved = await file.text().then(JSON.parse).catch(() => null);
    const valid = saved?.format === FORMAT && Array.isArray(saved.sheets)
      && saved.sheets.every((entry) => typeof entry?.[0] === "string" && isSheet(entry[1]));
    if (!valid) return say(`${file.name} is not a file of chalkdeck drawings.`);
    for (const [name, strokes] of saved.sheets) {
      const distinct = new Map([...strokesOf(name), ...strokes].map((stroke) => [JSON.stringify(stroke), stroke]));
      change(name, [...distinct.values()]);
    }
    say(`Loaded ${file.name}.`);
  }

  let chooser; // held, or the browser may collect it while its dialog is open
  function load() {
    chooser = el("input", { type: "file", accept: ".json", onchange: ({ target }) => read(target.files[0]) });
    chooser.click();
  }

  tools.command("save", { label: "Save drawings", keys: ["Shift + S"], icon: "M12 4v11M7 10l5 5 5-5M5 20h14", run: save });
  tools.command("load", { label: "Load drawings", keys: ["Shift + O"], icon: "M12 15V4M7 9l5-5 5 5M5 20h14", run: load });

  function recall(key) {
    if (key?.startsWith(PREFIX)) hold(key.slice(PREFIX.length), stored((storage) => JSON.parse(storage.getItem(key))));
  }

  on("start", () => {
    if (!tools.inView(...tools.PRESENTING)) return;
    stored((storage) => Object.keys(storage))?.forEach(recall);
    addEventListener("storage", ({ key }) => {
      recall(key);
      emit("drawings");
    });
  });
  on("linked", () => sheets.size && emit("tell", "sheets", [...sheets]));
  on("told sheets", (entries) => {
    for (const [name, strokes] of entries) {
      if (JSON.stringify(strokes) !== JSON.stringify(strokesOf(name))) earlier.delete(name);
      keep(name, strokes);
    }
    emit("drawings");
  });

  tools.drawings = { exist: () => sheets.size > 0, sheetOf, strokesOf, change, undo };
})();
