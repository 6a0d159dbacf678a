// What a press of the clicker does. reveal.js counts presses as fragments; a cue is an empty
// fragment that belongs to the figure, listing or formula around it.
(() => {
  "use strict";
  const { all, on, emit } = chalkdeck;
  const indexOf = (fragment) => Number(fragment.dataset.fragmentIndex);
  const cuesOf = (owner) => all(owner, ":scope > .cd-cue");
  const pressed = (cue) => cue.classList.contains("visible");

  /** The runs of presses in a `together` block, which advance side by side. */
  function tracks(block) {
    const byOwner = new Map();
    for (const fragment of all(block, ".fragment")) {
      const part = fragment.closest(".cd-column, .together > *");
      const owner = fragment.matches(".cd-cue") ? fragment.parentElement : part;
      const key = owner.matches(".fragment") && !fragment.matches(".cd-cue") ? owner.parentElement : owner;
      byOwner.set(key, [...(byOwner.get(key) ?? []), fragment]);
    }
    // Highlights that repeat go on for as long as the longest run of steps.
    const steps = (track) => track.filter((fragment) => !fragment.dataset.tour).length;
    const longest = Math.max(0, ...[...byOwner.values()].map(steps));
    for (const [owner, track] of byOwner) {
      if (!owner.querySelector(":scope > [data-repeats]")) continue;
      const lead = [...byOwner.values()].find((other) => steps(other) === longest);
      while (track.length < longest) track.push(owner.appendChild(track[0].cloneNode()));
      track.forEach((cue, press) => (cue.follows = lead[press]));
    }
    return [...byOwner.values()];
  }

  /** Give the presses of each `together` block the same numbers. Call before reveal.js sorts. */
  function numberPresses(slide) {
    const blocks = all(slide, ".together:not(.together *)");
    if (!blocks.length) return;
    const runs = new Map(blocks.map((block) => [block, tracks(block)]));
    const fixed = all(slide, ".fragment[data-fragment-index]");
    let next = Math.max(-1, ...fixed.map(indexOf)) + 1;
    for (const fragment of all(slide, ".fragment")) {
      if (fragment.hasAttribute("data-fragment-index")) continue;
      const side = runs.get(blocks.find((block) => block.contains(fragment))) ?? [[fragment]];
      for (const track of side) {
        track.forEach((each, press) => (each.dataset.fragmentIndex ??= next + press));
      }
      next += Math.max(...side.map((track) => track.length));
    }
  }

  function showPauses(formula) {
    const count = cuesOf(formula).filter(pressed).length;
    for (const part of all(formula, "[data-pause]")) {
      part.classList.toggle("cd-waiting", Number(part.dataset.pause) > count);
    }
  }

  function highlight(code) {
    const steps = code.dataset.lineNumbers.split("|");
    const cues = cuesOf(code.parentElement);
    // Highlights that repeat beside a figure keep to its frame, however that was reached.
    const count = chalkdeck.figureOf(cues[0]?.follows?.parentElement)?.shownStep ?? cues.filter(pressed).length;
    const ranges = steps[count % steps.length].split(",").map((range) => range.split("-").map(Number));
    all(code, ".cd-line").forEach((line, at) => {
      const wanted = ranges.some(([first, last = first]) => first <= at + 1 && at + 1 <= last);
      line.classList.toggle("highlight-line", wanted);
    });
  }

  /** Would this fragment's press change nothing that can be seen? */
  function isIdle(fragment, forwards) {
    const cue = fragment.follows ?? fragment;
    const figure = cue.matches(".cd-cue") && chalkdeck.figureOf(cue.parentElement);
    return Boolean(figure) && figure.isIdle(cue, forwards);
  }

  let jumping = false;
  /** Run `move` without taking the fragments that it shows for presses of the clicker. */
  function jump(move) {
    const before = jumping;
    jumping = true;
    move();
    jumping = before;
  }

  /** Carry a press that would change nothing on to the next that does. */
  function skipIdle(slide, index, forwards) {
    const fragments = all(slide, ".fragment");
    const useful = fragments.filter((fragment) => !isIdle(fragment, forwards)).map(indexOf);
    if (useful.includes(index)) return;
    const ahead = useful.filter((other) => (forwards ? other > index : other < index));
    const edge = forwards ? Math.max(...fragments.map(indexOf)) : -1;
    const target = forwards ? Math.min(...ahead) : Math.max(...ahead) - 1;
    jump(() => Reveal.navigateFragment(ahead.length ? target : edge));
    if (!ahead.length) (forwards ? Reveal.next : Reveal.prev)();
  }

  function onFragments(event) {
    const slide = event.fragment.closest("section");
    const indices = new Set(event.fragments.map(indexOf));
    const isPress = !jumping && indices.size === 1;
    chalkdeck.attach(slide);
    if (isPress) skipIdle(slide, [...indices][0], event.type === "fragmentshown");
    emit("sync", slide, isPress);
    emit("change", slide);
  }

  on("start", () => {
    chalkdeck.slides().forEach(numberPresses);
    Reveal.on("fragmentshown", onFragments);
    Reveal.on("fragmenthidden", onFragments);
    Reveal.on("beforeslidechange", () => {
      jumping = true;
      queueMicrotask(() => (jumping = false));
    });
    // A script may go to a slide and press at once, before that microtask.
    Reveal.on("slidechanged", () => (jumping = false));
  });

  function showCues(slide) {
    all(slide, ".cd-math:has(> .cd-cue)").forEach(showPauses);
    all(slide, ".cd-code > [data-line-numbers]").forEach(highlight);
  }
  on("sync", showCues);
  on("change", showCues);

  Object.assign(chalkdeck, { cuesOf, pressed, isIdle, numberPresses, jump });
})();
