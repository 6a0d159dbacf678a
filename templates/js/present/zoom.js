// Drives reveal.js's zoom plugin from the keyboard and from the speaker's window.
(() => {
  "use strict";
  const { on, emit, tools } = chalkdeck;
  const PAN = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  let centre = null; // in the slide's pixels
  let pointer, frame;

  const level = () => Reveal.getConfig().zoomLevel || 2;
  const modifier = () => `${Reveal.getConfig().zoomKey || (/Linux/.test(navigator.platform) ? "ctrl" : "alt")}Key`;

  function slideSize() {
    const { width, height } = Reveal.getComputedSlideSize();
    return [width, height];
  }

  /** The plugin's one entrance is a click, which zooms in on a point or else out. */
  function click([x, y]) {
    const [width, height] = slideSize();
    Reveal.getRevealElement().dispatchEvent(new MouseEvent("mousedown", {
      clientX: innerWidth / 2 + (x - width / 2) * Reveal.getScale(),
      clientY: innerHeight / 2 + (y - height / 2) * Reveal.getScale(),
      [modifier()]: true,
    }));
  }

  /** The speaker keeps the whole slide, with a frame around what the audience sees. */
  function outline() {
    frame ??= tools.layer("cd-zoom-frame").appendChild(tools.el("div"));
    frame.hidden = !centre;
    const side = `${100 / level()}%`;
    if (centre) Object.assign(frame.style, { left: `${centre[0]}px`, top: `${centre[1]}px`, width: side, height: side });
  }

  function show(point) {
    if (String(point) === String(centre)) return;
    centre = point;
    if (tools.inView("speaker")) return outline();
    if (tools.root.classList.contains("zoomed")) click([0, 0]);
    if (centre) click(centre);
  }

  function zoom(point) {
    const inside = (size, axis) => Math.max(size / level() / 2, Math.min(size - size / level() / 2, point[axis]));
    show(point && slideSize().map(inside));
    emit("share");
  }

  tools.command("zoom", {
    label: "Zoom (arrows move)",
    short: "Zoom",
    keys: ["Z"],
    icon: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0zM15.5 15.5L21 21M8 10.5h5M10.5 8v5",
    run() {
      if (centre || Reveal.isOverview()) zoom(null);
      else zoom(pointer ? tools.pointOf(pointer) : slideSize().map((size) => size / 2));
    },
  });
  tools.shared.zoom = { get: () => centre, set: (point) => tools.inView("preview") || show(point) };

  on("key", (key) => {
    if (!centre || !(key === "Escape" || key in PAN)) return false;
    zoom(key === "Escape" ? null : slideSize().map((size, axis) => centre[axis] + (PAN[key][axis] * size) / 8));
    return true;
  });

  on("ready", () => {
    if (!tools.inView(...tools.PRESENTING)) return;
    const deck = Reveal.getRevealElement();
    deck.addEventListener("pointermove", (event) => (pointer = event), { passive: true });
    deck.addEventListener("pointerleave", () => (pointer = undefined));
    addEventListener("mousedown", (event) => {
      if (!event.isTrusted || !event[modifier()] || !deck.contains(event.target) || Reveal.isOverview()) return;
      event.preventDefault();
      event.stopPropagation();
      zoom(centre ? null : tools.pointOf(event));
    }, true);
    // A touch screen has no Escape, and the menu's button is out of view.
    deck.addEventListener("pointerup", ({ pointerType }) => {
      if (centre && pointerType === "touch" && !tools.root.dataset.tool) zoom(null);
    });
    for (const name of ["slidechanged", "overviewshown"]) Reveal.on(name, () => centre && zoom(null));
  });
})();
