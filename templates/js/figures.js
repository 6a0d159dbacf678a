// A live figure: which frame it shows, and the values on its slide that follow it.
(() => {
  "use strict";
  const { all, on, emit } = chalkdeck;
  const figures = new WeakMap();
  const liveData = new WeakMap();
  let placements = 0;

  class Figure {
    constructor(element) {
      const { pieces, runs, sliders } = JSON.parse(element.dataset.frames);
      Object.assign(this, { element, pieces, runs });
      this.slide = element.closest("section");
      this.svg = element.querySelector("svg");
      this.sizes = sliders.map(([size]) => size);
      this.start = sliders.map(([, start]) => start);
      this.longest = Math.max(...runs.map((run) => run.length));
      this.positions = [...this.start];
      this.step = 0;
      this.prefix = `cd${placements++}-`;
      const cues = chalkdeck.cuesOf(element);
      this.stepCues = cues.filter((cue) => cue.dataset.step);
      this.tours = this.sizes.map((_, slider) => cues.filter((cue) => cue.dataset.tour === `${slider}`));
      this.counted = new Map();
      this.followers = liveValues(this.slide).filter(
        (value) => liveData.get(value).figure === Number(element.dataset.figure));
    }

    runIndex(positions = this.positions) {
      return positions.reduce((index, position, slider) => index * this.sizes[slider] + position, 0);
    }

    get run() { return this.runs[this.runIndex()]; }

    /** A shorter run holds its last frame. */
    get shownStep() { return Math.min(this.step, this.run.length - 1); }

    /** The inside of the <svg> for any frame. Each copy on a page needs a prefix of its own. */
    markup(positions, step, prefix = this.prefix) {
      const run = this.runs[this.runIndex(positions)];
      const [spans] = run[Math.min(step, run.length - 1)];
      let markup = "";
      for (let at = 0; at < spans.length; at += 2) markup += this.pieces.slice(spans[at], spans[at + 1]).join("");
      return markup.replaceAll("\ue000", prefix);
    }

    draw() {
      const before = this.runs.slice(0, this.runIndex()).reduce((sum, run) => sum + run.length, 0);
      const frame = before + this.shownStep;
      if (frame !== this.frame) {
        this.frame = frame;
        this.svg.innerHTML = this.markup(this.positions, this.step);
        this.svg.setAttribute("aria-label", this.run[this.shownStep][1] || this.element.dataset.alt);
        this.showValues();
      }
      emit("draw", this);
    }

    showValues() {
      for (const value of this.followers) {
        const { variants, order } = liveData.get(value);
        value.innerHTML = variants[order[this.frame]];
      }
    }

    /** Where the clicker alone would have left the sliders and the step. */
    cued() {
      const last = (cues) => cues.findLast(chalkdeck.pressed)?.dataset;
      const cue = last(this.stepCues);
      return {
        positions: this.tours.map((cues, slider) => Number(last(cues)?.to ?? this.start[slider])),
        step: !cue ? 0 : "play" in cue ? this.longest - 1 : Number(cue.step),
      };
    }

    /** Follow the presses made since the last call. What was moved by hand stays until then. */
    followCues(isPress) {
      const moved = (cues) => {
        const [before, now] = [this.counted.get(cues) ?? 0, cues.filter(chalkdeck.pressed).length];
        this.counted.set(cues, now);
        return now - before;
      };
      const { positions, step } = this.cued();
      this.tours.forEach((cues, slider) => {
        if (!moved(cues)) return;
        this.positions[slider] = positions[slider];
        if (this.timer) Object.assign(this.pause(), { step });
      });
      const presses = moved(this.stepCues);
      if (presses) this.pause();
      if (presses > 0 && isPress && step > this.step + 1) this.play();
      else if (presses) this.step = step;
      this.draw();
    }

    isIdle(cue, forwards) {
      if (cue.dataset.step) return Number(cue.dataset.step) >= this.run.length;
      const slider = Number(cue.dataset.tour);
      const cues = this.tours[slider];
      const stop = forwards ? cue : cues[cues.indexOf(cue) - 1];
      return Number(stop?.dataset.to ?? this.start[slider]) === this.positions[slider];
    }

    /** Show a state that was chosen by hand, or that came from a URL or another window. */
    set({ positions = this.positions, step = this.step }) {
      const clamp = (value, size) => Math.max(0, Math.min(size - 1, value | 0));
      this.positions = this.sizes.map((size, slider) => clamp(positions[slider] ?? this.start[slider], size));
      this.step = clamp(step, this.longest);
      this.draw();
      emit("change", this.slide);
    }

    /** Go to a step, and let the clicker carry on from there. */
    seek(step) {
      const { positions, timer } = this;
      const done = this.stepCues.findLast((cue) => Number(cue.dataset.step) <= step);
      if (window.Reveal.isReady() && Reveal.getCurrentSlide() === this.slide
        && done !== this.stepCues.findLast(chalkdeck.pressed)) {
        const index = Number((done ?? this.stepCues[0]).dataset.fragmentIndex) - (done ? 0 : 1);
        Object.assign(this, { positions: [...positions], timer: undefined });
        chalkdeck.jump(() => Reveal.navigateFragment(index));
        this.timer = timer;
      }
      this.set({ positions, step });
    }

    play() {
      const advance = () => {
        this.seek(this.shownStep + 1);
        if (this.shownStep < this.run.length - 1) return;
        // Ending on the last step of all keeps the end in view when a slider moves.
        const playedByCue = "play" in (this.stepCues.findLast(chalkdeck.pressed)?.dataset ?? {});
        this.pause().set({ step: playedByCue ? this.longest - 1 : this.step });
      };
      this.pause();
      this.timer = setInterval(advance, Math.max(40, Math.min(350, 3500 / this.run.length)));
      advance();
    }

    pause() {
      this.timer = clearInterval(this.timer);
      return this;
    }
  }

  function liveValues(slide) {
    const values = all(slide, "[data-live]");
    for (const value of values) if (!liveData.has(value)) liveData.set(value, JSON.parse(value.dataset.live));
    return values;
  }

  const figureOf = (element) => figures.get(element);
  const figuresOf = (slide) => all(slide, ".cd-figure").map(figureOf).filter(Boolean);

  /** Run `measure` with each live value at its longest, so that no frame needs more room. */
  function withLongestValues(slide, measure) {
    const size = (html) => html.replace(/<[^>]*>/g, "").length + 100 * html.split("<tr").length;
    for (const value of liveValues(slide)) {
      value.innerHTML = liveData.get(value).variants.reduce((a, b) => (size(b) > size(a) ? b : a));
    }
    measure();
    figuresOf(slide).forEach((figure) => figure.showValues());
    emit("sync", slide);
  }

  on("attach", (slide) => {
    for (const element of all(slide, ".cd-figure[data-frames]")) figures.set(element, new Figure(element));
  });
  on("sync", (slide, isPress) => figuresOf(slide).forEach((figure) => figure.followCues(isPress)));
  on("start", () => Reveal.on("slidechanged", ({ previousSlide }) => {
    for (const figure of previousSlide ? figuresOf(previousSlide) : []) {
      if (figure.timer) figure.pause().set({ step: figure.cued().step });
    }
  }));

  Object.assign(chalkdeck, { figureOf, figuresOf, withLongestValues });
})();
