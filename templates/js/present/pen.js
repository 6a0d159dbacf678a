// The pen, highlighter, eraser and laser, and their toolbar.
(() => {
  "use strict";
  const { on, tools } = chalkdeck;
  const { root, el, icon, button, command, commands, drawings, ink } = tools;
  const COLOURS = ["Red", "Blue", "Green", "Yellow", "Plain"];
  const ERASER_REACH = 14;
  const colours = { pen: 0, highlighter: 3 };
  let tool; // undefined while the pointer belongs to the slide
  let gesture, toolbar;
  let takenForBoard = false;

  function take(wanted) {
    finish();
    tool = wanted;
    takenForBoard = false;
    if (tool) root.dataset.tool = tool;
    else delete root.dataset.tool;
    Reveal.getRevealElement().toggleAttribute("data-prevent-swipe", Boolean(tool));
    ink.hand({});
    showToolbar();
  }

  function putDown() {
    ink.showBoard(false);
    take(undefined);
  }

  function chooseColour(pick) {
    if (!(tool in colours)) take("pen");
    colours[tool] = pick(colours[tool]);
    showToolbar();
  }

  function buildToolbar() {
    const switches = [];
    const withState = (element, isOn) => (isOn && switches.push([element, isOn]), element);
    const group = (...names) => el("div", {}, ...names.map((name) => {
      const { label, keys, run, isOn, icon: path } = commands[name];
      return withState(button(`${label} (${keys[0]})`, run, icon(path)), isOn);
    }));
    const swatches = COLOURS.map((name, colour) => withState(
      button(name, () => chooseColour(() => colour), el("span", { class: `cd-swatch cd-colour-${colour}` })),
      () => colours[tool] === colour,
    ));
    const element = el(
      "div",
      { class: "cd-ui cd-toolbar", role: "group", "aria-label": "Drawing tools" },
      group("pen", "highlighter", "eraser", "laser"),
      el("div", {}, ...swatches),
      group("undo", "clear", "board"),
      group("save", "load"),
      el("div", {}, button("Stop drawing (Esc)", putDown, icon("M6 6l12 12M18 6L6 18"))),
    );
    return { element: document.body.appendChild(element), switches };
  }

  function showToolbar() {
    toolbar ??= buildToolbar();
    toolbar.element.hidden = !tool;
    for (const [element, isOn] of toolbar.switches) element.setAttribute("aria-pressed", isOn());
  }

  /** Does the line through `points` pass within the eraser's reach of (x, y)? */
  function passes(points, [x, y]) {
    for (let at = 0; at < points.length; at += 2) {
      const [ax, ay, bx = ax, by = ay] = points.slice(at, at + 4);
      const [dx, dy] = [bx - ax, by - ay];
      const along = Math.max(0, Math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1)));
      if (Math.hypot(ax + along * dx - x, ay + along * dy - y) < ERASER_REACH) return true;
    }
    return false;
  }

  function erase(to) {
    // A quick sweep reports few points, so the way between them counts too.
    const from = gesture.last ?? to;
    const parts = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / ERASER_REACH) || 1;
    const way = Array.from({ length: parts }, (_, at) => to.map((end, axis) => end + ((from[axis] - end) * at) / parts));
    const strokes = drawings.strokesOf(gesture.sheet);
    const left = strokes.filter(({ points }) => !way.some((point) => passes(points, point)));
    gesture.last = to;
    if (left.length === strokes.length) return;
    drawings.change(gesture.sheet, left, gesture.erased);
    gesture.erased = true;
  }

  function begin(event) {
    const isOwn = event.target.closest(".cd-control, .controls, .r-overlay, .pause-overlay");
    if (!tool || gesture || isOwn || event.ctrlKey || event.altKey || Reveal.isOverview()) return;
    if (tool === "laser") return move(event);
    const erases = tool === "eraser" || event.button === 5; // a stylus's other end
    if (event.button && !erases) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const stroke = erases ? undefined : { tool, colour: colours[tool], points: [] };
    gesture = { pointer: event.pointerId, sheet: ink.sheet(), stroke };
    move(event);
  }

  function move(event) {
    if (tool === "laser") return ink.hand({ laser: tools.pointOf(event) });
    if (gesture?.pointer !== event.pointerId) return;
    if (!gesture.stroke) return erase(tools.pointOf(event));
    const samples = event.getCoalescedEvents?.() ?? [];
    gesture.stroke.points.push(...(samples.length ? samples : [event]).flatMap(tools.pointOf));
    ink.hand({ stroke: gesture.stroke });
  }

  function finish() {
    if (gesture?.stroke) {
      drawings.change(gesture.sheet, [...drawings.strokesOf(gesture.sheet), gesture.stroke]);
      ink.hand({});
    }
    gesture = undefined;
  }

  for (const [name, label, key, path] of [
    ["pen", "Pen", "D", "M4 20l1-4L16.5 4.5a2.1 2.1 0 0 1 3 3L8 19zM14.5 6.5l3 3"],
    ["highlighter", "Highlighter", "I", "M8 12l8-8 4 4-8 8zM8 12l-1 4 1 1 4-1M7 16l-3 3h3l1-2M12 20h8"],
    ["eraser", "Eraser", "E", "M9 19l-5-5L14 4l6 6-9 9zM9 9l6 6M9 19h11"],
    ["laser", "Laser pointer", "R", "M14 12a2 2 0 1 1-4 0 2 2 0 0 1 4 0zM12 3v3M12 18v3M3 12h3M18 12h3M6 6l2 2M16 16l2 2M18 6l-2 2M8 16l-2 2"],
  ]) {
    command(name, { label, keys: [key], icon: path, isOn: () => tool === name, run: () => take(tool === name ? undefined : name) });
  }
  command("colour", { label: "Next colour", keys: ["C"], run: () => chooseColour((colour) => (colour + 1) % COLOURS.length) });
  command("undo", {
    label: "Undo", keys: ["U", "Ctrl + Z"], icon: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4", run: () => drawings.undo(ink.sheet()),
  });
  command("clear", {
    label: "Clear this drawing",
    keys: ["X"],
    icon: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
    run: () => drawings.strokesOf(ink.sheet()).length && drawings.change(ink.sheet(), []),
  });
  command("board", {
    label: "Blank board",
    short: "Board",
    keys: ["W"],
    icon: "M3 4h18v12H3zM8 21l2-5M16 21l-2-5M7 12c3-6 5 3 10-4",
    isOn: ink.onBoard,
    run() {
      ink.showBoard(!ink.onBoard());
      if (!ink.onBoard() || tool in colours) return;
      take("pen");
      takenForBoard = true;
    },
  });

  on("board", (shown) => (!shown && takenForBoard ? take(undefined) : toolbar && showToolbar()));
  on("key", (key) => key === "Escape" && Boolean(tool || ink.onBoard()) && (putDown(), true));
  on("ready", () => {
    if (!tools.inView(...tools.PRESENTING)) return;
    const deck = Reveal.getRevealElement();
    deck.addEventListener("pointerdown", begin);
    deck.addEventListener("pointermove", move);
    for (const name of ["pointerup", "pointercancel"]) {
      deck.addEventListener(name, ({ pointerId }) => gesture?.pointer === pointerId && finish());
    }
    deck.addEventListener("pointerleave", () => tool === "laser" && ink.hand({}));
    deck.addEventListener("dragstart", (event) => tool && event.preventDefault());
    Reveal.on("slidechanged", finish);
  });
})();
