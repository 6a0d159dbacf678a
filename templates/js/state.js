// Slide, step and sliders as one value, which the URL holds and other windows can be given.
(() => {
  "use strict";
  const { on } = chalkdeck;
  const PARAMETER = "figures";

  /** `{h, v, f, figures: [{positions, step}]}` */
  function state() {
    const { h, v = 0, f = -1 } = Reveal.getIndices();
    const figures = chalkdeck.figuresOf(Reveal.getCurrentSlide());
    return { h, v, f, figures: figures.map(({ positions, step }) => ({ positions: [...positions], step })) };
  }

  function restore({ h, v, f, figures }) {
    // Going to the slide that is showing would start its video again.
    const now = state();
    chalkdeck.jump(() => (h === now.h && v === now.v ? Reveal.navigateFragment(f) : Reveal.slide(h, v, f)));
    chalkdeck.arrive();
    chalkdeck.figuresOf(Reveal.getCurrentSlide()).forEach((figure, at) => {
      if (figures[at]) figure.pause().set(figures[at]);
    });
  }

  const encode = (figures) => figures.map(({ positions, step }) => [step, ...positions].join("-")).join("_");
  const decode = (text) => text.split("_").map((figure) => {
    const [step, ...positions] = figure.split("-").map(Number);
    return { step, positions };
  });

  function writeUrl() {
    const url = new URL(location.href);
    const figures = chalkdeck.figuresOf(Reveal.getCurrentSlide());
    const byHand = encode(figures) !== encode(figures.map((figure) => figure.cued()));
    if (byHand) url.searchParams.set(PARAMETER, encode(figures));
    else if (url.searchParams.has(PARAMETER)) url.searchParams.delete(PARAMETER);
    url.hash = Reveal.getSlidePath().replace(/^\/$/, "");
    if (url.href === location.href) return;
    try {
      history.replaceState(null, "", url);
    } catch {
      // A sandboxed frame has no URL to write.
    }
  }

  // Browsers drop history calls that come too fast, so a long burst is thinned out.
  let recent = 0;
  let late;
  function queueUrl() {
    clearTimeout(late);
    if (recent > 30) return void (late = setTimeout(writeUrl, 150));
    recent++;
    setTimeout(() => recent--, 4000);
    queueMicrotask(writeUrl);
  }

  on("ready", () => {
    if (!Reveal.getCurrentSlide() || Reveal.isPrintView()) return;
    const saved = new URLSearchParams(location.search).get(PARAMETER);
    if (saved) restore({ ...state(), figures: decode(saved) });
    on("change", queueUrl);
  });

  Object.assign(chalkdeck, { state, restore });
})();
