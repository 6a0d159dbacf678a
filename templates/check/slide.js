// One walk over a slide that is showing: is each text large, clear and whole?
// Sizes are in pixels of a slide 720 high. WCAG's "large" is taken on a screen 1080 high.
const SMALLEST_TEXT = 14;
const LARGE_TEXT = 16;
const SAMPLED_FRAMES = 8;
const LARGEST_MARKER = 200;
const UNSEEN = "aside.notes, script, style, template, defs, title, desc, rt, .cd-cue, .cd-problem";
const MEDIA = "img, video, iframe, canvas, svg";
const WINDOW = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };

const lineOf = (element) => Number(element.closest("[data-cd-line]")?.dataset.cdLine ?? 0);
const spill = (box, room) => Math.max(room.left - box.left, box.right - room.right, room.top - box.top, box.bottom - room.bottom);
const stretchOf = (matrix) => Math.hypot(matrix.c, matrix.d);

function named(element, words) {
  const formula = element.closest(".katex")?.querySelector("annotation");
  const text = (formula?.textContent ?? words).trim().replace(/\s+/g, " ");
  const quoted = text && ` "${text.length > 30 ? `${text.slice(0, 29)}…` : text}"`;
  const figure = element.closest(".cd-figure > svg")?.parentElement;
  if (figure) return `${text ? "label" : "a formula"}${quoted} of figure '${figure.dataset.name}'`;
  return `${formula ? "formula" : "text"}${quoted}`;
}

/** The frames to look at: all that bring a new size or colour of text, and a sample of the rest. */
function framesToSee(figure) {
  const looks = figure.pieces.map((piece) => piece.match(/(?<=<text [^>]*|<g transform[^>]*)style="[^"]*"|data-size="[^"]*"/g) ?? []);
  const frames = figure.runs.flat().map(([spans]) => {
    const pieces = [];
    for (let at = 0; at < spans.length; at += 2) for (let piece = spans[at]; piece < spans[at + 1]; piece++) pieces.push(piece);
    return pieces;
  });
  const seen = new Set();
  const stride = Math.ceil(frames.length / SAMPLED_FRAMES);
  return frames.filter((pieces, at) => {
    const before = seen.size;
    for (const piece of pieces) looks[piece].forEach((look) => seen.add(look));
    return seen.size > before || at % stride === 0 || at === frames.length - 1;
  }).map((pieces) => pieces.map((piece) => figure.pieces[piece]).join("").replaceAll("\ue000", figure.prefix));
}

/** The shapes of a figure's markers that lie under a point of a label. No hit test finds those. */
function markersAt(label, x, y) {
  const paths = label.closest(".cd-figure > svg")?.querySelectorAll('path[style*="marker:"]') ?? [];
  return [...paths].reverse().flatMap((path) => {
    if (label.compareDocumentPosition(path) & Node.DOCUMENT_POSITION_FOLLOWING) return [];
    const shape = document.getElementById(path.getAttribute("style").match(/marker:url\(#(.*?)\)/)[1]).firstChild;
    const point = new DOMPoint(x, y).matrixTransform(path.getScreenCTM().inverse());
    const centres = path.getAttribute("d").slice(1).split(" ");
    const covers = (left, at) => at % 2 === 0 && Math.hypot(point.x - left, point.y - centres[at + 1]) < LARGEST_MARKER
      && shape.isPointInFill(new DOMPoint(point.x - left, point.y - centres[at + 1]));
    return centres.some(covers) ? [shape] : [];
  });
}

/** Calls `report(kind, element, details, badness)` for each fault. `fitted` is the slide's scale. */
function inspect(slide, fitted, stockColours, report) {
  const unit = Reveal.getComputedSlideSize().height / 720;
  const paper = paperOf(slide);
  const range = document.createRange();
  // Only then can something other than a text's own ancestors lie behind it.
  const isLayered = Boolean(slide.querySelector(".r-stack, [style*=absolute]:not(.katex *), [style*=fixed]"));

  /** The colour behind a point of an element, from all that is painted there. */
  function behind(element, x, y) {
    const stack = document.elementsFromPoint(x, y);
    const own = stack.findLastIndex((layer) => element.contains(layer));
    const layers = stack.slice(own + 1).filter((layer) => slide.contains(layer));
    if (stack[own] === element && element instanceof HTMLElement) layers.unshift(element);
    return [...markersAt(element, x, y), ...layers].reduceRight((below, layer) => over(paintOf(layer), below), paper);
  }

  function checkContrast(element, words, style, state, size, box) {
    const isDrawn = element instanceof SVGElement;
    const own = colour(isDrawn ? style.fill : style.webkitTextFillColor);
    const ink = faded(own, state.opacity * (isDrawn ? style.fillOpacity : 1));
    if (!ink?.[3] || (isDrawn && style.stroke !== "none")) return;
    const least = size >= LARGE_TEXT ? 3 : 4.5;
    const ratioOn = (ground) => (ground ? contrast(over(ink, ground), ground) : Infinity);
    const fails = (ground) => ratioOn(ground) < least - 0.05;
    const at = (share) => behind(element, box.left + share * box.width, box.top + share * box.height);
    const isProbed = state.inSvg || state.isPlaced || isLayered;
    const ground = isProbed ? at(0.5) : state.ground;
    // A dot behind a label's middle is not its background.
    if (!fails(ground) || (isProbed && !fails(at(0.25)) && !fails(at(0.75)))) return;
    const ratio = ratioOn(ground);
    if (style.textShadow !== "none" || parseFloat(style.webkitTextStrokeWidth)) return;
    const isStock = stockColours.has(hex(own)) && ink[3] === 1 && paper && hex(paper) === stockColours.paper;
    if (isStock && contrast(ground, paper) < 1.3 && ratio > 1.8) return;
    report("contrast", element, { what: named(element, words), ratio, least, ink: hex(over(ink, ground)), paper: hex(ground) }, -ratio);
  }

  function checkText(element, words, style, state, size, box) {
    if (!box.width || style.visibility !== "visible") return;
    const what = () => named(element, words);
    // What is small only because the slide shrank is one fault with that.
    if (!state.isScript && size > 0 && size / unit / fitted < SMALLEST_TEXT - 0.05) {
      report("small", element, { what: what(), size, least: SMALLEST_TEXT * unit }, -size);
    }
    // A line's box is taller than its letters, and a drawing clips its labels on purpose.
    const slack = 2 + size / 2;
    if (!state.inSvg && state.clip && spill(box, state.clip) > slack) report("clipped", element, { what: what() }, 0);
    else if (!state.inSvg && spill(box, WINDOW) > slack) report("outside", element, { what: what() }, 0);
    // A highlighting style's colours are not the author's.
    else if (!element.matches(".cd-code [class^=t-]")) checkContrast(element, words, style, state, size / unit, box);
  }

  function inherited(element, style, outer) {
    const state = { ...outer };
    const isStepped = element === slide || element.matches(".fragment");
    if (!isStepped) state.opacity *= style.opacity;
    state.ground = over(faded(backgroundOf(style), state.opacity), outer.ground);
    state.isScript ||= element.matches("sub, sup, [baseline-shift]");
    state.inSvg ||= element.localName === "svg";
    if (element instanceof SVGGraphicsElement) {
      if (element.matches("text, foreignObject, [data-size]")) {
        const drawn = element.matches("[data-size]") ? element.parentElement : element;
        state.stretch = stretchOf(drawn.getScreenCTM()) / Reveal.getScale();
      }
    } else if (element !== slide) {
      state.stretch *= style.zoom;
      if (!isStepped && style.transform !== "none") state.stretch *= stretchOf(new DOMMatrix(style.transform));
      if (style.position === "absolute" || style.position === "fixed") Object.assign(state, { isPlaced: true, clip: null });
      if (style.overflow !== "visible" && style.display !== "inline") state.clip = element.getBoundingClientRect();
    }
    return state;
  }

  function visitFormula(element, style, state) {
    const size = parseFloat(style.fontSize) * state.stretch;
    for (const part of element.querySelectorAll(".katex-html > .katex-base")) {
      checkText(part, "", getComputedStyle(part), state, size, part.getBoundingClientRect());
    }
    for (const part of element.querySelectorAll(".katex-html [style*=color]")) {
      if (!part.textContent.trim() || element.querySelector("[style*=background]")) continue;
      checkContrast(part, "", getComputedStyle(part), state, size / unit, part.getBoundingClientRect());
    }
  }

  function visitDrawing(svg, state) {
    const figure = chalkdeck.figureOf(svg.parentElement);
    const labels = () => {
      for (const label of svg.querySelectorAll("text, foreignObject, [data-size]")) if (!label.closest("defs")) visit(label, state);
    };
    if (!figure) return labels();
    const shown = [...svg.childNodes];
    for (const markup of framesToSee(figure)) {
      svg.innerHTML = markup;
      labels();
    }
    svg.replaceChildren(...shown);
  }

  function visit(element, outer) {
    if (element.matches(UNSEEN)) return;
    const style = getComputedStyle(element);
    if (style.display === "none") return;
    const state = inherited(element, style, outer);
    // A box of one pixel holds text for screen readers alone.
    if (!state.opacity || (state.clip && Math.max(state.clip.width, state.clip.height) <= 2)) return;
    if (element.matches(".katex")) return visitFormula(element, style, state);
    if (element.matches(MEDIA)) {
      const box = element.getBoundingClientRect();
      if (!outer.clip && spill(box, WINDOW) > 4 + Math.min(box.width, box.height) / 10) {
        report("outside", element, { what: element.closest(".cd-figure") ? "the figure" : `the <${element.localName}>` }, 0);
      }
      return element.localName === "svg" && visitDrawing(element, state);
    }
    if (element.matches("g[data-size]")) {
      return checkText(element, "", style, state, element.dataset.size * state.stretch, element.getBoundingClientRect());
    }
    for (const child of element.matches("details:not([open])") ? element.querySelectorAll(":scope > summary") : element.childNodes) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(child, state);
      else if (child.nodeType === Node.TEXT_NODE && child.data.trim()) {
        range.selectNodeContents(child);
        checkText(element, child.data, style, state, parseFloat(style.fontSize) * state.stretch, range.getBoundingClientRect());
      }
    }
  }

  visit(slide, { opacity: 1, stretch: 1, ground: paper, clip: null });
}
