// The speaker's window: the deck itself, with notes, clocks and a preview around it.
// The preview is one more copy of the deck, in a frame, which is always one press ahead.
(() => {
  "use strict";
  const { all, on, tools } = chalkdeck;
  const { el, icon, button, stored, inView, link } = tools;
  const PAUSE = "M9 6v12M15 6v12";
  const PLAY = "M8 5l11 7-11 7z";

  /** A value that outlasts a reload of this window. */
  function lasting(name, initial, area) {
    const key = `chalkdeck:${name}`;
    let value = stored((storage) => JSON.parse(storage.getItem(key)), area) ?? initial;
    const set = (next) => {
      value = next;
      stored((storage) => storage.setItem(key, JSON.stringify(next)), area);
    };
    set(value);
    return { get: () => value, set };
  }

  function clocks() {
    const timer = lasting(`timer:${tools.deck}`, { before: 0, since: Date.now() }, "sessionStorage");
    const elapsed = ({ before, since } = timer.get()) => before + (since ? Date.now() - since : 0);
    const reading = el("span", { class: "cd-timer", role: "timer", "aria-label": "Time spent" });
    const clock = el("span", { class: "cd-clock" });
    const toggle = button("Pause the timer", () => set(elapsed(), !timer.get().since));

    function set(before, runs) {
      timer.set({ before, since: runs ? Date.now() : null });
      toggle.title = toggle.ariaLabel = runs ? "Pause the timer" : "Start the timer";
      toggle.replaceChildren(icon(runs ? PAUSE : PLAY));
      tick();
    }

    function tick() {
      reading.textContent = new Date(elapsed()).toISOString().slice(11, 19).replace(/^00:|^0/, "");
      clock.textContent = new Date().toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
    }

    set(elapsed(), Boolean(timer.get().since));
    setInterval(tick, 500);
    const reset = button("Reset the timer", () => set(0, Boolean(timer.get().since)), icon("M5 5v5h5M5.5 10a7 7 0 1 1 0 5"));
    return { timer: [reading, toggle, reset], clock };
  }

  function connection() {
    const status = el("span", { class: "cd-unlinked", role: "status" });
    const wait = () => setTimeout(() => (status.textContent = "Not connected: press S in the deck's window"), 4000);
    let timeout = wait();
    on("heard", () => {
      status.textContent = "";
      clearTimeout(timeout);
      timeout = wait();
    });
    return status;
  }

  function notesPane() {
    const body = el("div", { class: "cd-notes", tabindex: 0, role: "region", "aria-label": "Notes" });
    const size = lasting("notes-size", 22);
    const resize = (by) => {
      size.set(Math.max(12, Math.min(60, size.get() + by)));
      body.style.fontSize = `${size.get()}px`;
    };
    resize(0);
    let shownFor;
    function show(slide) {
      const notes = all(slide, "aside.notes").map((aside) => el("div", {}, ...aside.cloneNode(true).childNodes));
      body.replaceChildren(...(slide.dataset.notes ? [el("p", {}, slide.dataset.notes)] : []), ...notes);
      for (const anchor of all(body, "a:not([href^='#'])")) anchor.target = "_blank";
      if (slide !== shownFor) body.scrollTop = 0;
      shownFor = slide;
    }
    const sizes = [
      button("Smaller notes", () => resize(-2), icon("M3 18l4-10 4 10M4.5 15h5M15 12h6")),
      button("Larger notes", () => resize(2), icon("M2 19L7.5 5 13 19M4 14.5h7M16 12h6M19 9v6")),
    ];
    return { show, element: el("div", { class: "cd-ui cd-notes-pane" }, el("header", {}, el("h2", {}, "Notes"), ...sizes), body) };
  }

  function previewPane() {
    const frame = el("iframe", { src: tools.urlOf("preview&receiver"), title: "What comes next", inert: "" });
    const caption = el("h2", {}, "Next");
    const upcoming = el("p", { class: "cd-upcoming" });
    let timeout;
    function show() {
      clearTimeout(timeout);
      timeout = setTimeout(() => link.post(frame.contentWindow, "preview", link.snapshot()), 40);
    }
    addEventListener("message", (event) => {
      if (event.source !== frame.contentWindow || !link.isOurs(event)) return;
      const { chalkdeck: type, data: kind } = event.data;
      if (type === "hello") return show();
      caption.textContent = { press: "Next press", slide: "Next slide", end: "End of the deck" }[kind];
      frame.classList.toggle("cd-ended", kind === "end");
      const slides = chalkdeck.slides();
      const next = kind === "press" && slides[slides.indexOf(Reveal.getCurrentSlide()) + 1];
      upcoming.replaceChildren(...(next ? ["Then: ", ...tools.titleOf(next)] : []));
    });
    return { show, element: el("div", { class: "cd-ui cd-next-pane" }, el("header", {}, caption, upcoming), frame) };
  }

  function buildSpeakerView() {
    const [notes, preview, { timer, clock }] = [notesPane(), previewPane(), clocks()];
    const place = el("span", { class: "cd-position" });
    const bar = el(
      "div",
      { class: "cd-ui cd-speaker-bar" },
      ...timer,
      connection(),
      button("Back", () => Reveal.prev(), icon("M15 5l-7 7 7 7")),
      place,
      button("Forward", () => Reveal.next(), icon("M9 5l7 7-7 7")),
      clock,
    );
    // Ids in the notes' copy must come before their hidden twins, or figures there lose their clipping.
    document.body.prepend(bar, notes.element, preview.element);
    const { width, height } = Reveal.getComputedSlideSize();
    document.body.style.setProperty("--cd-shape", width / height);
    Reveal.layout();

    function show() {
      notes.show(Reveal.getCurrentSlide());
      preview.show();
      place.textContent = `${Reveal.getSlidePastCount() + 1} / ${Reveal.getTotalSlides()}`;
    }
    on("change", show);
    on("diagram", () => notes.show(Reveal.getCurrentSlide()));
    on("scheme", preview.show);
    show();
  }

  function runPreview() {
    addEventListener("message", (event) => {
      if (event.source !== parent || !link.isOurs(event)) return;
      link.apply({ ...event.data.data, paused: false });
      const slide = Reveal.getCurrentSlide();
      const hadPress = Reveal.availableFragments().next;
      Reveal.next();
      for (const figure of chalkdeck.figuresOf(slide)) if (figure.timer) figure.pause().set({ step: figure.cued().step });
      link.post(parent, "showing", Reveal.getCurrentSlide() !== slide ? "slide" : hadPress ? "press" : "end");
    });
    link.post(parent, "hello");
  }

  on("start", (options) => {
    if (!inView("speaker", "preview")) return;
    // Sound and self-advancing slides belong to the audience's window alone.
    document.addEventListener("play", ({ target }) => (target.muted = true), true);
    Object.assign(options, { autoSlide: false, autoPlayMedia: false, transition: "none", backgroundTransition: "none" });
    Object.assign(options, { controls: false, progress: false, slideNumber: false, showNotes: false, minScale: 0.05 });
    if (inView("preview")) Object.assign(options, { autoAnimate: false, history: false });
    else document.title = `Speaker view: ${document.title}`;
  });
  on("ready", () => {
    if (inView("speaker") && Reveal.getCurrentSlide()) buildSpeakerView();
    if (inView("preview")) runPreview();
  });
})();
