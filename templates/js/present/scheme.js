// The switch between light and dark. Figures follow by themselves, as their colours are variables.
(() => {
  "use strict";
  const { all, on, emit, tools } = chalkdeck;
  const { root, stored, inView } = tools;
  const COVERED = "section:is([data-background-image], [data-background-video], [data-background-gradient])"
    + ":not([data-background-color], [data-background-size=contain])";
  let native, themeColours, key;

  /** Text over a picture keeps the colours that its author chose for it. */
  function keepCoveredSlides() {
    if (inView("read")) return;
    for (const slide of all(document, COVERED)) slide.classList.toggle(`has-${native}-background`, "flipped" in root.dataset);
  }

  function show(scheme) {
    root.dataset.scheme = scheme;
    // Another theme has no twin, so our palette stands in for its colours.
    const flipped = root.toggleAttribute("data-flipped", scheme !== native);
    for (const [name, value] of themeColours) root.style.setProperty(name, flipped ? "" : value);
    keepCoveredSlides();
    emit("scheme");
    new Set(all(document, ".cd-diagram:not(:empty)").map((diagram) => diagram.parentElement)).forEach(chalkdeck.drawDiagrams);
  }

  function choose(scheme) {
    if (scheme === root.dataset.scheme) return;
    show(scheme);
    stored((storage) => (scheme === native ? storage.removeItem(key) : storage.setItem(key, scheme)));
  }

  const opposite = (scheme) => (scheme === "dark" ? "light" : "dark");

  tools.command("scheme", {
    label: "Light or dark",
    keys: ["T"],
    icon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
    views: [...tools.PRESENTING, "read"],
    run() {
      choose(opposite(root.dataset.scheme));
      emit("share");
    },
  });
  tools.shared.scheme = { get: () => root.dataset.scheme, set: choose };

  on("start", () => {
    native = root.dataset.scheme;
    themeColours = ["--cd-ink", "--cd-paper"].map((name) => [name, root.style.getPropertyValue(name)]);
    // The decks of one folder are shown in one hall, so they share the choice.
    key = `chalkdeck:scheme:${native}:${tools.deck.replace(/[^/]*$/, "")}`;
    if (!inView("handout") && stored((storage) => storage.getItem(key))) show(opposite(native));
  });
  on("ready", () => "flipped" in root.dataset && keepCoveredSlides());
})();
