// One slide, made over for the reading view: what waited for a press is shown, or gets a control.
(() => {
  "use strict";
  const { all, on, emit, cuesOf, tools } = chalkdeck;
  const { el, icon, button } = tools;
  const indexOf = (cue) => Number(cue.dataset.fragmentIndex);

  /** A background is often all that a slide has to show. */
  function showBackground(slide) {
    const { background = "", backgroundColor, backgroundGradient, backgroundImage, backgroundVideo, backgroundIframe } = slide.dataset;
    const isColour = CSS.supports("color", background);
    const picture = backgroundImage ?? (isColour || CSS.supports("background", background) ? "" : background);
    if (picture) slide.prepend(el("img", { src: picture, alt: "", class: "cd-background" }));
    if (backgroundVideo) slide.prepend(el("video", { src: backgroundVideo, controls: "", preload: "metadata", class: "cd-background" }));
    if (backgroundIframe) slide.append(el("p", {}, el("a", { href: backgroundIframe }, "Open the embedded page")));
    const colour = backgroundColor ?? (isColour ? background : "");
    if (!colour) return;
    Object.assign(slide.style, { backgroundColor: colour, backgroundImage: backgroundGradient ?? "" });
    const [red, green, blue, alpha = 1] = getComputedStyle(slide).backgroundColor.match(/[\d.]+/g).map(Number);
    if (alpha) slide.classList.add(0.3 * red + 0.59 * green + 0.11 * blue < 128 ? "has-dark-background" : "has-light-background");
  }

  function foldSolution(box) {
    const title = box.querySelector(":scope > .box-title");
    const summary = el("summary", { class: "box-title" }, ...(title?.childNodes ?? ["Solution"]));
    title?.remove();
    const details = el("details", {}, summary, ...box.childNodes);
    for (const { name, value } of box.attributes) details.setAttribute(name, value);
    box.replaceWith(details);
  }

  /** A button that turns a class on and off. */
  function toggle(element, name, [off, on], kind = "") {
    const control = el("button", { type: "button", class: `cd-reader-button ${kind}`, "aria-expanded": false }, off);
    control.addEventListener("click", () => {
      const isOn = element.classList.toggle(name);
      control.textContent = isOn ? on : off;
      control.setAttribute("aria-expanded", isOn);
    });
    return control;
  }

  function addScrubber(figure) {
    if (figure.longest < 2 || figure.element.querySelector(".cd-scrubber")) return;
    figure.element.append(el(
      "div",
      { class: "cd-control cd-scrubber" },
      el("button", { type: "button", class: "cd-play", "aria-label": "Play" }),
      el("input", { type: "range", min: 0, max: figure.longest - 1, "aria-label": "Step" }),
      el("span", { class: "cd-reading" }),
    ));
  }

  function addStepper(listing, slide) {
    const cues = cuesOf(listing);
    const count = listing.querySelector("[data-line-numbers]").dataset.lineNumbers.split("|").length;
    const reading = el("span", { "aria-live": "polite" });
    let at = 0;
    function move(by) {
      at = (at + by + count) % count;
      cues.forEach((cue, press) => cue.classList.toggle("visible", press < at));
      reading.textContent = `Highlight ${at + 1} / ${count}`;
      emit("change", slide);
    }
    listing.after(el(
      "div",
      { class: "cd-stepper" },
      button("Previous highlight", () => move(-1), icon("M15 5l-7 7 7 7")),
      reading,
      button("Next highlight", () => move(1), icon("M9 5l7 7-7 7")),
    ));
    move(0);
  }

  /** The figure whose steps lead the highlights of a `together` block. */
  const leaderOf = (part) => all(part.closest(".together") ?? el("div"), ".cd-figure")
    .map(chalkdeck.figureOf).find((figure) => figure?.longest > 1);

  on("draw", (figure) => {
    if (!tools.inView("read") || leaderOf(figure.element) !== figure) return;
    const done = figure.stepCues.findLast((cue) => Number(cue.dataset.step) <= figure.shownStep);
    for (const cue of all(figure.element.closest(".together"), ".cd-code > .cd-cue")) {
      cue.classList.toggle("visible", Boolean(done) && indexOf(cue) <= indexOf(done));
    }
  });

  tools.unfold = (slide) => {
    showBackground(slide);
    for (const lazy of all(slide, ":is(img, video, audio, source, iframe)[data-src]")) lazy.src = lazy.dataset.src;
    for (const media of all(slide, "video, audio")) {
      media.controls = true;
      if (media.querySelector("source[data-src]")) media.load();
    }
    for (const fragment of all(slide, ".fragment:not(.cd-cue)")) fragment.classList.remove("fragment");
    for (const cue of all(slide, ".cd-math > .cd-cue")) cue.classList.add("visible");
    for (const table of all(slide, "table:not(table *, [data-live] *)")) {
      const scroller = el("div", { class: "cd-scroller" });
      table.replaceWith(scroller);
      scroller.append(table);
    }
    for (const value of all(slide, "div[data-live]")) value.classList.add("cd-scroller");
    all(slide, ".box.solution").forEach(foldSolution);
    for (const answer of all(slide, ".quiz-answer")) {
      answer.before(toggle(answer, "visible", ["Show the answer", "Hide the answer"]));
    }
    for (const figure of chalkdeck.figuresOf(slide)) {
      addScrubber(figure);
      figure.element.append(toggle(figure.element, "cd-enlarged", ["Enlarge", "Fit to the page"], "cd-enlarge"));
      figure.set({ step: figure.longest - 1 });
    }
    for (const listing of all(slide, ".cd-code:has(> .cd-cue)")) if (!leaderOf(listing)) addStepper(listing, slide);
    emit("change", slide);
  };
})();
