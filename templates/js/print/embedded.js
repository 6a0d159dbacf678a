// A page that holds its own files has them as data: URLs, each of them once.
chalkdeck.on("start", () => {
  "use strict";
  const { all } = chalkdeck;
  const pairs = (text) => text.split(" ").map((pair) => pair.split("="));

  const files = new Map();
  for (const holder of all(document, "[data-holds]")) {
    for (const [name, number] of pairs(holder.dataset.holds)) files.set(number, holder.getAttribute(name));
  }
  for (const borrower of all(document, "[data-borrows]")) {
    for (const [name, number] of pairs(borrower.dataset.borrows)) borrower.setAttribute(name, files.get(number));
    if (borrower.matches("source")) borrower.parentElement.load?.();
  }

  const toBlob = (urls) => urls.replace(/data:([\w/.+-]+);base64,([\w+/=]*)/g, (_, type, data) => {
    const bytes = Uint8Array.fromBase64?.(data) ?? Uint8Array.from(atob(data), (char) => char.charCodeAt(0));
    return URL.createObjectURL(new Blob([bytes], { type }));
  });
  // reveal.js splits a video's URL at its comma, and a frame refuses a long data: URL.
  for (const [selector, name] of [
    ["section", "data-background-video"],
    ["section", "data-background-iframe"],
    [":is(iframe, embed)", "src"],
    ["iframe", "data-src"],
    ["object", "data"],
  ]) {
    for (const element of all(document, `.slides ${selector}[${name}*="data:"]`)) {
      element.setAttribute(name, toBlob(element.getAttribute(name)));
    }
  }
});
