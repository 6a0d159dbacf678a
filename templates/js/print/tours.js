// The stops of a slider's tour, side by side.
(() => {
  "use strict";
  const { all, print, tools: { el } } = chalkdeck;
  const MOST = 9; // more would be too small to read
  const GAP = 12;

  /** Where the sliders stand each time that the clicker moves one. It ends where the tour ends. */
  function stopsOf(figure) {
    const visited = [figure.start];
    for (const { dataset } of figure.tours.flat()) visited.push(visited.at(-1).with(Number(dataset.tour), Number(dataset.to)));
    const stops = visited.filter((stop, at) => !visited.slice(at + 1).some((later) => `${later}` === `${stop}`));
    if (stops.length <= MOST) return stops;
    return Array.from({ length: MOST }, (_, at) => stops[Math.round((at * (stops.length - 1)) / (MOST - 1))]);
  }

  /** Fill a figure's copy with its stops, if it has a tour. The slide's values are the last stop's. */
  print.showTour = (figure, element) => {
    const stops = stopsOf(figure);
    if (stops.length < 2) return false;
    const blank = element.querySelector("svg");
    const panels = stops.map((positions) => {
      const svg = blank.cloneNode();
      svg.innerHTML = figure.markup(positions, figure.longest - 1, print.nextPrefix());
      svg.setAttribute("aria-label", figure.runs[figure.runIndex(positions)].at(-1)[1] || element.dataset.alt);
      return el("figure", {}, svg, print.caption(figure, positions));
    });
    if (figure.followers.some((value) => !value.closest("aside.notes"))) {
      panels.at(-1).lastChild.append(el("span", { class: "cd-quoted" }, "in the text"));
    }
    element.classList.add("cd-tour");
    element.replaceChildren(...panels);
    return true;
  };

  /** Choose the number of columns that shows the stops largest in `height`. */
  function grid(tour, height) {
    const [w, h] = ["--cd-w", "--cd-h"].map((name) => Number(tour.style.getPropertyValue(name)));
    const count = tour.children.length;
    const caption = 1.5 * parseFloat(getComputedStyle(tour.querySelector("figcaption")).fontSize);
    const options = Array.from({ length: count }, (_, at) => {
      const [columns, rows] = [at + 1, Math.ceil(count / (at + 1))];
      const across = (tour.clientWidth - GAP * (columns - 1) - 1) / (columns * w);
      const down = (height - rows * caption - GAP * (rows - 1)) / (rows * h);
      return { columns, scale: Math.max(0.1, Math.min(1, across, down)) };
    });
    const { columns, scale } = options.reduce((best, other) => (other.scale > best.scale * 1.02 ? other : best));
    tour.style.setProperty("--cd-columns", columns);
    tour.style.setProperty("--cd-panel-width", `${scale * w}px`);
    return scale;
  }

  /** Give the tours all the height that the rest of the slide leaves. Gives the smallest scale. */
  function share(still, tours, height) {
    // A figure beside text may be as tall as that text, so the room is found by overfilling it.
    for (const tour of tours) tour.style.height = `${height}px`;
    const layers = new Set(tours.map((tour) => Math.round(tour.getBoundingClientRect().top / height * 2))).size;
    const room = Math.max(height - (still.offsetHeight - height) / layers - 4, height / 4);
    const scales = tours.map((tour) => grid(tour, room));
    for (const tour of tours) tour.style.height = "";
    return Math.min(...scales);
  }

  print.arrangeTours = (still, height) => {
    const tours = all(still, ".cd-tour");
    if (!tours.length) return;
    const beside = share(still, tours, height);
    // Stops that stood in a column may come out larger in a row of their own.
    const row = tours.length === 1 && tours[0].closest(".cd-columns");
    if (!row) return;
    row.classList.add("cd-stacked");
    if (share(still, tours, height) > 1.1 * beside && still.offsetHeight <= height + 1) return;
    row.classList.remove("cd-stacked");
    share(still, tours, height);
  };
})();
