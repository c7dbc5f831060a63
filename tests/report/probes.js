// What the tests ask of a page. Nothing here knows the report's sections.

// A canvas keeps the names that it last drew, each with its box.
const { fillText, putImageData } = CanvasRenderingContext2D.prototype;
Object.assign(CanvasRenderingContext2D.prototype, {
  putImageData(...given) {
    this.canvas.names = [];
    putImageData.apply(this, given);
  },
  fillText(text, x, y) {
    const half = this.measureText(text).width / 2;
    this.canvas.names?.push({ text, x, y, left: x - half, right: x + half, top: y - 10, bottom: y + 2 });
    fillText.call(this, text, x, y);
  },
});

window.shownTexts = () => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes.filter((node) => node.data.trim() && node.parentElement.checkVisibility());
};

// Everything that a reader cannot see whole.
window.clipped = async () => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const problems = [];
  const isPaper = matchMedia("print").matches;
  const boxOf = (element) => element.getBoundingClientRect();
  const isInside = (a, b, slack = 1) =>
    a.left >= b.left - slack && a.right <= b.right + slack && a.top >= b.top - slack && a.bottom <= b.bottom + slack;
  const edges = ({ x, y, width, height }) => ({ left: x, top: y, right: x + width, bottom: y + height });
  const sheet = { left: 0, right: document.documentElement.clientWidth, top: -Infinity, bottom: Infinity };

  function check(name, box, parent) {
    for (; parent !== document.body; parent = parent.parentElement) {
      const { overflowX, position } = getComputedStyle(parent);
      if (overflowX === "auto" && !isPaper) box = boxOf(parent); // It can be scrolled to.
      const isFrame = overflowX !== "visible" || parent.matches(".card, td, th");
      if (isFrame && !isInside(box, boxOf(parent), 2)) return problems.push(`cut off: ${name}`);
      if (position === "fixed" && (box.top < 0 || box.bottom > innerHeight)) problems.push(`off the window: ${name}`);
    }
    if (!isInside(box, sheet)) problems.push(`off the page: ${name}`);
  }

  for (const node of shownTexts()) {
    const range = document.createRange();
    range.selectNode(node);
    const box = range.getBoundingClientRect();
    if (box.width) check(node.data.trim(), box, node.parentElement);
  }
  for (const picture of document.querySelectorAll("svg, canvas")) {
    const name = `the picture in ${picture.closest("section").id}`;
    const box = boxOf(picture);
    check(name, box, picture.parentElement);
    if (box.width < 80 || box.height < 10) problems.push(`squeezed: ${name}`);

    const labels = [...picture.querySelectorAll("text")].map((label) => [label, boxOf(label)]);
    labels.forEach(([label, a], i) => {
      if (parseFloat(getComputedStyle(label).fontSize) * box.width < 8 * picture.viewBox.baseVal.width) {
        problems.push(`too small: ${label.textContent}`);
      }
      for (const [other, b] of labels.slice(i + 1)) {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 3 && down > 3) problems.push(`overlapping: ${label.textContent}, ${other.textContent}`);
      }
    });
    for (const mark of picture.querySelectorAll("[clip-path]")) {
      const axes = picture.querySelector(`${mark.getAttribute("clip-path").slice(4, -1)} rect`);
      const [x, y, width, height] = ["x", "y", "width", "height"].map((side) => +axes.getAttribute(side));
      if (!isInside(edges(mark.getBBox()), edges({ x, y, width, height }), 3)) problems.push(`a mark outside the axes: ${name}`);
    }
    for (const label of picture.names ?? []) {
      if (!isInside(label, edges({ ...box.toJSON(), x: 0, y: 0 }))) problems.push(`cut off: ${label.text}`);
    }
  }
  return problems;
};
