// What slides say, read without attaching them: titles, text with TeX, and names that last.
(() => {
  "use strict";
  const { all, tools } = chalkdeck;
  const ANNOTATION = /<annotation[^>]*>.*?<\/annotation>/gs;
  const SILENT = "script, style, .cd-control, .cd-stepper, .cd-reader-button, .cd-figure > svg";
  const INLINE = new Set(["SPAN", "A", "EM", "STRONG", "B", "I", "CODE", "MARK", "SUB", "SUP", "S", "DEL", "U"]);
  const decoder = document.createElement("template");

  function pieces(node, skip) {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeType === Node.TEXT_NODE ? node.data : "";
    if (node.matches(skip)) return "";
    if (node.dataset?.inert) {
      decoder.innerHTML = node.dataset.inert.match(ANNOTATION)?.join("") ?? node.dataset.inert;
      return decoder.content.textContent;
    }
    if (node.matches(".katex")) return node.querySelector("annotation")?.textContent ?? "";
    if (node.matches(".cd-diagram")) return ` ${node.dataset.source} `;
    const inside = [...node.childNodes].map((child) => pieces(child, skip)).join("");
    return INLINE.has(node.tagName) ? inside : ` ${node.dataset?.alt ?? node.alt ?? ""} ${inside} `;
  }

  /** An element's text, with formulas as TeX, less the parts that match `without`. */
  const textOf = (element, without = "aside.notes") =>
    pieces(element, `${SILENT}, ${without}`).replace(/\s+/g, " ").trim();

  const headingOf = (slide) => slide.querySelector(":is(h1, h2, h3, h4, h5, h6):not(aside *, .solution *)");

  /** A copy of the slide's heading with its math, or else its first words. */
  function titleOf(slide) {
    const heading = headingOf(slide)?.cloneNode(true);
    if (!heading?.hasChildNodes()) return [textOf(slide, "aside.notes, .solution").slice(0, 60) || "Untitled"];
    for (const holder of all(heading, "[data-inert]")) holder.outerHTML = holder.dataset.inert;
    for (const link of all(heading, "a")) link.replaceWith(...link.childNodes);
    for (const part of all(heading, "img, br")) part.replaceWith(part.alt || " ");
    for (const part of all(heading, "[id]")) part.removeAttribute("id");
    return [...heading.childNodes];
  }

  function remembered(compute) {
    const known = new WeakMap();
    return (slide) => known.get(slide) ?? known.set(slide, compute(slide)).get(slide);
  }

  const fixedText = (element) => textOf(element, "aside.notes, [data-live]");
  const fixedTitle = remembered((slide) => (headingOf(slide) ? fixedText(headingOf(slide)) : ""));
  const fingerprint = remembered((slide) => {
    const pictures = all(slide, "img, .cd-figure").map(({ dataset, attributes }) =>
      dataset.name ?? dataset.src ?? attributes.src?.value);
    const text = [fixedText(slide), slide.dataset.backgroundImage, ...pictures].join();
    let hash = 0;
    for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) >>> 0;
    return hash.toString(36);
  });

  /**
   * A name for a slide that holds when others come and go: its id, or else its title and content.
   * If no other slide has its title, any name that starts with `stem` was its own before an edit.
   */
  function identify(slide) {
    if (slide.id) return { name: `#${slide.id}` };
    const title = fixedTitle(slide);
    const namesakes = chalkdeck.slides().filter((other) => !other.id && fixedTitle(other) === title);
    const twins = namesakes.filter((other) => fingerprint(other) === fingerprint(slide));
    const name = `${title}\n${fingerprint(slide)}-${twins.indexOf(slide)}`;
    return { name, stem: title && namesakes.length === 1 ? `${title}\n` : undefined };
  }

  Object.assign(tools, { textOf, headingOf, titleOf, identify, remembered });
})();
