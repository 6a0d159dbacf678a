// Mermaid diagrams. The library is on the page only if the deck has one.
(() => {
  "use strict";
  const { all, on } = chalkdeck;
  let configured = {};
  let drawn = Promise.resolve();
  let count = 0;

  async function draw(diagram) {
    const dark = document.documentElement.dataset.scheme === "dark";
    const fontFamily = getComputedStyle(diagram).fontFamily;
    mermaid.initialize({
      theme: dark ? "dark" : "neutral", fontFamily, suppressErrorRendering: true, ...configured, startOnLoad: false,
    });
    try {
      await document.fonts.load(`16px ${fontFamily}`);
      diagram.innerHTML = (await mermaid.render(`cd-diagram-${count++}`, diagram.dataset.source)).svg;
      // Mermaid sizes its labels for a desk, and a hall needs them larger.
      const svg = diagram.querySelector("svg");
      if (svg.style.maxWidth) svg.style.maxWidth = `calc(1.8 * ${svg.style.maxWidth})`;
    } catch (error) {
      const mark = Object.assign(document.createElement("span"), { className: "cd-problem" });
      mark.textContent = `Mermaid: ${error.message}`;
      diagram.replaceChildren(mark);
      console.error(mark.textContent);
    }
    const slide = diagram.closest("section");
    if (slide) chalkdeck.resized(slide);
  }

  function drawDiagrams(root) {
    for (const diagram of all(root, ".cd-diagram")) drawn = drawn.then(() => draw(diagram));
  }

  on("start", (options) => {
    configured = options.mermaid;
    window.mermaid?.initialize({ startOnLoad: false });
  });
  on("attach", drawDiagrams);

  Object.assign(chalkdeck, { drawDiagrams, diagramsDrawn: () => drawn });
})();
