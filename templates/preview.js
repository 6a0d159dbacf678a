// Added to each page by `serve`, and called with what the page shows. It patches what changes.
(shown) => {
  "use strict";
  const keys = new WeakMap();
  let sources = {};

  const panel = document.createElement("div");
  panel.id = "cd-preview";
  panel.setAttribute("role", "status");
  panel.style.cssText = "position:fixed;inset:auto 0 0;z-index:999;max-height:45vh;overflow:auto;"
    + "font:15px/1.45 ui-monospace,monospace;white-space:pre-wrap";
  document.body.append(panel);

  function showProblems({ problems, computing }) {
    const line = (text, colours) => {
      const element = Object.assign(document.createElement("div"), { textContent: text });
      element.style.cssText = `padding:6px 14px;${colours}`;
      return element;
    };
    const colours = { error: "background:#8f1d14;color:#fff", warning: "background:#ffe9a8;color:#3d2e00" };
    panel.replaceChildren(
      ...problems.map(({ severity, text }) => line(text, colours[severity])),
      ...(computing ? [line("Computing…", "background:#1c2330;color:#fff;width:fit-content")] : []));
  }

  /** Load a changed picture or stylesheet again. False if only a reload can show it. */
  function refreshAsset(name, version) {
    const users = [...document.querySelectorAll("img[src]:not([srcset]), link[rel=stylesheet]")].filter(
      (element) => decodeURIComponent(new URL(element.src ?? element.href).pathname) === `/${name}`);
    for (const element of users) {
      const attribute = element.src ? "src" : "href";
      element.setAttribute(attribute, `${element.getAttribute(attribute).split("?")[0]}?v=${version}`);
      if (!element.src) element.onload = () => chalkdeck.slides().forEach(chalkdeck.resized);
    }
    const inBackground = document.querySelector(".backgrounds")?.innerHTML.includes(encodeURI(name));
    return users.length > 0 && !inBackground;
  }

  function element(key) {
    const template = Object.assign(document.createElement("template"), { innerHTML: sources[key] });
    const slide = document.adoptNode(template.content.firstElementChild);
    keys.set(slide, key);
    chalkdeck.numberPresses(slide);
    return slide;
  }

  const plain = (slide) => !slide.getAttributeNames().some((name) => name.startsWith("data-background"));

  /** Swap slides one for one, which spares reveal.js from looking at all the others. */
  function replaceInPlace(before, after) {
    let simple = true;
    before.forEach((old, at) => {
      const slide = after[at];
      if (slide === old) return;
      simple &&= plain(old) && plain(slide);
      slide.slideBackgroundElement = old.slideBackgroundElement;
      slide.slideBackgroundContentElement = old.slideBackgroundContentElement;
      old.replaceWith(slide);
    });
    return simple;
  }

  function rearrange(columns) {
    const root = Reveal.getSlidesElement();
    root.querySelectorAll(":scope > section").forEach((section) => section.remove());
    root.append(...columns.map((column) => {
      if (column.length === 1) return column[0];
      const stack = Object.assign(document.createElement("section"), { className: "stack" });
      stack.append(...column);
      return stack;
    }));
  }

  function patch(update) {
    const state = chalkdeck.state();
    const [before, current] = [chalkdeck.slides(), Reveal.getCurrentSlide()];
    const wanted = update.columns.flat();
    // Slides that are where they were come first, so that one of two twins never moves.
    const kept = wanted.map((key, at) => (keys.get(before[at]) === key ? before[at] : null));
    const spare = Map.groupBy(before.filter((slide, at) => slide !== kept[at]), (slide) => keys.get(slide));
    const after = wanted.map((key, at) => kept[at] ?? spare.get(key)?.shift() ?? element(key));
    const shape = (columns) => columns.map((column) => column.length).join();
    const old = new Set(before);
    const inPlace = shape(update.columns) === shape(shown.columns)
      && after.every((slide, at) => slide === before[at] || !old.has(slide));
    let next = 0;
    const columns = update.columns.map((column) => column.map(() => after[next++]));
    if (!inPlace) rearrange(columns);
    if (!inPlace || !replaceInPlace(before, after)) Reveal.sync();

    const showing = after.includes(current) ? current : after[Math.min(before.indexOf(current), after.length - 1)];
    const h = columns.findIndex((column) => column.includes(showing));
    const v = columns[h].indexOf(showing);
    chalkdeck.jump(() => Reveal.slide(h, v)); // reveal.js still holds the elements that are gone
    chalkdeck.restore({ ...state, h, v });
  }

  function apply(update) {
    showProblems(update);
    if (!update.frame) return;
    if (update.frame !== shown.frame) return location.reload();
    sources = Object.fromEntries((update.columns ?? []).flat().map((key) => [key, update.slides[key] ?? sources[key]]));
    const changed = Object.keys(update.assets).filter(
      (name) => name in shown.assets && shown.assets[name] !== update.assets[name]);
    if (JSON.stringify(update.columns) !== JSON.stringify(shown.columns)) {
      const old = new Set(shown.columns.flat());
      const needsLoading = Object.keys(sources).some((key) => !old.has(key) && sources[key].includes("<script"));
      const presenting = window.Reveal?.isReady() && !Reveal.isScrollView() && !Reveal.isPrintView();
      if (!presenting || needsLoading || !update.columns.length || !old.size) return location.reload();
      patch(update);
    }
    if (!changed.every((name) => refreshAsset(name, update.assets[name]))) return location.reload();
    if (update.title) document.title = update.title;
    shown = update;
  }

  function connect() {
    const socket = new WebSocket(`ws://${location.host}${location.pathname}`);
    socket.onmessage = ({ data }) => apply(JSON.parse(data));
    socket.onclose = () => {
      showProblems({ problems: [{ severity: "warning", text: "The preview has stopped." }] });
      setTimeout(connect, 2000);
    };
  }

  showProblems(shown);
  if (!shown.columns || new URLSearchParams(location.search).get("view")) return connect();
  chalkdeck.on("ready", () => {
    const list = shown.columns.flat();
    chalkdeck.slides().forEach((slide, at) => keys.set(slide, list[at]));
    connect();
  });
}
