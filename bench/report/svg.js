// What the charts share.

export const margin = 16;
export const rowHeight = 20;

// A page's theme need not be the one that the browser reports, so a chart has its own background.
const style = `
svg { font: 12px system-ui, sans-serif; color: #1f2328 }
text, rect, circle { fill: currentColor }
line { stroke: currentColor }
.paper { color: #ffffff } .grid { color: #d8dee4 } .faint { color: #59636e }
.good { color: #0969da } .bad { color: #bc4c00 } .peer { color: #8c959f }
.strong { font-weight: 600 } .end { text-anchor: end } .middle { text-anchor: middle }
@media (prefers-color-scheme: dark) {
  svg { color: #e6edf3 }
  .paper { color: #0d1117 } .grid { color: #30363d } .faint { color: #9198a1 }
  .good { color: #4493f8 } .bad { color: #f0883e } .peer { color: #6e7681 }
}
`;

/** @param {string} words */
function escape(words) {
  return words.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {string} content Markup, which is not escaped.
 */
export function element(name, attributes, content = "") {
  const pairs = Object.entries(attributes)
    .filter(([, value]) => value !== "")
    .map(([key, value]) => [key, typeof value === "number" ? +value.toFixed(1) : escape(value)])
    .map(([key, value]) => ` ${key}="${value}"`);
  return `<${name}${pairs.join("")}${content ? `>${content}</${name}>` : "/>"}`;
}

/**
 * @param {number} x
 * @param {number} y Of the middle of the line.
 * @param {string} words
 * @param {string} classes
 */
export function text(x, y, words, classes = "") {
  return element("text", { x, y: y + 4, class: classes }, escape(words));
}

/**
 * Room for the longest. The reader's font is not known, so this is generous.
 * @param {string[]} labels
 */
export function widthOf(labels) {
  return Math.ceil(6.6 * Math.max(...labels.map(({ length }) => length))) + margin;
}

/**
 * @param {string} title
 * @param {number} width
 * @param {number} height
 * @param {string[]} parts
 */
export function picture(title, width, height, parts) {
  const content = [
    element("title", {}, escape(title)),
    element("style", {}, style),
    element("rect", { width, height, rx: 6, class: "paper" }),
    text(margin, margin + 4, title, "strong"),
    ...parts,
  ];
  const viewBox = `0 0 ${width} ${height}`;
  const frame = { xmlns: "http://www.w3.org/2000/svg", width, height, viewBox, role: "img" };
  return `${element("svg", frame, `\n${content.join("\n")}\n`)}\n`;
}
