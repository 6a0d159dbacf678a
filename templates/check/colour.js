// Colours as [red, green, blue, alpha], and WCAG's contrast. `null` is a colour that cannot be known.
// The files of this folder are sent to the page by `check`, as the body of one function.
const CLEAR = [0, 0, 0, 0];
const WHITE = [255, 255, 255, 1];
const parsed = new Map([["none", CLEAR]]);
const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/** A canvas knows every way to write a colour. */
function colour(css) {
  if (css.startsWith("url(")) return null;
  if (!parsed.has(css)) {
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = css;
    pixel.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = pixel.getImageData(0, 0, 1, 1).data;
    parsed.set(css, [red, green, blue, alpha / 255]);
  }
  return parsed.get(css);
}

const faded = (paint, opacity) => paint && [...paint.slice(0, 3), paint[3] * opacity];
const hex = (paint) => `#${paint.slice(0, 3).map((part) => Math.round(part).toString(16).padStart(2, "0")).join("")}`;

/** What is seen of `top` on the opaque colour `below`. */
function over(top, below) {
  if (top?.[3] === 1) return top;
  if (!top || !below) return null;
  return top[3] ? [...below.slice(0, 3).map((part, at) => part + (top[at] - part) * top[3]), 1] : below;
}

function contrast(one, other) {
  const linear = (part) => (part <= 10.31 ? part / 3294.6 : ((part / 255 + 0.055) / 1.055) ** 2.4);
  const light = ([red, green, blue]) => 0.05 + 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
  return Math.max(light(one) / light(other), light(other) / light(one));
}

const backgroundOf = (style) => (style.backgroundImage === "none" ? colour(style.backgroundColor) : null);

/** What an element paints under the things that lie on it. */
function paintOf(element) {
  if (element.matches("img, video, canvas, iframe, object, embed, image, [mask], [mask] *")) return null;
  const shared = element.localName === "use" && document.getElementById(element.href.baseVal.slice(1));
  const style = getComputedStyle(shared?.style?.fill ? shared : element);
  if (!element.matches("path, rect, circle, ellipse, polygon, polyline, use")) return faded(backgroundOf(style), style.opacity);
  return faded(colour(style.fill), style.fillOpacity * style.opacity);
}

/** The colour behind a slide. */
function paperOf(slide) {
  const layers = [document.documentElement, document.body, Reveal.getRevealElement()];
  let paper = layers.reduce((below, layer) => over(paintOf(layer), below), WHITE);
  if (Reveal.getConfig().parallaxBackgroundImage) paper = null;
  for (const section of [slide.parentElement, slide]) {
    const { backgroundImage, backgroundVideo, backgroundIframe } = section.dataset;
    const layer = section.slideBackgroundElement;
    if (layer) paper = over(backgroundOf(getComputedStyle(layer)), paper);
    if (backgroundImage || backgroundVideo || backgroundIframe) paper = null;
  }
  return paper;
}
