// What a page says, for a PDF's outline and for PowerPoint's titles, alt text, notes and links.
(() => {
  "use strict";
  const { all, print } = chalkdeck;
  const BLOCKS = "p, div, li, tr, dt, dd, pre, h1, h2, h3, h4, h5, h6, br, figure, figcaption, blockquote, .cd-line, .cd-display, text, title, desc";
  const UNSAID = "script, style, .cd-waiting, .fragment:not(.visible, .fade-out, .semi-fade-out, [class*=highlight])";

  function said(node, formula) {
    if (node.nodeType === Node.TEXT_NODE) return node.parentElement.closest("pre") ? node.data : node.data.replace(/\s+/g, " ");
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches(UNSAID)) return "";
    if (node.matches(".katex[data-tex]")) return formula(node);
    if (node.matches("img, svg[aria-label]")) return `\0${node.getAttribute("alt") ?? node.getAttribute("aria-label") ?? ""}\0`;
    const inside = [...node.childNodes].map((child) => said(child, formula)).join("");
    if (node.matches("li")) return `\0${node.matches("ol > *") ? `${[...node.parentElement.children].indexOf(node) + node.parentElement.start}.` : "•"} ${inside.replace(/^[\s\0]+/, "")}\0`;
    if (node.matches("td, th, figcaption > span, .box-kind")) return `${inside} `;
    return node.matches(BLOCKS) ? `\0${inside}\0` : inside;
  }

  const lines = (node, formula) => said(node, formula).split("\0").map((line) => line.replace(/^ (?! )/, "").trimEnd()).filter(Boolean);
  const text = (node) => lines(node, (formula) => `$${formula.dataset.tex}$`).join("\n");

  /** Each link's box, in fractions of the page. */
  function links({ sheet, still }) {
    const page = sheet.firstChild.getBoundingClientRect();
    return all(still, "a[href]").filter((link) => link.checkVisibility({ visibilityProperty: true })).flatMap((link) => {
      const parts = link.querySelector("img") && !link.matches(".cd-placard") ? link.querySelector("img") : link;
      return [...parts.getClientRects()].map(({ left, top, width, height }) => ({
        url: link.getAttribute("href"),
        box: [(left - page.left) / page.width, (top - page.top) / page.height, width / page.width, height / page.height],
      }));
    });
  }

  print.describe = (page) => {
    const heading = page.still.querySelector("h1, h2, h3, h4, h5, h6");
    return {
      slide: page.slide,
      title: heading ? lines(heading, (formula) => formula.dataset.symbols).join(" ") : "",
      isSection: Boolean(heading?.matches("h1")) && !page.still.matches(".title-slide"),
      text: text(page.still),
      notes: page.notes ? text(page.notes) : "",
      links: links(page),
      problems: all(page.sheet, ".cd-diagram > .cd-problem").map((mark) => mark.textContent),
    };
  };
})();
