// `?view=read`: the deck as one page that reflows. reveal.js is not started.
(() => {
  "use strict";
  const { all, on, tools } = chalkdeck;
  const { el, icon, button, commands } = tools;
  const SCROLLERS = "pre > code, .katex-display, .cd-scroller, .cd-figure, .cd-diagram";
  let configured, visited;

  /** A keyboard can scroll only what it can focus. */
  function markScrollers(slide) {
    const boxes = [slide, ...all(slide, SCROLLERS)];
    const wide = boxes.filter((box) => box.scrollWidth > box.clientWidth + 1);
    for (const box of wide) box.tabIndex = 0;
  }

  let sizes;
  function wake(slide) {
    if (slide.matches(".cd-unfolded")) return;
    slide.classList.add("cd-unfolded");
    chalkdeck.attach(slide);
    tools.unfold(slide);
    sizes.observe(slide);
  }

  function scrollTo(target) {
    const slides = chalkdeck.slides();
    visited = target.closest("section");
    const at = slides.indexOf(visited);
    slides.slice(Math.max(0, at - 2), at + 3).forEach(wake);
    target.closest("details")?.setAttribute("open", "");
    if (!target.hasAttribute("tabindex") && !target.matches("a")) target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView();
  }

  const columns = () => all(document, ".reveal .slides > section");
  const base = () => (configured.hashOneBasedIndex ? 1 : 0);

  /** The element that one of reveal.js's URL fragments means: `#/id` or `#/column/row`. */
  function targetOf(hash) {
    const [name, row] = hash.replace(/^#\/?/, "").split("/");
    if (/^\d*$/.test(name)) {
      const column = columns()[name ? name - base() : 0];
      return column?.querySelectorAll("section")[(row ?? base()) - base()] ?? column;
    }
    const id = new URLSearchParams(`id=${name.replaceAll("+", "%2B")}`).get("id"); // decodes without throwing
    const found = document.getElementById(id) ?? document.querySelector(`[data-id="${CSS.escape(id)}"]`);
    return found?.querySelector("section") ?? found;
  }

  function hashOf(slide) {
    const column = slide.closest(".slides > section");
    const row = Math.max(0, all(column, "section").indexOf(slide));
    return `#/${columns().indexOf(column) + base()}/${row + base()}`;
  }

  function followLink(event) {
    const hash = event.target.closest(".slides a[href^='#']")?.getAttribute("href");
    const target = hash && targetOf(hash);
    if (!target) return;
    event.preventDefault();
    try {
      history.pushState(null, "", hash);
    } catch {
      // A sandboxed frame has no URL to write.
    }
    scrollTo(target);
  }

  function followUrl() {
    const target = location.hash && targetOf(location.hash);
    if (target) scrollTo(target);
  }

  function slideInView() {
    // One of the last slides cannot come to the top of the window.
    const top = visited?.getBoundingClientRect().top;
    if (top >= 0 && top < innerHeight) return visited;
    const slides = chalkdeck.slides();
    return slides.find((slide) => slide.getBoundingClientRect().bottom > 100) ?? slides.at(-1);
  }

  function header() {
    const tool = ({ run, icon: path }, label) => button(label, run, icon(path));
    const toSlides = el("a", { href: tools.urlOf("slides") }, "Slides");
    toSlides.addEventListener("click", () => (toSlides.hash = hashOf(slideInView())));
    return el(
      "header",
      { class: "cd-ui cd-reader-bar" },
      tool(commands.menu, "Contents and search"),
      el("span", {}, document.title),
      tool(commands.scheme, commands.scheme.label),
      toSlides,
    );
  }

  on("start", (options) => (configured = options));
  on("read", () => {
    const deck = document.querySelector(".reveal");
    if (!configured.showHiddenSlides) {
      for (const slide of all(deck, "section[data-visibility=hidden]")) slide.remove();
      for (const column of columns()) if (!column.children.length && !column.textContent.trim()) column.remove();
    }
    for (const column of columns()) column.classList.toggle("stack", Boolean(column.querySelector("section")));
    document.body.classList.add("reveal-viewport");
    document.body.prepend(header());
    deck.setAttribute("role", "main");
    deck.classList.add("ready");

    sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => markScrollers(target)));
    document.fonts.addEventListener("loadingdone", () => all(deck, ".cd-unfolded").forEach(markScrollers));
    // In another site's frame, a margin counts only if the root is named.
    const near = new IntersectionObserver(
      (entries) => entries.forEach(({ target, isIntersecting }) => isIntersecting && wake(target)),
      { root: document, rootMargin: "1200px 0px" },
    );
    chalkdeck.slides().forEach((slide) => near.observe(slide));
    chalkdeck.slides().slice(0, 3).forEach(wake);
    deck.addEventListener("focusin", ({ target }) => target.closest("section") && wake(target.closest("section")));
    addEventListener("beforeprint", () => chalkdeck.slides().forEach(wake));
    deck.addEventListener("click", followLink);
    addEventListener("hashchange", followUrl);
    followUrl();
  });

  tools.command("read", {
    label: "Reading view",
    keys: ["Shift + R"],
    icon: "M6 3h12v18H6zM9 8h6M9 12h6M9 16h3",
    views: ["slides"],
    run: () => location.assign(tools.urlOf("read")),
  });
  Object.assign(tools, { targetOf, scrollTo, slideInView });
})();
