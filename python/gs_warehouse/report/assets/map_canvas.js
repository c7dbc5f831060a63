// Draws the dots on a 2-D canvas, which needs no WebGL. Communities come largest first.
const channels = (hex) => [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16));

// Both axes about zero, on one scale, the longer from -0.5 to 0.5.
function centred(...axes) {
  const ends = axes.map((a) => [Math.min, Math.max].map((f) => a.reduce((m, v) => f(m, v))));
  const span = Math.max(...ends.map(([low, high]) => high - low)) || 1;
  return axes.map((a, i) => a.map((v) => (v - (ends[i][0] + ends[i][1]) / 2) / span));
}

function mapCanvas(canvas, data) {
  const context = canvas.getContext("2d");
  const ids = [...data.labels.keys()];
  const [xs, ys] = centred(data.x, data.y);
  const smallest = Math.min(3.5, Math.max(0.6, 110 / Math.sqrt(ids.length)));
  const radii = data.users.map((n) => smallest + 6 * Math.sqrt(n / data.users[0]));
  const view = { x: 0, y: 0, zoom: 1 };
  // The unranked are drawn first, and the largest last.
  const isRanked = (id) => data.scores[id] !== null;
  const order = [...ids].sort((a, b) => isRanked(a) - isRanked(b) || b - a);
  let colours, packed, width, height, growth, chosen = null, marked = [], frame = 0;

  const scale = () => (Math.min(width, height) - 50) * view.zoom;
  const screenX = (id) => width / 2 + (xs[id] - view.x) * scale();
  const screenY = (id) => height / 2 - (ys[id] - view.y) * scale();
  const radius = (id) => radii[id] * growth;
  const isVisible = (x, y, by) => x > -by && y > -by && x < width + by && y < height + by;

  function redraw() {
    frame ||= requestAnimationFrame(() => draw());
  }

  function draw(size = [canvas.clientWidth, canvas.clientHeight], ratio = devicePixelRatio) {
    cancelAnimationFrame(frame);
    frame = 0;
    [width, height] = size;
    growth = Math.min((scale() / 600) ** 0.45, 1 + 2.5 / smallest);
    [canvas.width, canvas.height] = size.map((n) => n * ratio);
    if (!canvas.width || !canvas.height) return;
    const discs = paintSpecks(ratio);
    context.scale(ratio, ratio);
    context.globalAlpha = 0.85;
    for (const id of discs) {
      context.fillStyle = colours[id];
      circle(id, 0);
      context.fill();
    }
    context.globalAlpha = 1;
    context.strokeStyle = "#fff";
    for (const id of marked.slice(0, 500)) {
      context.lineWidth = id === chosen ? 3 : 1.2;
      circle(id, 2);
      context.stroke();
    }
    label(new Set(marked.slice(0, 30).concat(ids)));
  }

  // Tiny dots go straight into the pixels, which is several times quicker than a call
  // to the canvas for each. Returns the visible dots that are too large for that.
  function paintSpecks(ratio) {
    const [columns, lines] = [canvas.width, canvas.height];
    const image = context.createImageData(columns, lines);
    const pixels = new Uint32Array(image.data.buffer);
    const discs = [];
    for (const id of order) {
      const x = screenX(id), y = screenY(id), r = radius(id);
      if (!isVisible(x, y, 20)) continue;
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

  // Names as many of the first visible candidates as fit side by side, inside the edges.
  function label(candidates) {
    Object.assign(context, {
      font: "12px system-ui, sans-serif", textAlign: "center", lineJoin: "round",
      lineWidth: 3, strokeStyle: "#111a28", fillStyle: "#f2f4f8",
    });
    const placed = [];
    let tries = 400;
    for (const id of candidates) {
      const y = screenY(id) - radius(id) - 5;
      if (!isVisible(screenX(id), screenY(id), 0) || y < 14) continue;
      if (!tries-- || placed.length > (width * height) / 11000) break;
      const text = data.labels[id].replace(/^(.{26}).{2,}/su, "$1…");
      const half = context.measureText(text).width / 2 + 6;
      const x = Math.max(half, Math.min(width - half, screenX(id)));
      if (placed.some((p) => Math.abs(p.x - x) < p.half + half && Math.abs(p.y - y) < 22)) continue;
      placed.push({ x, y, half });
      context.strokeText(text, x, y);
      context.fillText(text, x, y);
    }
  }

  new ResizeObserver(redraw).observe(canvas);
  // A sheet of paper has one shape, whatever the window's is.
  addEventListener("beforeprint", () => draw([700, 600], 2));
  addEventListener("afterprint", redraw);

  return {
    colour(colourOf) {
      // The canvas gives any colour back as #rrggbb.
      colours = ids.map((id) => {
        context.fillStyle = colourOf(id);
        return context.fillStyle;
      });
      const bytes = colours.flatMap((hex) => [...channels(hex), 255]);
      packed = new Uint32Array(Uint8Array.from(bytes).buffer);
      redraw();
    },
    mark(some, boldest = null) {
      [marked, chosen] = [some, boldest];
      redraw();
    },
    nearest(reach, x = width / 2, y = height / 2) {
      let [best, least] = [null, reach];
      for (const id of ids) {
        const dx = screenX(id) - x, dy = screenY(id) - y;
        const distance = Math.sqrt(dx * dx + dy * dy) - radius(id);
        if (distance < least) [best, least] = [id, distance];
      }
      return best;
    },
    centre(id) {
      const zoom = Math.max(view.zoom, Math.sqrt(ids.length) / 10);
      Object.assign(view, { x: xs[id], y: ys[id], zoom });
      redraw();
    },
    move(dx, dy) {
      view.x -= dx / scale();
      view.y += dy / scale();
      redraw();
    },
    zoom(factor, x = width / 2, y = height / 2) {
      const before = scale();
      view.zoom = Math.min(300, Math.max(1, view.zoom * factor));
      view.x += (x - width / 2) * (1 / before - 1 / scale());
      view.y -= (y - height / 2) * (1 / before - 1 / scale());
      redraw();
    },
    reset() {
      Object.assign(view, { x: 0, y: 0, zoom: 1 });
      redraw();
    },
  };
}
