// Links on paper: to the page of a slide, and in place of what only a browser can show.
(() => {
  "use strict";
  const { all, print, tools: { el } } = chalkdeck;
  const KINDS = { video: "Video", audio: "Audio" };
  const PICTURE = /^data:image|\.(svg|png|jpe?g|gif|webp)([?#]|$)/i;
  const isLocal = (url) => !/^([a-z][a-z0-9+.-]+:|\/\/|#)/i.test(url);
  const isHeld = (url) => /^(data|blob|about|javascript):/i.test(url);

  function placard(kind, url, title) {
    const name = isLocal(url) ? url.split(/[?#]/)[0].split("/").at(-1) : isHeld(url) ? "" : url;
    const shown = isLocal(url) ? new URLSearchParams(`name=${name.replace(/[+&]/g, encodeURIComponent)}`).get("name") : name;
    const link = el("a", { class: "cd-placard" }, el("b", {}, title || kind), " ", el("span", {}, shown));
    if (url) link.setAttribute("href", url.replace(/[?&]enablejsapi=1/, "")); // reveal.js adds that
    return link;
  }

  function replaceEmbedded(still) {
    for (const media of all(still, "iframe, video, audio, object, embed")) {
      const urls = [media, ...all(media, "source")].map((part) => part.getAttribute("src") ?? part.dataset.src ?? part.getAttribute("data"));
      const url = urls.find(Boolean) ?? "";
      if (media.matches("object, embed") && PICTURE.test(url)) {
        const img = el("img", { src: url, alt: media.title });
        for (const name of ["width", "height", "class", "style"]) if (media.hasAttribute(name)) img.setAttribute(name, media.getAttribute(name));
        media.replaceWith(img);
        continue;
      }
      const link = placard(KINDS[media.localName] ?? "Embedded page", url, media.title);
      if (media.poster) link.prepend(el("img", { src: media.poster, alt: "" }));
      if (media.matches(".fragment:not(.visible)")) link.classList.add("fragment");
      media.replaceWith(link);
    }
    const { backgroundVideo, backgroundIframe } = still.dataset;
    if (backgroundVideo) still.append(placard("Video", backgroundVideo.split(",")[0]));
    if (backgroundIframe) still.append(placard("Embedded page", backgroundIframe));
  }

  /** Gives what mends the links of a copy. A hand-out that goes `alone` has no files beside it. */
  print.linker = (slides, alone) => {
    const hashes = slides.flatMap((slide) => all(slide, "a[href^='#']")).map((link) => link.getAttribute("href"));
    const targets = new Map(hashes.map((hash) => [hash, slides.indexOf(chalkdeck.tools.targetOf(hash)?.closest("section"))]));
    return (still) => {
      replaceEmbedded(still);
      for (const link of all(still, "a[href]")) {
        const url = link.getAttribute("href");
        if (targets.get(url) >= 0) link.setAttribute("href", `#cd-slide-${targets.get(url)}`);
        else if (url.startsWith("//")) link.setAttribute("href", `https:${url}`);
        else if (url.startsWith("#") || isHeld(url) || (alone && isLocal(url))) link.removeAttribute("href");
      }
    };
  };
})();
