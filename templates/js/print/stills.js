// A slide as it is after some presses, copied so that it needs no script.
(() => {
  "use strict";
  const { all, emit, print, tools: { el } } = chalkdeck;
  const indexOf = (fragment) => Number(fragment.dataset.fragmentIndex ?? 0);
  const LEAVING = ".fade-out, .semi-fade-out, .current-visible, .fade-in-then-out, .fade-in-then-semi-out";
  let copies = 0;
  print.nextPrefix = () => `cdp${copies++}-`;

  function pressUpTo(slide, index) {
    for (const fragment of all(slide, ".fragment")) {
      fragment.classList.toggle("visible", indexOf(fragment) <= index);
      fragment.classList.toggle("current-fragment", indexOf(fragment) === index);
    }
    emit("sync", slide);
    for (const figure of chalkdeck.figuresOf(slide)) Object.assign(figure, figure.cued()).draw();
  }

  /** The sliders of a figure at `positions`, in words. */
  print.caption = (figure, positions) => el("figcaption", {}, ...all(figure.element, "[data-slider]").map((control, at) => {
    const contents = (part) => [...part.cloneNode(true).childNodes];
    const choice = all(control, "button, .cd-reading > span")[positions[at]];
    const label = contents(control.querySelector(".cd-label"));
    const sign = !label.length ? "" : choice.matches("button") ? ": " : " = ";
    return el("span", {}, ...label, sign, el("b", {}, ...contents(choice)));
  }));

  function freezeFigure(figure, element, isWhole) {
    const svg = element.querySelector("svg");
    element.replaceChildren(svg);
    element.removeAttribute("data-frames");
    if (isWhole && print.showTour(figure, element)) return;
    svg.innerHTML = figure.markup(figure.positions, figure.step, print.nextPrefix());
    if (figure.sizes.length) element.append(print.caption(figure, figure.positions));
  }

  /** On the one page of a slide, what came and went is shown too, unless another took its place. */
  function showAll(still) {
    for (const fragment of all(still, ".fragment")) {
      if (fragment.matches(".r-stack > *")) fragment.classList.toggle("current-fragment", !fragment.nextElementSibling);
      else if (fragment.matches(LEAVING)) fragment.classList.remove("fragment");
      else fragment.classList.remove("current-fragment");
    }
    for (const line of all(still, "[data-line-numbers*='|'] .highlight-line")) line.classList.remove("highlight-line");
  }

  /** A formula's MathML would be in the PDF as a second, unseen text. Its TeX describes it instead. */
  function describeFormula(formula) {
    const mathml = formula.querySelector(".katex-mathml");
    const tex = mathml?.querySelector("annotation");
    if (!tex) return;
    tex.remove();
    mathml.remove();
    formula.dataset.symbols = mathml.textContent.replace(/[\u2061-\u2064\u200b]/g, "");
    formula.dataset.tex = tex.textContent.trim();
    // A PDF gets a tag only for what is drawn, so a speck too faint to see carries the description.
    formula.insertAdjacentHTML("afterbegin", '<svg class="cd-speck" role="img"><path d="M0 0h1v1z"/></svg>');
    formula.firstChild.setAttribute("aria-label", formula.dataset.tex);
  }

  function copy(slide, isWhole) {
    const still = slide.cloneNode(true);
    const twins = (selector) => all(slide, selector).map((part, at) => [part, all(still, selector)[at]]);
    for (const [canvas, twin] of twins("canvas")) if (canvas.width && canvas.height) twin.getContext("2d").drawImage(canvas, 0, 0);
    for (const [element, twin] of twins(".cd-figure[data-frames]")) freezeFigure(chalkdeck.figureOf(element), twin, isWhole);
    if (isWhole) showAll(still);
    for (const cue of all(still, ".cd-cue")) cue.remove();
    for (const code of all(still, ".cd-code > [data-line-numbers]")) code.dataset.lineNumbers = litLines(code);
    for (const value of all(still, "[data-live]")) value.removeAttribute("data-live");
    for (const details of all(still, "details")) details.open = true;
    all(still, ".katex").forEach(describeFormula);
    for (const img of all(still, "img")) {
      img.loading = "eager";
      if (img.dataset.src) img.src = img.dataset.src;
    }
    still.classList.remove("past", "future");
    still.classList.add("present");
    for (const name of ["hidden", "aria-hidden", "inert"]) still.removeAttribute(name);
    still.style.top = "";
    still.style.display = Reveal.getConfig().display;
    return still;
  }

  /** Fitting a slide highlights its listings again, so a copy must name the lines that it shows. */
  const litLines = (code) => all(code, ".cd-line").flatMap((line, at) => (line.matches(".highlight-line") ? [at + 1] : [])).join();

  /** One copy of the whole slide, or with `steps` one for each press that changes something. */
  print.stills = (slide, steps) => {
    chalkdeck.attach(slide);
    const fragments = all(slide, ".fragment");
    const classes = fragments.map((fragment) => fragment.className);
    const figures = chalkdeck.figuresOf(slide).map((figure) => [figure.pause(), { positions: [...figure.positions], step: figure.step }]);
    const presses = [...new Set(fragments.map(indexOf))].sort((a, b) => a - b);
    const stepped = steps && presses.length && Reveal.getConfig().fragments;
    pressUpTo(slide, stepped ? -1 : presses.at(-1));
    const stills = [copy(slide, !stepped)];
    for (const index of stepped ? presses : []) {
      const idle = fragments.every((fragment) => indexOf(fragment) !== index || chalkdeck.isIdle(fragment, true));
      pressUpTo(slide, index);
      if (!idle) stills.push(copy(slide, false));
    }
    fragments.forEach((fragment, at) => (fragment.className = classes[at]));
    emit("sync", slide);
    for (const [figure, state] of figures) Object.assign(figure, state).draw();
    return stills;
  };
})();
