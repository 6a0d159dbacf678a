// What the presenting tools share: commands and their keys, storage, and bits of interface.
// The other files of this folder follow it in the order of their names.
chalkdeck.tools = (() => {
  "use strict";
  const { on } = chalkdeck;
  const root = document.documentElement;
  const deck = location.pathname.replace(/\/$/, "/index.html");

  /** "slides", "speaker", "preview", "read", or one of reveal.js's own views. */
  const inView = (...views) => views.includes(root.dataset.view);
  const PRESENTING = ["slides", "speaker"];

  function el(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else element.setAttribute(name, value);
    }
    element.append(...children);
    return element;
  }

  function icon(path) {
    const holder = el("span");
    holder.innerHTML = `<svg class="cd-icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>`;
    return holder.firstChild;
  }

  const button = (label, onclick, ...content) =>
    el("button", { type: "button", title: label, "aria-label": label, onclick }, ...content);

  /** A sandboxed frame, a private window or a full disk may refuse storage at any time. */
  function stored(use, area = "localStorage") {
    try {
      return use(window[area]);
    } catch {
      return undefined;
    }
  }

  let toast;
  function say(message) {
    toast ??= document.body.appendChild(el("div", { class: "cd-ui cd-toast", role: "status" }));
    toast.textContent = message;
    clearTimeout(toast.timer);
    toast.timer = setTimeout(() => toast.replaceChildren(), 5000);
  }

  /** This deck's URL in another view. */
  function urlOf(view, hash = location.hash) {
    return Object.assign(new URL(location.href), { search: view ? `view=${view}` : "", hash }).href;
  }

  /** Where a pointer is, in the slide's own pixels. */
  function pointOf({ clientX, clientY }) {
    const slides = Reveal.getSlidesElement();
    const box = slides.getBoundingClientRect();
    const scale = box.width / slides.offsetWidth;
    return [clientX - box.left, clientY - box.top].map((pixels) => Math.round((10 * pixels) / scale) / 10);
  }

  /** A box over the slide, whose pixels are the slide's. */
  const layer = (name) => Reveal.getRevealElement().appendChild(el("div", { class: `cd-layer ${name}` }));

  const commands = {};
  /** `{label, icon, keys, run, views, isOn}`. `keys` are written as in the list of keys. */
  const command = (name, details) => (commands[name] = { keys: [], views: PRESENTING, ...details });
  const available = () => Object.values(commands).filter(({ views }) => inView(...views));

  function keyName(event) {
    // keyCode gives the Latin letter under other alphabets too, as reveal.js's own keys do.
    const key = event.keyCode >= 65 && event.keyCode <= 90 ? String.fromCharCode(event.keyCode) : event.key;
    const held = [(event.ctrlKey || event.metaKey) && "Ctrl", event.altKey && "Alt", event.shiftKey && "Shift"];
    return [...held, key].filter(Boolean).join(" + ");
  }

  function takesKeys(event) {
    if (!Reveal.isReady() || Reveal.isOverlayOpen()) return false;
    const { keyboard, keyboardCondition } = Reveal.getConfig();
    if (!keyboard || (typeof keyboardCondition === "function" && keyboardCondition(event) === false)) return false;
    const focused = document.activeElement;
    return !(focused.isContentEditable || focused.matches("input, textarea, select, dialog, dialog *"));
  }

  // This hears a key after reveal.js does, so a deck's own bindings win.
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || !takesKeys(event)) return;
    const wanted = available().find(({ keys }) => keys.includes(keyName(event)));
    if (!wanted) return;
    event.preventDefault();
    if (!event.repeat) wanted.run();
  });

  // A tool that is on takes keys from reveal.js, such as Escape, by answering "key" with true.
  addEventListener("keydown", (event) => {
    const pressesButton = [" ", "Enter"].includes(event.key) && event.target.matches?.(".cd-ui button");
    if (pressesButton) return event.stopPropagation();
    if (!takesKeys(event) || !chalkdeck.emit("key", keyName(event)).includes(true)) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);

  // After a pointer's click, Space belongs to the deck again.
  addEventListener("click", (event) => event.detail && event.target.closest?.(".cd-ui:not(dialog) button")?.blur());

  on("ready", () => {
    for (const { keys, label } of available()) {
      if (keys.length) Reveal.registerKeyboardShortcut(keys.join("  ,  "), label);
    }
  });

  /** What the speaker's window and the audience's agree on, each as `{get, set}`. */
  const shared = {};

  return {
    root, deck, PRESENTING, inView, el, icon, button, stored, say, urlOf, pointOf, layer, commands, command, shared,
  };
})();
