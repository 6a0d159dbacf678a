// Starts reveal.js, and brings each slide to life when it comes near.
// The other scripts add themselves to `chalkdeck`, and run nothing until `start`.
window.chalkdeck = (() => {
  "use strict";
  const attached = new WeakSet();
  const listeners = {};

  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const slides = () => all(document, ".reveal .slides section:not(:has(section))");

  /** Events: "start"; "attach", "sync" and "change", each with its slide; "ready". */
  let isReady = false;
  function on(name, listener) {
    // The browser may start the deck before it has read a later script.
    if (name === "ready" && isReady) queueMicrotask(listener);
    else (listeners[name] ??= []).push(listener);
  }
  const emit = (name, ...args) => (listeners[name] ?? []).map((listener) => listener(...args));

  // reveal.js searches the whole deck at each move, so slides left long ago give up their bulk.
  // What the menu, the search and links read stays: headings, each formula's TeX, and ids.
  const BULK = ".katex:not(:has([id])), .cd-figure[data-frames] > svg";
  const KEPT = 20;
  const recent = new Set();
  const parked = new WeakMap();

  function park(slide) {
    const holders = all(slide, BULK).filter((holder) => !holder.closest("h1, h2, h3, h4, h5, h6"));
    parked.set(slide, holders.map((holder) => [holder, [...holder.childNodes]]));
    for (const holder of holders) holder.replaceChildren(...all(holder, "annotation").map((tex) => tex.cloneNode(true)));
  }

  function unpark(slide) {
    for (const [holder, nodes] of parked.get(slide) ?? []) holder.replaceChildren(...nodes);
    parked.delete(slide);
  }

  function visit(slide) {
    recent.delete(slide);
    recent.add(slide);
    if (Reveal.isOverview() || Reveal.isScrollView() || Reveal.isPrintView()) return;
    for (const old of [...recent].slice(0, -KEPT)) {
      recent.delete(old);
      if (!parked.has(old)) park(old);
    }
  }

  /** Turn a slide's inert formulas and figures into elements. */
  function attach(slide) {
    unpark(slide);
    if (attached.has(slide)) return;
    attached.add(slide);
    for (const holder of all(slide, "[data-inert]")) holder.outerHTML = holder.dataset.inert;
    emit("attach", slide);
    emit("sync", slide);
  }

  function prepare(slide) {
    attach(slide);
    visit(slide);
    chalkdeck.fit(slide);
  }

  /** Resolves when the slides' diagrams, pictures and fonts are in place and they are fitted. */
  async function settle(some = slides()) {
    some.forEach(attach);
    const pictures = some.flatMap((slide) => all(slide, "img[src]"));
    await Promise.allSettled([...pictures.map((img) => img.decode()), chalkdeck.diagramsDrawn()]);
    some.forEach(chalkdeck.fit); // the first layout is what asks for fonts
    if (document.fonts.status === "loading") {
      await document.fonts.ready;
      some.forEach(chalkdeck.refit);
    }
  }

  let idle;
  function arrive() {
    const slide = Reveal.getCurrentSlide();
    if (!slide) return;
    prepare(slide);
    emit("sync", slide);
    emit("change", slide);
    clearTimeout(idle);
    idle = setTimeout(() => {
      const list = Reveal.getSlides();
      const at = list.indexOf(Reveal.getCurrentSlide());
      [list[at + 1], list[at - 1]].filter(Boolean).forEach(prepare);
    }, 60);
  }

  function prepareOverview() {
    if (!Reveal.isOverview()) return;
    const shown = slides().filter((slide) => {
      const box = slide.getBoundingClientRect();
      return box.width && box.left < 2 * innerWidth && box.right > -innerWidth
        && box.top < 2 * innerHeight && box.bottom > -innerHeight;
    });
    shown.forEach(prepare);
  }

  function options(configured) {
    // Scripts written for reveal-md list these plugins, whose work is done at build time.
    for (const name of ["Markdown", "Highlight", "Math", "Notes", "Search"]) {
      const plugin = () => ({ id: `chalkdeck-${name}` });
      window[`Reveal${name}`] ??= Object.assign(plugin, { KaTeX: plugin, MathJax2: plugin, MathJax3: plugin });
    }
    return { ...configured, plugins: [RevealZoom] };
  }

  /** Another theme than ours says whether it is dark only by its colours. */
  function adoptThemeColours() {
    const root = document.documentElement;
    if (root.dataset.theme) return;
    const ink = getComputedStyle(document.querySelector(".reveal")).color;
    const [red, green, blue] = ink.match(/[\d.]+/g).map(Number);
    root.dataset.scheme = 0.3 * red + 0.59 * green + 0.11 * blue > 135 ? "dark" : "light";
    root.style.setProperty("--cd-ink", ink);
    const paper = getComputedStyle(root).getPropertyValue("--r-background-color");
    if (paper) root.style.setProperty("--cd-paper", paper);
  }

  async function start(configured) {
    adoptThemeColours();
    const view = (new URLSearchParams(location.search).get("view") ?? configured.view) || "slides";
    document.documentElement.dataset.view = view;
    emit("start", configured);
    if (view === "read") return void emit("read");
    // These views lay out every slide at once, as soon as reveal.js starts.
    if (["print", "scroll", "reader"].includes(view)) await settle();
    Reveal.on("slidechanged", arrive);
    Reveal.on("slidechanged", prepareOverview);
    Reveal.on("overviewshown", prepareOverview);
    Reveal.on("ready", () => {
      arrive();
      isReady = true;
      emit("ready");
    });
    // reveal.js writes the URL up to a second late, so state.js does it instead.
    if (!Reveal.isReady()) await Reveal.initialize({ ...configured, hash: false });
  }

  return { all, slides, on, emit, attach, prepare, settle, arrive, options, start };
})();
