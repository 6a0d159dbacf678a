// A slide with too much on it gives way in this order: a wide listing, table or formula shrinks
// by itself, pictures get smaller, and at last everything shrinks. A slide that fits is untouched.
(() => {
  "use strict";
  const { all, on } = chalkdeck;
  const SMALLEST = 0.12;
  const results = new WeakMap();
  let fontsLoaded = 0;

  /** The value nearest to `best`, on the way to `worst`, at which `works` holds. */
  function search(best, worst, works) {
    for (let round = 0; round < 6; round++) {
      const middle = (best + worst) / 2;
      if (works(middle)) worst = middle;
      else best = middle;
    }
    return worst;
  }

  /** How much of its width a block has room for. */
  function room(block) {
    if (block.matches("table")) {
      const parent = block.parentElement;
      const { paddingLeft, paddingRight } = getComputedStyle(parent);
      const width = parent.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
      const zoom = (block.currentCSSZoom ?? 1) / (parent.currentCSSZoom ?? 1);
      return width > 0 ? (width + 1) / (block.offsetWidth * zoom) : 1;
    }
    if (block.matches("code")) {
      const margin = block.scrollWidth > block.clientWidth ? parseFloat(getComputedStyle(block).fontSize) / 2 : 0;
      return (block.clientWidth + 1) / (block.scrollWidth + margin);
    }
    // An equation's number floats, so it needs room on both sides of the centred formula.
    const width = (selector) => all(block, selector).reduce((sum, part) => sum + part.offsetWidth, 0);
    const needed = block.querySelector(".katex-newline") ? block.scrollWidth
      : width(".katex-html > .katex-base") + 2 * width(".katex-html > .katex-tag");
    return (block.clientWidth + 1) / needed;
  }

  function narrow(blocks) {
    for (const block of blocks) block.style.removeProperty("zoom");
    const rooms = blocks.map((block) => (block.clientWidth ? Math.min(1, room(block)) : 1));
    blocks.forEach((block, at) => rooms[at] < 1 && (block.style.zoom = rooms[at] * 0.99));
    return Math.min(1, ...rooms);
  }

  function measure(slide) {
    const height = Reveal.isReady() ? Reveal.getComputedSlideSize().height
      : parseFloat(getComputedStyle(slide).getPropertyValue("--cd-height"));
    const blocks = all(slide, "pre > code, .katex-display, table:not(table *)");
    const columns = all(slide, ".cd-column");
    let narrowest = 1;
    const apply = (zoom, squeeze) => {
      for (const [name, variable, value, used] of [
        ["cd-zoomed", "--cd-zoom", zoom, zoom < 1],
        ["cd-squeezed", "--cd-squeeze", squeeze, squeeze > 0],
      ]) {
        slide.classList.toggle(name, used);
        slide.style.setProperty(variable, used ? value : "");
      }
      narrowest = narrow(blocks);
    };
    const inFlow = () => slide.offsetHeight <= height + 1;
    const spills = (box) => box.scrollWidth > box.clientWidth + 4;
    const whole = () => inFlow() && slide.scrollHeight <= height + 4 && ![slide, ...columns].some(spills);

    let [zoom, squeeze] = [1, 0];
    const holds = (test, ...values) => (apply(...values), test());
    let overflows = false;
    slide.classList.remove("cd-crammed", "cd-scrolling");
    if (!holds(whole, 1, 0)) {
      // Browsers have a smallest font size, so many slides' worth of text is set in columns.
      if (!holds(inFlow, 1, 1) && !holds(inFlow, SMALLEST, 1)) slide.classList.add("cd-crammed");
      // What an author placed beyond the edge stays there at any size: then fit the rest.
      const fits = holds(whole, 1, 1) || holds(whole, SMALLEST, 1) ? whole : inFlow;
      overflows = fits !== whole;
      if (!holds(fits, 1, 1) && holds(fits, SMALLEST, 1)) zoom = search(1, SMALLEST, (z) => holds(fits, z, 1));
      const isKnownToFail = zoom === 1 && !overflows && !slide.matches(".cd-crammed");
      if (isKnownToFail || !holds(fits, zoom, 0)) squeeze = search(0, 1, (s) => holds(fits, zoom, s));
      if (!holds(inFlow, zoom, squeeze)) slide.classList.replace("cd-crammed", "cd-scrolling");
    }
    return { scale: zoom * narrowest, squeeze, overflows };
  }

  /** Fit a slide unless that is done. Gives `{scale, squeeze, overflows}`. */
  function fit(slide) {
    const known = results.get(slide);
    return known?.fontsLoaded === fontsLoaded ? known : refit(slide);
  }

  function refit(slide) {
    const hidden = [slide, slide.parentElement].filter((box) => getComputedStyle(box).display === "none");
    const displays = hidden.map((box) => box.style.display);
    hidden.forEach((box) => (box.style.display = "block"));
    chalkdeck.withLongestValues(slide, () => results.set(slide, { ...measure(slide), fontsLoaded }));
    hidden.forEach((box, at) => (box.style.display = displays[at]));
    // Centred slides are placed by their height.
    if (Reveal.isReady() && slide === Reveal.getCurrentSlide()) Reveal.layout();
    return results.get(slide);
  }

  /** Say that a slide's content has changed size. */
  function resized(slide) {
    if (!results.delete(slide) || !Reveal.isReady()) return;
    if (slide !== Reveal.getCurrentSlide() && !Reveal.isOverview()) return;
    chalkdeck.attach(slide); // it may have given up its formulas since it was last seen
    fit(slide);
  }

  on("start", () => {
    document.fonts.addEventListener("loadingdone", () => {
      fontsLoaded++;
      if (Reveal.isReady() && Reveal.getCurrentSlide()) fit(Reveal.getCurrentSlide());
    });
    for (const name of ["load", "loadedmetadata"]) {
      document.addEventListener(name, ({ target }) => {
        const slide = target.closest?.(".slides section");
        if (slide) resized(slide);
      }, true);
    }
  });

  Object.assign(chalkdeck, { fit, refit, resized });
})();
