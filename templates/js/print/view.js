// When the pages are made: in `?view=handout` (with `&steps` or `&notes`), and for printing a deck.
// In that view, `await chalkdeck.handout` gives a description of each `.cd-sheet` once all are ready.
(() => {
  "use strict";
  const { on, print, tools } = chalkdeck;
  const PATIENCE = 4000; // for a remote picture, before the print dialog opens without it
  const query = new URLSearchParams(location.search);

  // reveal.js would start its own print view, which drops a slide's padding and knows no figures.
  if (query.has("print-pdf") || query.get("view") === "print") {
    query.delete("print-pdf");
    query.set("view", "handout");
    history.replaceState(null, "", `?${query}${location.hash}`);
  }

  async function handout({ pdfSeparateFragments, showNotes }) {
    const choose = (name, configured) => (query.has(name) ? query.get(name) !== "false" : Boolean(configured));
    // A deck's own scripts may also wait for reveal.js, and change slides then.
    await new Promise((done) => setTimeout(done));
    const pages = print.make({
      steps: choose("steps", pdfSeparateFragments), notes: choose("notes", showNotes), alone: choose("alone"),
    });
    await print.arrived(pages);
    Reveal.getRevealElement().remove();
    print.arrange(pages);
    return pages.map(print.describe);
  }

  function listenForPrinting() {
    let pages;
    addEventListener("beforeprint", () => {
      pages ??= print.make();
      print.arrange(pages);
    });
    addEventListener("afterprint", () => {
      pages = print.remove();
      Reveal.layout();
    });
    // "beforeprint" cannot wait for fonts, pictures and diagrams, but the key can.
    addEventListener("keydown", async (event) => {
      if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return;
      event.preventDefault();
      if (pages) return;
      pages = print.make();
      await Promise.race([print.arrived(pages), new Promise((done) => setTimeout(done, PATIENCE))]);
      window.print();
    });
  }

  on("start", (configured) => {
    if (tools.inView("handout")) chalkdeck.handout = new Promise((done) => on("ready", done)).then(() => handout(configured));
    else if (tools.inView("slides")) on("ready", listenForPrinting);
  });
})();
