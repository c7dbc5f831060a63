// The map of communities, on a 2-D canvas: it needs no WebGL. Communities come
// largest first. Names reach the page only through textContent and fillText.
for (const root of document.querySelectorAll(".map")) {
  const part = (selector) => root.querySelector(selector);
  const data = JSON.parse(part("script").textContent);
  const [canvas, input, tip] = [part("canvas"), part("input"), part(".tip")];
  const context = canvas.getContext("2d");
  const ids = data.labels.map((_, id) => id);
  const searchable = ids.map((id) => fold(`${data.labels[id]} ${data.names[id]}`));
  const [xs, ys] = centred(data.x, data.y);
  const smallest = Math.min(3.5, Math.max(0.6, 110 / Math.sqrt(ids.length)));
  const radii = data.users.map((n) => smallest + 6 * Math.sqrt(n / data.users[0]));
  const view = { x: 0, y: 0, zoom: 1 };
  const channels = (hex) => [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16));
  const spectrum = data.spectrum.map(channels);
  // The unranked are drawn first, and the largest last.
  const isRanked = (id) => data.scores[id] !== null;
  const order = [...ids].sort((a, b) => isRanked(a) - isRanked(b) || b - a);
  let colours, packed, width, height, chosen = null, found = [], frame = 0, drag = null;

  function fold(text) {
    return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  }

  // Both axes about zero, on one scale, the longer from -0.5 to 0.5.
  function centred(...axes) {
    const ends = axes.map((a) => [Math.min, Math.max].map((f) => a.reduce((m, v) => f(m, v))));
    const span = Math.max(...ends.map(([low, high]) => high - low)) || 1;
    return axes.map((a, i) => a.map((v) => (v - (ends[i][0] + ends[i][1]) / 2) / span));
  }

  const scale = () => Math.min(width - 60, height - 130) * view.zoom;
  const screenX = (id) => width / 2 + (xs[id] - view.x) * scale();
  const screenY = (id) => height / 2 - (ys[id] - view.y) * scale();
  const radius = (id) => radii[id] * view.growth;
  const isVisible = (x, y) => x > -20 && y > -20 && x < width + 20 && y < height + 20;

  function scoreColour(id) {
    if (!isRanked(id)) return "#465062";
    const at = (data.percentiles[id] / 100) * (spectrum.length - 1);
    const [from, to] = [Math.floor(at), Math.ceil(at)].map((i) => spectrum[i]);
    return `rgb(${from.map((start, i) => Math.round(start + (to[i] - start) * (at % 1)))})`;
  }

  function clusterColour(id) {
    const cluster = data.clusters[id];
    return `hsl(${(cluster * 137.5) % 360}, 68%, ${56 + (cluster % 3) * 9}%)`;
  }

  function recolour() {
    const byScore = part("select").value === "score";
    // The canvas gives any colour back as #rrggbb.
    colours = ids.map((id) => {
      context.fillStyle = byScore ? scoreColour(id) : clusterColour(id);
      return context.fillStyle;
    });
    const bytes = colours.flatMap((hex) => [...channels(hex), 255]);
    packed = new Uint32Array(Uint8Array.from(bytes).buffer);
    part(".key").hidden = !byScore;
    redraw();
  }

  function redraw() {
    frame ||= requestAnimationFrame(draw);
  }

  function draw() {
    frame = 0;
    view.growth = Math.min(view.zoom ** 0.45, 1 + 2.5 / smallest);
    [width, height] = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = [width, height].map((n) => n * devicePixelRatio);
    if (!canvas.width || !canvas.height) return;
    const discs = paintSpecks();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.globalAlpha = 0.85;
    for (const id of discs) {
      context.fillStyle = colours[id];
      circle(id, 0);
      context.fill();
    }
    const marked = chosen === null ? found : [chosen, ...data.neighbours[chosen]];
    context.globalAlpha = 1;
    context.strokeStyle = "#fff";
    for (const id of marked.slice(0, 500)) {
      context.lineWidth = id === chosen ? 3 : 1.2;
      circle(id, 2);
      context.stroke();
    }
    label(marked.slice(0, 30).concat(ids));
  }

  // Tiny dots go straight into the pixels, which is several times quicker than a call
  // to the canvas for each. Returns the visible dots that are too large for that.
  function paintSpecks() {
    const [columns, lines, ratio] = [canvas.width, canvas.height, devicePixelRatio];
    const image = context.createImageData(columns, lines);
    const pixels = new Uint32Array(image.data.buffer);
    const discs = [];
    for (const id of order) {
      const x = screenX(id), y = screenY(id), r = radius(id);
      if (!isVisible(x, y)) continue;
      if (r > 1.7) {
        discs.push(id);
        continue;
      }
      const side = Math.max(1, Math.round(1.8 * r * ratio));
      const left = Math.round(x * ratio - side / 2), top = Math.round(y * ratio - side / 2);
      if (left < 0 || top < 0 || left + side > columns || top + side > lines) continue;
      for (let line = top; line < top + side; line++) {
        for (let i = 0; i < side; i++) pixels[line * columns + left + i] = packed[id];
      }
    }
    context.putImageData(image, 0, 0);
    return discs;
  }

  function circle(id, margin) {
    context.beginPath();
    context.arc(screenX(id), screenY(id), radius(id) + margin, 0, 7);
  }

  // Names as many of the first visible candidates as fit side by side.
  function label(candidates) {
    Object.assign(context, {
      font: "12px system-ui, sans-serif", textAlign: "center", lineJoin: "round",
      lineWidth: 3, strokeStyle: "#111a28", fillStyle: "#f2f4f8",
    });
    const placed = [];
    let tries = 400;
    for (const id of candidates) {
      const [x, y] = [screenX(id), screenY(id) - radius(id) - 5];
      if (!isVisible(x, y)) continue;
      if (!tries-- || placed.length === 45) break;
      const text = data.labels[id].slice(0, 32);
      const half = context.measureText(text).width / 2 + 6;
      if (placed.some((p) => Math.abs(p.x - x) < p.half + half && Math.abs(p.y - y) < 22)) continue;
      placed.push({ x, y, half });
      context.strokeText(text, x, y);
      context.fillText(text, x, y);
    }
  }

  function nearest({ offsetX, offsetY }) {
    let [best, least] = [null, 8];
    for (const id of ids) {
      const [dx, dy] = [screenX(id) - offsetX, screenY(id) - offsetY];
      if (Math.abs(dx) > 40 || Math.abs(dy) > 40) continue;
      const distance = Math.hypot(dx, dy) - radius(id);
      if (distance < least) [best, least] = [id, distance];
    }
    return best;
  }

  function zoomBy(factor, x = width / 2, y = height / 2) {
    const before = scale();
    view.zoom = Math.min(300, Math.max(1, view.zoom * factor));
    view.x += (x - width / 2) * (1 / before - 1 / scale());
    view.y -= (y - height / 2) * (1 / before - 1 / scale());
    redraw();
  }

  function element(tag, textContent, more = {}) {
    return Object.assign(document.createElement(tag), { textContent }, more);
  }

  const link = (id) => element("button", data.labels[id], { onclick: () => visit(id) });

  function describe(id) {
    const [score, error] = [data.scores[id], data.errors[id]];
    const margin = error === null ? "" : ` ± ${(1.96 * error).toFixed(3)}`;
    const lines = [
      data.names[id],
      isRanked(id) ? `GS-score ${score.toFixed(3)}${margin}` : "Too few scored users to rank",
      isRanked(id) && `Percentile ${Math.round(data.percentiles[id])} among communities`,
      `${data.users[id].toLocaleString("en")} users`,
      `Cluster: ${data.clusterNames[data.clusters[id]]}`,
    ];
    return [element("b", data.labels[id]), ...lines.filter(Boolean).map((l) => element("div", l))];
  }

  function choose(id) {
    chosen = id;
    part(".results").replaceChildren();
    part(".chosen").replaceChildren(
      ...(id === null
        ? []
        : [...describe(id), element("small", "Nearest communities"), ...data.neighbours[id].map(link)]),
    );
    redraw();
  }

  function visit(id) {
    const zoom = Math.max(view.zoom, Math.sqrt(ids.length) / 10);
    Object.assign(view, { x: xs[id], y: ys[id], zoom });
    choose(id);
  }

  input.oninput = () => {
    const query = fold(input.value.trim());
    // A repository is found by its full name even where its owner is hidden.
    const hidden = query.replace(/^[^/]+\//, fold("…/"));
    const isExact = (id) => fold(data.labels[id]) === query;
    found = ids.filter((id) => query && (searchable[id].includes(query) || searchable[id].startsWith(hidden)));
    found = [...new Set([...found.filter(isExact), ...found])];
    choose(null);
    if (!query) return;
    const count = found.length ? `${found.length.toLocaleString("en")} found` : "None found on the map";
    part(".results").append(element("small", count), ...found.slice(0, 8).map(link));
  };
  input.onkeydown = ({ key }) => {
    if (key === "Enter" && found.length) visit(found[0]);
  };
  part("select").onchange = recolour;
  for (const button of root.querySelectorAll("[data-zoom]")) {
    button.onclick = () => {
      if (+button.dataset.zoom) return zoomBy(+button.dataset.zoom);
      Object.assign(view, { x: 0, y: 0, zoom: 1 });
      input.value = "";
      input.oninput();
    };
  }
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    drag = { x: event.offsetX, y: event.offsetY, distance: 0 };
  };
  canvas.onpointermove = (event) => {
    const { offsetX: x, offsetY: y } = event;
    const id = drag ? null : nearest(event);
    tip.hidden = id === null;
    if (drag) {
      view.x -= (x - drag.x) / scale();
      view.y += (y - drag.y) / scale();
      drag = { x, y, distance: drag.distance + Math.hypot(x - drag.x, y - drag.y) };
      redraw();
    } else if (id !== null) {
      tip.replaceChildren(...describe(id));
      tip.style.left = `${Math.min(x + 14, width - tip.offsetWidth - 8)}px`;
      tip.style.top = `${Math.min(y + 14, height - tip.offsetHeight - 8)}px`;
    }
  };
  canvas.onpointerup = (event) => {
    if (drag?.distance < 4) choose(nearest(event));
    drag = null;
  };
  canvas.onpointerleave = canvas.onpointercancel = () => {
    [tip.hidden, drag] = [true, null];
  };
  // Until the map is clicked, the wheel scrolls the page.
  canvas.onwheel = (event) => {
    if (!root.contains(document.activeElement) && !event.ctrlKey) return;
    event.preventDefault();
    zoomBy(2 ** (-event.deltaY / 300), event.offsetX, event.offsetY);
  };
  new ResizeObserver(redraw).observe(canvas);
  recolour();
}
