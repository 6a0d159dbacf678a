// Pages for paper: still copies of the slides, each in a frame like the one that it has on screen.
// The live deck is left as it was, so the browser's own print can use them too.
chalkdeck.print = (() => {
  "use strict";
  const { all, tools: { el } } = chalkdeck;
  const root = document.documentElement;
  const SMALLEST_NOTES = 0.7;

  function numbering(slides, config) {
    if (!config.slideNumber || !["all", "print"].includes(config.showSlideNumber)) return () => "";
    const columns = [...new Set(slides.map((slide) => slide.closest(".slides > section")))];
    const format = config.slideNumber === true && columns.length === 1 ? "c" : config.slideNumber;
    let total = 0;
    const counts = slides.map((slide) => (slide.dataset.visibility === "uncounted" ? total : ++total));
    return (slide, at) => {
      if (typeof format === "function") return format(slide).join(" ");
      if (format === "c") return `${counts[at]}`;
      if (format === "c/t") return `${counts[at]} / ${total}`;
      const column = slide.closest(".slides > section");
      const row = column === slide ? [] : [[...column.children].indexOf(slide) + 1];
      return [columns.indexOf(column) + 1, ...row].join(format === "h/v" ? "/" : ".");
    };
  }

  function background(slide) {
    const copy = slide.slideBackgroundElement?.cloneNode() ?? el("div");
    const content = slide.slideBackgroundContentElement?.cloneNode() ?? el("div");
    copy.classList.add("slide-background", "present");
    copy.style.display = "block";
    const picture = slide.dataset.backgroundImage;
    if (picture) content.style.backgroundImage = `url(${JSON.stringify(picture)})`;
    copy.append(content);
    return el("div", { class: "backgrounds" }, copy);
  }

  function frame(slide, still, { number, size, margin }) {
    const deck = Reveal.getRevealElement();
    const around = all(deck, ":scope > .slides > footer").map((footer) => footer.cloneNode(true));
    const slides = el("div", { class: "slides" }, still, ...around);
    if (margin) slides.style.scale = 1 - margin;
    const reveal = el("div", { class: "reveal ready" }, background(slide), slides);
    if (number) reveal.append(el("div", { class: "slide-number" }, number));
    reveal.classList.toggle("cd-on-title", slide.matches(".title-slide"));
    for (const name of ["has-dark-background", "has-light-background"]) reveal.classList.toggle(name, slide.matches(`.${name}`));
    for (const name of ["center", "rtl"]) reveal.classList.toggle(name, deck.matches(`.${name}`));
    const style = `--slide-width:${size.width}px;--slide-height:${size.height}px;--slide-scale:1`;
    const viewport = el("div", { class: `reveal-viewport cd-picture ${slide.dataset.state ?? ""}` }, reveal);
    return el("div", { class: "cd-sheet", style }, viewport);
  }

  /** Put the pages in the document, in place of the deck. Gives `[{sheet, still, slide, notes}]`. */
  function make({ steps = false, notes = false, alone = false } = {}) {
    const config = Reveal.getConfig();
    const slides = Reveal.getSlides();
    const size = Reveal.getComputedSlideSize();
    const numberOf = numbering(slides, config);
    const linker = chalkdeck.print.linker(slides, alone);
    const pages = slides.flatMap((slide, at) => chalkdeck.print.stills(slide, steps).map((still, press) => {
      const sheet = frame(slide, still, { number: numberOf(slide, at), size, margin: config.margin });
      if (!press) sheet.id = `cd-slide-${at}`;
      linker(still);
      const spoken = all(still, "aside.notes");
      spoken.forEach((aside) => aside.remove());
      const panel = notes && el("aside", { class: "reveal cd-margin" }, el("div", {}, ...spoken.flatMap((aside) => [...aside.childNodes])));
      if (panel) sheet.append(panel);
      return { sheet, still, slide: at, notes: panel };
    }));
    const width = Math.ceil(size.width * (notes ? 1.5 : 1));
    const book = el("div", { class: "cd-book", style: `width:${width}px` });
    book.append(el("style", {}, `@page { size: ${width}px ${size.height}px; margin: 0; }`));
    pages.forEach(({ sheet }) => book.append(sheet));
    // First, so that an id means the copy: a clip path on a hidden slide clips nothing.
    document.body.prepend(book);
    root.classList.add("print-pdf", "cd-printing");
    return pages;
  }

  function remove() {
    document.querySelector(".cd-book")?.remove();
    root.classList.remove("print-pdf", "cd-printing");
  }

  /** What reveal.js does for `r-stretch` and `r-fit-text`, on the slide that is showing only. */
  function stretch(still, height) {
    for (const text of all(still, ".r-fit-text")) {
      text.style.cssText += ";display:inline-block;white-space:nowrap;font-size:20px";
      const { paddingLeft, paddingRight } = getComputedStyle(text.parentElement);
      const room = text.parentElement.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
      text.style.fontSize = `${Math.min(0.8 * height, Math.max(24, (19.8 * room) / text.scrollWidth))}px`;
    }
    for (const part of all(still, ":scope > :is(.r-stretch, .stretch)")) {
      part.style.cssText += ";display:block;width:100%;height:0;object-fit:contain";
      part.style.height = `${Math.max(height - still.offsetHeight, height / 5)}px`;
    }
  }

  /** Long notes get smaller, and then a taller page. */
  function fitNotes({ sheet, notes }, at, height) {
    const text = notes.firstChild;
    const wide = all(text, ".katex-display, table");
    for (let scale = 1; scale > SMALLEST_NOTES - 0.01; scale -= 0.1) {
      text.style.zoom = scale;
      wide.forEach((block) => block.style.removeProperty("zoom"));
      for (const block of wide) block.style.zoom = Math.min(1, text.clientWidth / block.scrollWidth) || 1;
      if (notes.offsetHeight <= height) return;
    }
    const size = `${sheet.offsetWidth}px ${notes.offsetHeight + 8}px`;
    sheet.style.cssText += `;page:cd-tall-${at};height:${notes.offsetHeight + 8}px`;
    sheet.append(el("style", {}, `@page cd-tall-${at} { size: ${size}; margin: 0; }`));
  }

  /** Size and place what is on the pages. Their fonts and pictures should be there by now. */
  function arrange(pages) {
    const height = pages[0]?.sheet.firstChild.offsetHeight;
    for (const { still } of pages) {
      stretch(still, height);
      chalkdeck.print.arrangeTours(still, height);
      chalkdeck.refit(still);
    }
    const centred = pages.map(({ still }) => still).filter((still) => still.matches(".center, .center *"));
    const heights = centred.map((still) => still.scrollHeight);
    centred.forEach((still, at) => (still.style.top = `${Math.max(0, (height - heights[at]) / 2)}px`));
    pages.forEach((page, at) => page.notes && fitNotes(page, at, height));
  }

  const loaded = (img) => img.complete || new Promise((done) => {
    for (const name of ["load", "error"]) img.addEventListener(name, done);
  });

  /** Resolves when the pages' fonts, pictures and diagrams are there. */
  async function arrived(pages) {
    pages.forEach(({ sheet }) => chalkdeck.drawDiagrams(sheet));
    void document.body.offsetHeight; // the first layout is what asks for fonts
    const pictures = pages.flatMap(({ sheet }) => all(sheet, "img"));
    await Promise.all([...pictures.map(loaded), chalkdeck.diagramsDrawn()]);
    await document.fonts.ready;
  }

  return { make, remove, arrange, arrived };
})();
