// Shows each slide in turn, with all its steps taken, and collects its faults.
// Rules for every element would make the whole check a fifth slower.
const STILL = `.reveal :is(section, .fragment, .slide-background), .reveal-viewport { transition: none !important; }
  .reveal .slides section { transform: none !important; }
  .reveal .slides .cd-waiting { visibility: inherit; }`;
const START_SECONDS = 20;
const WIDE = { table: "table", code: "listing", span: "formula" };

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
const eventOf = (target, ...names) => new Promise((done) => names.forEach((name) => target.addEventListener(name, done)));

async function deckStarted() {
  if (document.readyState === "loading") await eventOf(window, "DOMContentLoaded");
  if (Reveal.isReady()) return;
  await Promise.race([new Promise((done) => Reveal.on("ready", done)), pause(1000 * START_SECONDS)]);
  if (!Reveal.isReady()) throw new Error("reveal.js did not start");
}

/** Display a slide as reveal.js would, which takes it a pass over the whole deck. Gives the undoing. */
function display(slide) {
  const sections = [slide.parentElement, slide].filter((box) => box.matches("section"));
  for (const section of sections) {
    section.classList.remove("past", "future");
    section.classList.add("present");
    section.hidden = section.inert = false;
    section.style.display = Reveal.getConfig().display;
  }
  for (const fragment of slide.querySelectorAll(".fragment")) fragment.classList.add("visible", "current-fragment");
  return () => sections.forEach((section) => (section.style.display = "none"));
}

/** A deck's own scripts, and reveal.js's layout helpers, act only on a slide that is gone to. */
async function goTo(slide) {
  const { h, v } = Reveal.getIndices(slide);
  Reveal.slide(h, v ?? 0, -1);
  Reveal.navigateFragment(slide.querySelectorAll(".fragment").length);
  await (slide.querySelector(".r-fit-text") ? pause(50) : pause(0));
  for (const other of chalkdeck.slides()) other.style.display = "none";
}

function checkSlide(slide, stockColours) {
  // Of each kind, a slide reports its worst.
  const faults = new Map();
  const report = (kind, element, details = {}, badness = 0) => {
    const line = element === slide ? 0 : lineOf(element);
    const known = faults.get(kind) ?? { lines: new Set(), badness: -Infinity };
    known.lines.add(line);
    faults.set(kind, badness > known.badness ? { lines: known.lines, badness, fault: { kind, line, ...details } } : known);
  };
  for (const animation of document.getAnimations()) animation.cancel();
  const { scale, overflows } = chalkdeck.refit(slide);
  if (slide.matches(".center, .reveal.center section")) {
    slide.style.top = `${Math.max(0, (Reveal.getComputedSlideSize().height - slide.scrollHeight) / 2)}px`;
  }
  inspect(slide, scale, stockColours, report);

  if (slide.matches(".cd-zoomed")) report("shrunk", slide, { scale });
  else if (scale < 1) {
    for (const block of slide.querySelectorAll(":is(pre > code, .katex-display, table)[style*=zoom]")) {
      const zoom = Number(block.style.zoom);
      if (zoom < 1) report("wide", block, { what: WIDE[block.localName], scale: zoom }, -zoom);
    }
  }
  // A large picture under a heading gives way by design. Under much text, it is crowded out.
  const room = slide.matches(".cd-squeezed:not(.cd-zoomed)") ? Reveal.getComputedSlideSize().height : 0;
  for (const picture of room ? slide.querySelectorAll("img, video, iframe, .cd-diagram svg") : []) {
    const allowed = parseFloat(getComputedStyle(picture).maxHeight);
    if (allowed < room / 2 && picture.clientHeight >= allowed - 1) report("crowded", picture, { scale: allowed / room });
  }
  if (slide.matches(".cd-scrolling, .cd-crammed") && !faults.has("shrunk")) report("overflows", slide);
  else if (overflows && !faults.has("outside")) report("overflows", slide);

  for (const img of slide.querySelectorAll('img[src]:not([src^="http" i], [src^="//"])')) {
    if (!img.naturalWidth && !/\.svg|image\/svg/i.test(img.src)) report("image", img, { what: `image '${img.src.split("/").at(-1).slice(0, 60)}'` });
  }
  for (const link of slide.querySelectorAll('a[href^="#/"]')) {
    const id = decodeURIComponent(link.hash.split("/")[1]);
    const isThere = /^\d*$/.test(id) || document.getElementById(id) || document.querySelector(`[data-id="${CSS.escape(id)}"]`);
    if (!isThere) report("link", link, { what: `the link to '${id}'` });
  }
  const diagrams = [...slide.querySelectorAll(".cd-diagram > .cd-problem")];
  return [
    ...[...faults.values()].map(({ fault, lines }) => ({ ...fault, more: lines.size - 1 })),
    ...diagrams.map((mark) => ({ kind: "diagram", line: lineOf(mark), what: mark.textContent })),
  ];
}

async function checkDeck(options) {
  await deckStarted();
  await pause(0); // a deck's own scripts may also wait for reveal.js
  document.head.append(Object.assign(document.createElement("style"), { textContent: STILL }));
  const stockColours = new Set(options.stockColours.map((css) => hex(colour(css))));
  const paper = paintOf(document.body);
  if (paper && stockColours.has(hex(paper))) stockColours.paper = hex(paper);

  const slides = Reveal.getSlides().filter((slide) => slide.dataset.cdSlide);
  const pictures = slides.flatMap((slide) => [...slide.querySelectorAll("img")]);
  for (const img of pictures) Object.assign(img, { loading: "eager" }, img.dataset.src && { src: img.dataset.src });
  await Promise.all(pictures.map((img) => img.complete || eventOf(img, "load", "error")));
  for (const section of document.querySelectorAll(".reveal .slides section")) section.style.display = "none";

  const faults = [];
  for (const slide of slides) {
    const number = Number(slide.dataset.cdSlide);
    console.debug(`chalkdeck checks slide ${number}`);
    if (options.hasScripts || slide.querySelector(".r-stretch, .stretch, .r-fit-text")) await goTo(slide);
    chalkdeck.attach(slide);
    const hide = display(slide);
    await chalkdeck.diagramsDrawn();
    void slide.offsetHeight; // the first layout is what asks for fonts
    if (document.fonts.status === "loading") {
      await document.fonts.ready;
      display(slide);
    }
    faults.push(...checkSlide(slide, stockColours).map((fault) => ({ ...fault, slide: number })));
    hide();
  }
  await pause(0); // rejected promises are reported in a task of their own
  return { slides: slides.map((slide) => Number(slide.dataset.cdSlide)), faults };
}
