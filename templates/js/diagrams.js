// Mermaid diagrams. The library is on the page only if the deck has one.
(() => {
  "use strict";
  const { all, on, emit } = chalkdeck;
  let configured = {};
  let drawn = Promise.resolve();
  let count = 0;

  async function draw(diagram) {
    const painted = diagram.closest("section:is(.has-dark-background, .has-light-background)");
    const dark = painted?.matches(".has-dark-background") ?? document.documentElement.dataset.scheme === "dark";
    const fontFamily = getComputedStyle(diagram).fontFamily;
    mermaid.initialize({
      theme: dark ? "dark" : "neutral", fontFamily, suppressErrorRendering: true, ...configured, startOnLoad: false,
    });
    try {
      await document.fonts.load(`16px ${fontFamily}`);
      const result = await mermaid.render(`cd-diagram-${count++}`, diagram.dataset.source);
      const badTex = result.warnings.find(({ code }) => code === "MATH_ERROR");
      if (badTex) throw new Error(badTex.message);
      diagram.innerHTML = result.svg;
      // That is Mermaid's name for a `loop` or `alt` frame, and reveal.js would hide it.
      for (const frame of all(diagram, ".fragment")) frame.classList.remove("fragment");
      const svg = diagram.querySelector("svg");
      const words = new Set(all(svg, "text").map((label) => label.textContent.trim()).filter(Boolean));
      if (!svg.querySelector(":scope > title")) svg.setAttribute("aria-label", `Diagram: ${[...words].join(", ")}`);
      // Mermaid sizes its labels for a desk, and a hall needs them larger.
      svg.style.setProperty("--cd-desk-width", svg.style.maxWidth);
      if (svg.style.maxWidth) svg.style.maxWidth = `calc(1.8 * ${svg.style.maxWidth})`;
    } catch (error) {
      const mark = Object.assign(document.createElement("span"), { className: "cd-problem" });
      mark.textContent = `Mermaid: ${error.message}`;
      diagram.replaceChildren(mark);
      console.error(mark.textContent);
    }
    const slide = diagram.closest("section");
    if (slide) chalkdeck.resized(slide);
    emit("diagram");
  }

  function drawDiagrams(root) {
    for (const diagram of all(root, ".cd-diagram")) drawn = drawn.then(() => draw(diagram));
  }

  on("start", (options) => {
    configured = options.mermaid;
    window.mermaid?.initialize({ startOnLoad: false });
    if (window.mermaidMath) drawn = mermaid.registerPlugins([mermaidMath.math]);
  });
  on("attach", drawDiagrams);

  Object.assign(chalkdeck, { drawDiagrams, diagramsDrawn: () => drawn });
})();
