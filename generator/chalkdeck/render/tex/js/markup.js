// Prints KaTeX's nodes exactly as its own toMarkup methods do. Those run a regular expression over
// each class, style and letter, which in QuickJS is a third of the time that a formula takes.

const [MathNode, TextNode] = (node => [node.constructor, node.children[0].constructor])(
  katex.__renderToDomTree("x", { output: "mathml" }).children[0].children[0].children[0]
    .children[0],
);

const MAX_REMEMBERED = 20000;

function remembering(compute) {
  const results = new Map();
  return key => {
    let result = results.get(key);
    if (result === undefined) {
      result = compute(key);
      if (results.size > MAX_REMEMBERED) results.clear();
      if (result.length < 100) results.set(key, result);
    }
    return result;
  };
}

const ENTITIES = { "&": "&amp;", ">": "&gt;", "<": "&lt;", '"': "&quot;", "'": "&#x27;" };
const escapeOnce = text => String(text).replace(/[&><"']/g, sign => ENTITIES[sign]);
const escaped = remembering(escapeOnce);
const property = remembering(key => key.replace(/[A-Z]/g, "-$&").toLowerCase() + ":");
const classAttribute = remembering(
  classes => ` class="${escapeOnce(classes.split("\n").filter(Boolean).join(" "))}"`,
);

function declarations(style) {
  let text = "";
  for (const key in style) {
    if (style[key] !== undefined) text += property(key) + escaped(style[key]) + ";";
  }
  return text;
}

function attributeList(attributes) {
  let text = "";
  for (const name in attributes) text += " " + name + '="' + escaped(attributes[name]) + '"';
  return text;
}

function print(nodes, out) {
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    const kind = node.constructor;
    if (kind === Span) {
      const style = declarations(node.style);
      out.push(
        node.classes.length ? "<span" + classAttribute(node.classes.join("\n")) : "<span",
        style ? ' style="' + style + '"' : "",
        attributeList(node.attributes),
        ">",
      );
      if (node.children.length) print(node.children, out);
      out.push("</span>");
    } else if (kind === MathNode && !node.classes.length) {
      out.push("<", node.type, attributeList(node.attributes), ">");
      print(node.children, out);
      out.push("</", node.type, ">");
    } else if (kind === TextNode) {
      out.push(escaped(node.text));
    } else if (kind === SymbolNode && node.classes.length) {
      const italic = node.italic > 0 ? `margin-right:${+node.italic.toFixed(4)}em;` : "";
      const style = italic + declarations(node.style);
      out.push(
        "<span",
        classAttribute(node.classes.join("\n")),
        style ? ' style="' + style + '">' : ">",
        escaped(node.text),
        "</span>",
      );
    } else {
      out.push(node.toMarkup());
    }
  }
  return out;
}

const markup = node => print([node], []).join("");
