// The menu: sections and slides, search, and a button for each tool.
(() => {
  "use strict";
  const { all, on, tools } = chalkdeck;
  const { el, icon, button, command, commands, inView } = tools;
  const EVERYWHERE = [...tools.PRESENTING, "read"];
  const OFFERED = [
    "speaker", "overview", "fullscreen", "blank", "zoom", "scheme", "pen", "highlighter", "laser", "board", "read", "keys",
  ];
  let dialog, field, list, count;

  const currentSlide = () => (inView("read") ? tools.slideInView() : Reveal.getCurrentSlide());

  function close() {
    dialog.close();
    // Until the next frame, keys would still go to the hidden field.
    if (dialog.contains(document.activeElement)) document.activeElement.blur();
  }

  function go(slide, fragment) {
    close();
    if (inView("read")) return tools.scrollTo(slide);
    const { h, v = 0 } = Reveal.getIndices(slide);
    Reveal.toggleOverview(false);
    chalkdeck.jump(() => Reveal.slide(h, v, Number(fragment?.dataset.fragmentIndex ?? -1)));
  }

  const startsSection = (slide) => tools.headingOf(slide)?.matches("h1") || slide.matches("section > :first-child");

  function fill() {
    const slides = chalkdeck.slides();
    const counted = slides.filter((slide) => slide.dataset.visibility !== "uncounted");
    const numbers = new Map(counted.map((slide, at) => [slide, at + 1]));
    const query = field.value.trim();
    const entries = query ? tools.search(query) : slides.map((slide) => ({ slide }));
    const current = currentSlide();
    list.replaceChildren(...entries.map(({ slide, excerpt = [], fragment }) => el(
      "li",
      { class: !query && startsSection(slide) ? "cd-section" : "" },
      el(
        "button",
        { type: "button", tabindex: -1, "aria-current": slide === current, onclick: () => go(slide, fragment?.()) },
        el("span", { class: "cd-place" }, numbers.get(slide) ?? ""),
        el("span", { class: "cd-title" }, ...tools.titleOf(slide)),
        el("span", { class: "cd-excerpt" }, ...excerpt),
      ),
    )));
    count.textContent = query ? `${entries.length || "No"} slide${entries.length === 1 ? "" : "s"} found` : "";
    // One entry is a tab stop, and arrows reach the others.
    const first = (!query && list.querySelector("[aria-current=true]")) || list.querySelector("button");
    first?.setAttribute("tabindex", 0);
    first?.scrollIntoView({ block: "center" });
  }

  function onKey(event) {
    event.stopPropagation();
    const start = list.querySelector("[tabindex='0']");
    const step = { ArrowDown: 1, PageDown: 1, ArrowUp: -1, PageUp: -1 }[event.key];
    if (event.key === "Escape") close();
    else if (event.key === "Enter" && event.target === field) start?.click();
    else if (step && !list.contains(event.target)) start?.focus();
    else if (step) {
      const entries = all(list, "button");
      (entries[entries.indexOf(event.target) + step] ?? (step < 0 ? field : event.target)).focus();
    } else {
      if (event.key.length === 1 && list.contains(event.target)) field.focus();
      return;
    }
    event.preventDefault();
  }

  function toolButton({ label, short = label, icon: path, keys, run }) {
    const onclick = () => {
      close();
      run();
    };
    const key = keys[0] ? ` (${keys[0]})` : "";
    return el("button", { type: "button", title: label + key, onclick }, icon(path), short);
  }

  function build() {
    field = el("input", { type: "search", placeholder: "Search words or TeX", "aria-label": "Search", oninput: fill });
    list = el("ol");
    count = el("p", { role: "status" });
    const offered = OFFERED.map((name) => commands[name]).filter(({ views }) => !inView("read") && inView(...views));
    dialog = el(
      "dialog",
      {
        class: "cd-ui cd-menu",
        "aria-label": "Menu",
        onkeydown: onKey,
        onclick: ({ target }) => target === dialog && close(),
      },
      el("header", {}, field, button("Close", close, icon("M6 6l12 12M18 6L6 18"))),
      count,
      el("nav", { "aria-label": "Slides" }, list),
      el("div", { class: "cd-tools" }, ...offered.map(toolButton)),
    );
    document.body.append(dialog);
  }

  function open() {
    if (!dialog) build();
    field.value = "";
    dialog.showModal();
    fill();
    // A phone's keyboard would cover the list.
    if (matchMedia("(pointer: coarse)").matches) field.nextSibling.focus();
  }

  command("menu", { label: "Menu of slides and tools", keys: ["M"], icon: "M4 7h16M4 12h16M4 17h16", views: EVERYWHERE, run: open });
  command("search", { label: "Search", keys: ["Ctrl + F", "Ctrl + Shift + F"], run: open });

  // reveal.js has the keys for these.
  command("overview", {
    label: "Overview", icon: "M4 5h7v6H4zM14 5h7v6h-7zM4 14h7v6H4zM14 14h7v6h-7z", run: () => Reveal.toggleOverview(),
  });
  command("blank", { label: "Blank screen", icon: "M3 5h18v12H3zM9 21h6M3 17L21 5", run: () => Reveal.togglePause() });
  command("keys", { label: "Keys", icon: "M3 6h18v12H3zM7 10h.1M12 10h.1M17 10h.1M8 14h8", run: () => Reveal.toggleHelp() });
  command("fullscreen", {
    label: "Full screen",
    icon: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
    views: document.fullscreenEnabled ? tools.PRESENTING : [],
    run: () => (document.fullscreenElement ? document.exitFullscreen() : tools.root.requestFullscreen()),
  });

  on("ready", () => {
    if (!inView(...tools.PRESENTING)) return;
    const opener = el("div", { class: "cd-ui cd-opener" }, button("Menu", open, icon(commands.menu.icon)));
    document.body.append(opener);
    // The button shows while a pointer moves, so the audience seldom sees it.
    let timer;
    addEventListener("pointermove", () => {
      opener.classList.add("cd-awake");
      clearTimeout(timer);
      timer = setTimeout(() => opener.classList.remove("cd-awake"), 2500);
    }, { passive: true });
  });
})();
