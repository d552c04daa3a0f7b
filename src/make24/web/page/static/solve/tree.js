// An expression as a tree: cards at the top, flowing down through each step to the result.

import { h as shape } from "../core/dom.js";

const ROW = 62;
const MARGIN = 18;

const boxWidth = (text) => Math.max(34, 14 + 9 * text.length);

export function treeDrawing(root, label) {
  const [lines, nodes] = [[], []];
  let width = 0;

  function place(node) {
    const value = node.value.replace("-", "−");
    const size = boxWidth(value);
    let [x, y] = [width + size / 2 + 12, MARGIN];
    if (node.operands) {
      const operands = node.operands.map(place);
      x = (operands[0].x + operands.at(-1).x) / 2;
      y = Math.max(operands[0].y, operands.at(-1).y) + ROW;
      const joint = y - 30;
      for (const operand of operands) {
        lines.push(shape("path", { d: `M${operand.x} ${operand.y}V${joint}H${x}V${y}` }));
      }
      nodes.push(
        shape("g", { class: "sign" }, shape("circle", { cx: x, cy: joint, r: 11 }), shape("text", { x, y: joint }, node.sign)),
      );
    } else {
      width += size + 24;
    }
    const kind = node === root ? "root" : node.operands ? "step" : "leaf";
    const box = shape("rect", { x: x - size / 2, y: y - 13, width: size, height: 26, rx: 6 });
    nodes.push(shape("g", { class: kind }, box, shape("text", { x, y }, value)));
    return { x, y };
  }

  const bottom = place(root).y + MARGIN;
  const viewBox = `0 0 ${width} ${bottom}`;
  return shape("svg", { class: "tree", role: "img", "aria-label": label, viewBox, style: { "--width": width } }, ...lines, ...nodes);
}
