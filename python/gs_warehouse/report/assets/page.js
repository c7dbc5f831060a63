// The tooltip, and the list of contents on a narrow screen. Names reach the page only
// through textContent and fillText.
function element(tag, textContent = "", more = {}) {
  return Object.assign(document.createElement(tag), { textContent }, more);
}

const tip = document.querySelector(".tip");
const hideTip = () => (tip.hidden = true);

// Beside the pointer, and always inside the window.
function showTip({ clientX, clientY }, lines) {
  tip.replaceChildren(...lines);
  Object.assign(tip.style, { left: 0, top: 0 });
  tip.hidden = false;
  const [across, down] = [tip.offsetWidth, tip.offsetHeight];
  const left = Math.min(clientX + 14, document.documentElement.clientWidth - across - 6);
  const top = clientY + down + 20 < innerHeight ? clientY + 14 : clientY - down - 14;
  Object.assign(tip.style, { left: `${Math.max(6, left)}px`, top: `${Math.max(6, top)}px` });
}
addEventListener("scroll", hideTip);
addEventListener("pointerdown", hideTip, { capture: true });

// A figure's tooltip is the nearest mark's row of its table.
for (const plot of document.querySelectorAll(".plot")) {
  const places = JSON.parse(plot.dataset.places);
  const table = plot.closest("figure").querySelector("table");
  const ring = plot.appendChild(element("i", "", { className: "ring" }));
  plot.onpointermove = plot.onpointerdown = (event) => {
    const { left, top, width, height } = plot.getBoundingClientRect();
    const distances = places.map(([x, y]) =>
      Math.hypot(left + x * width - event.clientX, top + y * height - event.clientY),
    );
    const nearest = distances.indexOf(Math.min(...distances));
    const [x, y] = places[nearest];
    Object.assign(ring.style, { left: `${100 * x}%`, top: `${100 * y}%` });
    const lines = [...table.tBodies[0].rows[nearest].cells].map((cell, i) => {
      const line = element("div", `${table.rows[0].cells[i].textContent}: `);
      line.append(element("b", cell.textContent));
      return line;
    });
    showTip(event, lines);
  };
  // A finger leaves as soon as it has tapped.
  plot.onpointerleave = ({ pointerType }) => pointerType === "touch" || hideTip();
}

const contents = document.querySelector("nav");
contents.addEventListener("click", () => contents.togglePopover(false));
