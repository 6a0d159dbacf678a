// Shows drawings, the blank board and the laser's dot, over the slide.
(() => {
  "use strict";
  const { on, emit, tools } = chalkdeck;
  const { drawings } = tools;
  const SVG = "http://www.w3.org/2000/svg";
  let onBoard = false;
  let dry, wet, dot;

  function build() {
    if (dry) return;
    const layer = tools.layer("cd-ink");
    layer.innerHTML = '<svg aria-hidden="true"><g></g><g></g></svg><div class="cd-laser" hidden></div>';
    [dry, wet] = layer.firstChild.children;
    dot = layer.lastChild;
  }

  /** A smooth line: each point bends the curve between the midpoints on its two sides. */
  function pathOf({ tool, colour, points }) {
    let outline = `M${points[0]} ${points[1]}`;
    for (let at = 2; at + 2 < points.length; at += 2) {
      const [x, y, nextX, nextY] = points.slice(at, at + 4);
      outline += `Q${x} ${y} ${(x + nextX) / 2} ${(y + nextY) / 2}`;
    }
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("d", `${outline}L${points.at(-2)} ${points.at(-1)}`);
    path.setAttribute("class", `cd-${tool} cd-colour-${colour}`);
    return path;
  }

  const sheet = () => drawings.sheetOf(Reveal.getCurrentSlide(), onBoard);

  function draw() {
    if (!(dry || drawings.exist()) || !Reveal.isReady() || !Reveal.getCurrentSlide()) return;
    build();
    dry.replaceChildren(...(drawings.exist() ? drawings.strokesOf(sheet()).map(pathOf) : []));
  }

  /** What is under the hand now: a stroke that is not finished, or the laser's dot. */
  function showHand({ stroke, laser }) {
    build();
    wet.replaceChildren(...(stroke ? [pathOf(stroke)] : []));
    dot.hidden = !laser;
    if (laser) dot.style.translate = `${laser[0]}px ${laser[1]}px`;
  }

  function hand(state) {
    showHand(state);
    emit("tell", "hand", state);
  }

  function showBoard(wanted) {
    if (wanted === onBoard || tools.inView("preview")) return;
    onBoard = wanted;
    build();
    tools.root.classList.toggle("cd-on-board", onBoard);
    draw();
    emit("board", onBoard);
    emit("share");
  }

  on("drawings", draw);
  on("told hand", showHand);
  on("ready", () => {
    if (!tools.inView(...tools.PRESENTING)) return;
    // A press must not go unseen behind the board.
    for (const name of ["slidechanged", "fragmentshown", "fragmenthidden", "overviewshown"]) {
      Reveal.on(name, () => showBoard(false));
    }
    Reveal.on("slidechanged", draw);
    draw();
  });

  tools.shared.board = { get: () => onBoard, set: showBoard };
  tools.ink = { sheet, hand, showBoard, onBoard: () => onBoard };
})();
