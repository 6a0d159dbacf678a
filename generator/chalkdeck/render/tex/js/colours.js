// Colours: the deck's palette, xcolor's models, and both meanings of \color.

// A browser ignores any other name, which would leave the formula uncoloured without a word.
const CSS_COLOURS = `aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond
blue blueviolet brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson
currentcolor cyan darkblue darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki darkmagenta
darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen darkslateblue darkslategray
darkslategrey darkturquoise darkviolet deeppink deepskyblue dimgray dimgrey dodgerblue firebrick
floralwhite forestgreen fuchsia gainsboro ghostwhite gold goldenrod gray green greenyellow grey
honeydew hotpink indianred indigo ivory khaki lavender lavenderblush lawngreen lemonchiffon
lightblue lightcoral lightcyan lightgoldenrodyellow lightgray lightgreen lightgrey lightpink
lightsalmon lightseagreen lightskyblue lightslategray lightslategrey lightsteelblue lightyellow lime
limegreen linen magenta maroon mediumaquamarine mediumblue mediumorchid mediumpurple mediumseagreen
mediumslateblue mediumspringgreen mediumturquoise mediumvioletred midnightblue mintcream mistyrose
moccasin navajowhite navy oldlace olive olivedrab orange orangered orchid palegoldenrod palegreen
paleturquoise palevioletred papayawhip peachpuff peru pink plum powderblue purple rebeccapurple red
rosybrown royalblue saddlebrown salmon sandybrown seagreen seashell sienna silver skyblue slateblue
slategray slategrey snow springgreen steelblue tan teal thistle tomato transparent turquoise violet
wheat white whitesmoke yellow yellowgreen`.split(/\s/);

function cssColour(name) {
  if (PALETTE.includes(name)) return `var(--cd-${name})`;
  if (/^[\da-f]{6}$/i.test(name)) return "#" + name;
  const literal = /^(#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})|(rgb|hsl)a?\([\d\s.,%]+\))$/i;
  if (literal.test(name) || CSS_COLOURS.includes(name.toLowerCase())) return name;
  const mix = /^(\w+)!(\d\d?|100)(?:!(\w+))?$/.exec(name);
  if (mix) {
    return `color-mix(in srgb, ${cssColour(mix[1])} ${mix[2]}%, ${cssColour(mix[3] ?? "white")})`;
  }
  warn(`unknown colour '${name}'`, "use C0 to C9, ink, muted, a CSS colour name or #rrggbb");
  return "currentcolor";
}

function modelColour(model, value) {
  if (model === "HTML" && /^[\da-f]{6}$/i.test(value)) return "#" + value;
  const parts = (model === "gray" ? [value, value, value] : value.split(",")).map(Number);
  const top = model === "RGB" ? 255 : 1;
  const valid = parts.length === 3 && parts.every(part => part >= 0 && part <= top);
  if (!valid || !["rgb", "RGB", "gray"].includes(model)) {
    throw new Problem(
      `${value} is not a colour in the model ${model}`,
      "use rgb, RGB, HTML or gray",
    );
  }
  return `rgb(${parts.map(part => Math.round((part * 255) / top))})`;
}

defineDefiner("\\definecolor", gullet => {
  const name = textArgument(gullet);
  gullet.macros.set(
    `colour ${name}`,
    modelColour(textArgument(gullet), textArgument(gullet)),
    true,
  );
});

Parser.prototype.parseColorGroup = function () {
  const model = optionalArgument(this.gullet);
  const name = this.parseStringGroup(false).text.trim();
  const color = model
    ? modelColour(spell(model), name)
    : (this.gullet.macros.get(`colour ${name}`) ?? cssColour(name));
  return { type: "color-token", mode: this.mode, color };
};

// In MathJax 2, \color{red}{x} colours its argument; in LaTeX, \color is a switch. A group after
// the colour makes it the first, except in `{\color{red} {x} y}`.
functions["\\cd@color"] = functions["\\color"];
defineMacro("\\color", gullet => {
  const model = optionalArgument(gullet);
  const {
    tokens: name,
    start: { loc },
  } = gullet.consumeArg();
  const before = loc ? loc.lexer.input.slice(Math.max(0, loc.start - 20), loc.start) : "";
  const isSwitch = gullet.future().text === " " && /\{\s*\\color\s*$/.test(before);
  const space = gullet.future().text === " " ? [gullet.popToken()] : [];
  const hasArgument = !isSwitch && gullet.future().text === "{";
  const colour = [...(model ? ["[", model, "]"] : []), "{", name, "}"];
  return hasArgument
    ? expansion("\\textcolor", ...colour)
    : expansion("\\cd@color", ...colour, space);
});
