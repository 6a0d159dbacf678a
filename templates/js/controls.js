// The sliders, buttons and scrubber under a figure.
(() => {
  "use strict";
  const { all, on } = chalkdeck;
  const figureAround = (control) => chalkdeck.figureOf(control.closest(".cd-figure"));

  function setRange(input, value, spoken) {
    input.value = value;
    input.setAttribute("aria-valuetext", spoken);
    input.style.setProperty("--filled", `${(100 * value) / (Number(input.max) || 1)}%`);
  }

  on("draw", (figure) => {
    for (const control of all(figure.element, ".cd-control[data-slider]")) {
      const position = figure.positions[control.dataset.slider];
      const readings = all(control, ".cd-reading > span");
      readings.forEach((reading, at) => reading.classList.toggle("cd-chosen", at === position));
      all(control, "button").forEach((button, at) => button.setAttribute("aria-pressed", at === position));
      if (readings.length) setRange(control.querySelector("input"), position, readings[position].dataset.spoken);
    }
    const scrubber = figure.element.querySelector(".cd-scrubber");
    if (!scrubber) return;
    const [input, step, count] = [scrubber.querySelector("input"), figure.shownStep, figure.run.length];
    input.max = count - 1;
    setRange(input, step, `Step ${step + 1} of ${count}`);
    scrubber.querySelector(".cd-reading").textContent = `${step + 1} / ${count}`;
    scrubber.querySelector(".cd-play").setAttribute("aria-label", figure.timer ? "Pause" : "Play");
  });

  function choose(control, position) {
    const figure = figureAround(control);
    figure.set({ positions: figure.positions.with(Number(control.dataset.slider), position) });
  }

  function togglePlay(figure) {
    if (figure.timer) return figure.pause().draw();
    if (figure.shownStep === figure.run.length - 1) figure.seek(0);
    figure.play();
  }

  document.addEventListener("input", ({ target }) => {
    const control = target.closest(".cd-control");
    if (control?.dataset.slider) choose(control, Number(target.value));
    else if (control) figureAround(control).pause().seek(Number(target.value));
  });

  document.addEventListener("click", (event) => {
    const button = event.target.closest?.(".cd-control button");
    if (!button) return;
    const control = button.parentElement;
    if (control.dataset.slider) choose(control, all(control, "button").indexOf(button));
    else togglePlay(figureAround(control));
    if (event.detail) button.blur(); // after a pointer's click, Space belongs to the deck again
  });

  const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const control = target.closest?.(".cd-control");
    if (!control || !Reveal.isReady()) return;
    const isButton = target.matches("button");
    if (key === "PageDown" || key === "PageUp") {
      // A clicker sends these, and a range input would take them for itself.
      event.preventDefault();
      event.stopPropagation();
      (key === "PageDown" ? Reveal.next : Reveal.prev)();
    } else if (isButton && (key === " " || key === "Enter")) {
      event.stopPropagation();
    } else if (isButton && key in ARROWS && control.dataset.slider) {
      event.stopPropagation();
      const buttons = all(control, "button");
      const next = buttons[buttons.indexOf(target) + ARROWS[key]];
      next?.focus();
      next?.click();
    } else if (!(key in ARROWS) && !["Home", "End", "Tab", "Shift"].includes(key)) {
      target.blur(); // reveal.js ignores keys while an input has the focus
    }
  }, true);

  on("start", () => Reveal.on("slidechanged", () => {
    if (document.activeElement?.closest(".cd-control")) document.activeElement.blur();
  }));
})();
