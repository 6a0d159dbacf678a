// Keeps the audience's window and the speaker's in step. Each runs the whole deck, and they
// talk by postMessage, the one channel that every browser leaves open between file:// pages.
(() => {
  "use strict";
  const { on, emit, tools } = chalkdeck;
  const { inView, shared } = tools;
  const hasOrigin = location.protocol !== "file:" && origin !== "null";
  let partner, partnerLoaded;
  let turn = 0; // of two changes that cross, the later wins, and of equals the speaker's
  let agreed;
  let applying = false;

  const post = (target, type, data) => target?.postMessage({ chalkdeck: type, data }, hasOrigin ? origin : "*");
  const isOurs = (event) => typeof event.data?.chalkdeck === "string"
    && (hasOrigin ? event.origin === origin : ["null", "file://"].includes(event.origin));

  function snapshot() {
    const others = Object.entries(shared).map(([name, { get }]) => [name, get()]);
    return { deck: chalkdeck.state(), paused: Reveal.isPaused(), ...Object.fromEntries(others) };
  }

  function apply(state) {
    applying = true;
    try {
      if (JSON.stringify(state.deck) !== JSON.stringify(chalkdeck.state())) chalkdeck.restore(state.deck);
      if (state.paused !== Reveal.isPaused()) Reveal.togglePause(state.paused);
      for (const [name, { set }] of Object.entries(shared)) set(state[name]);
    } finally {
      applying = false;
    }
    agreed = JSON.stringify(snapshot());
  }

  function share() {
    if (!partner || applying) return;
    queueMicrotask(() => {
      const state = snapshot();
      if (JSON.stringify(state) === agreed) return;
      agreed = JSON.stringify(state);
      post(partner, "state", { state, turn: ++turn });
    });
  }

  function hear(type, data) {
    if (type !== "state") return emit(`told ${type}`, data);
    if (data.turn < turn || (data.turn === turn && inView("speaker"))) return;
    turn = data.turn;
    apply(data.state);
  }

  const speakerUrl = () => tools.urlOf("speaker&receiver"); // "receiver" tells reveal.js whose window it is

  /** `opener` outlasts a reload of either window, and no other window can claim it. */
  function hearSpeaker({ source, data: { chalkdeck: type, data } }) {
    if (!source || source.opener !== window || source.parent !== source) return;
    if (type !== "hello") return source === partner && hear(type, data);
    if (data.deck !== tools.deck) return source.location.replace(speakerUrl()); // on to the next lecture
    if (source === partner && data.loaded === partnerLoaded) return post(partner, "here");
    [partner, partnerLoaded, turn, agreed] = [source, data.loaded, 0, JSON.stringify(snapshot())];
    post(partner, "welcome", snapshot());
    emit("linked");
  }

  function hearAudience({ source, data: { chalkdeck: type, data } }) {
    if (!source || source !== opener) return;
    emit("heard");
    if (type !== "welcome") return partner && hear(type, data);
    [partner, turn] = [source, 0];
    apply(data);
    emit("linked");
  }

  tools.command("speaker", {
    label: "Speaker view",
    keys: ["S"],
    icon: "M3 5h18v14H3zM14 5v14M16.5 9h2M16.5 12h2",
    views: ["slides"],
    run() {
      if (partner && !partner.closed) return partner.focus();
      const opened = open(speakerUrl(), "chalkdeck-speaker", "popup,width=1200,height=750");
      if (!opened) tools.say("The speaker view was blocked. Allow pop-ups for this page, and press S again.");
    },
  });

  on("ready", () => {
    if (!inView(...tools.PRESENTING) || !Reveal.getCurrentSlide()) return;
    addEventListener("message", (event) => isOurs(event) && (inView("speaker") ? hearAudience : hearSpeaker)(event));
    on("tell", (type, data) => post(partner, type, data));
    on("share", share);
    on("change", share);
    for (const name of ["paused", "resumed"]) Reveal.on(name, () => emit("share"));
    if (!inView("speaker")) return;
    const hello = { deck: tools.deck, loaded: Date.now() };
    const greet = () => post(opener, "hello", hello);
    setInterval(greet, 500);
    greet();
  });

  tools.link = { post, isOurs, snapshot, apply };
})();
