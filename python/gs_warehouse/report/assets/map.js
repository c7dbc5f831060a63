// The map's panels and controls. The chosen community lives in the page's address, so
// it can be linked to, and the browser's history is the way back along a walk.
const RESULTS_AT_A_TIME = 100;

for (const root of document.querySelectorAll(".map")) {
  const part = (selector) => root.querySelector(selector);
  const data = JSON.parse(part("script").textContent);
  const [canvas, input, results] = ["canvas", "input", ".results"].map(part);
  const picture = mapCanvas(canvas, data);
  const ids = [...data.labels.keys()];
  const search = searcher(ids.map((id) => [data.labels[id], data.names[id]].filter(Boolean)));
  const home = `#${root.closest("section").id}`;
  let chosen = null, listed = [];

  // Colours

  const spectrum = data.spectrum.map(channels);
  const unranked = getComputedStyle(root).getPropertyValue("--unranked");

  function scoreColour(id) {
    if (data.scores[id] === null) return unranked;
    const at = (data.percentiles[id] / 100) * (spectrum.length - 1);
    const [from, to] = [Math.floor(at), Math.ceil(at)].map((i) => spectrum[i]);
    return `rgb(${from.map((start, i) => Math.round(start + (to[i] - start) * (at % 1)))})`;
  }

  const clusterColour = (n) => `hsl(${(n * 137.5) % 360}, 68%, ${56 + (n % 3) * 9}%)`;

  function recolour() {
    const byScore = part("select").value === "score";
    picture.colour(byScore ? scoreColour : (id) => clusterColour(data.clusters[id]));
    [part(".key").hidden, part(".clusters").hidden] = [!byScore, byScore];
  }
  part("select").onchange = recolour;

  for (const [cluster, name] of Object.entries(data.clusterNames)) {
    const entry = part(".clusters").appendChild(element("button", name));
    entry.prepend(element("i", "", { className: "dot", style: `background: ${clusterColour(cluster)}` }));
    entry.onclick = () => {
      const members = ids.filter((id) => data.clusters[id] === +cluster);
      list(members, `${members.length.toLocaleString("en")} in this cluster`);
    };
  }

  // Addresses. With their owners hidden, repositories can share a name: `n` counts them.

  const nameOf = (id) => data.names[id] || data.labels[id];
  const seen = new Map();
  const repeats = ids.map((id) => seen.set(nameOf(id), (seen.get(nameOf(id)) ?? 0) + 1).get(nameOf(id)));

  function address(id) {
    if (id === null) return home;
    return `${home}?community=${encodeURIComponent(nameOf(id))}${repeats[id] > 1 ? `&n=${repeats[id]}` : ""}`;
  }

  function go(id) {
    if (id !== chosen) history.pushState({ from: chosen === null ? null : data.labels[chosen] }, "", address(id));
    choose(id);
  }

  function visit(id) {
    go(id);
    picture.centre(id);
    canvas.focus({ preventScroll: true });
    canvas.scrollIntoView({ block: "nearest" });
  }

  function followAddress() {
    if (!location.hash.startsWith(`${home}?`)) return choose(null);
    const query = new URLSearchParams(location.hash.slice(home.length));
    const [name, n] = [query.get("community") ?? "", +(query.get("n") ?? 1)];
    const id = ids.find((id) => nameOf(id) === name && repeats[id] === n) ?? null;
    choose(id);
    if (id === null) find((input.value = name));
    else picture.centre(id);
    if (!history.state) root.closest("section").scrollIntoView();
  }
  addEventListener("popstate", followAddress);

  // Panels

  function link(id) {
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      visit(id);
    };
    return element("a", data.labels[id], { href: address(id), onclick });
  }

  function describe(id) {
    const [score, half] = [data.scores[id], data.margins[id]];
    const margin = half === null ? "" : ` ± ${half.toFixed(half < 0.001 ? 4 : 3)}`;
    const lines = [
      data.names[id],
      score === null ? "Too few scored users to rank" : `GS-score ${score.toFixed(3)}${margin}`,
      score !== null && `Percentile ${Math.round(data.percentiles[id])} among communities`,
      `${data.users[id].toLocaleString("en")} users`,
      `Cluster: ${data.clusterNames[data.clusters[id]]}`,
    ];
    return [element("b", data.labels[id]), ...lines.filter(Boolean).map((l) => element("div", l))];
  }

  function choose(id) {
    chosen = id;
    list([], "");
    part(".chosen").replaceChildren();
    if (id === null) return;
    const from = history.state?.from ?? null;
    if (from !== null) {
      const back = element("button", `← Back to ${from}`, { onclick: keys.Backspace });
      part(".chosen").append(back);
    }
    const neighbours = element("ol");
    for (const other of data.neighbours[id]) neighbours.appendChild(element("li")).append(link(other));
    part(".chosen").append(...describe(id), element("small", "Nearest communities"), neighbours);
  }

  function list(some, heading) {
    listed = some;
    part(".count").textContent = heading;
    results.replaceChildren();
    listMore();
    if (heading || chosen === null) picture.mark(some);
    else picture.mark([chosen, ...data.neighbours[chosen]], chosen);
  }

  function listMore() {
    const count = results.childElementCount;
    // The arrow keys go through these, and Tab goes past them.
    for (const id of listed.slice(count, count + RESULTS_AT_A_TIME)) results.appendChild(link(id)).tabIndex = -1;
  }
  results.onscroll = () => {
    if (results.scrollHeight - results.scrollTop < 3 * results.clientHeight) listMore();
  };

  function find(text) {
    if (!text) return list([], "");
    const { found, similar } = search(text);
    if (found.length) list(found, `${found.length.toLocaleString("en")} found`);
    else list(similar, `None found on the map.${similar.length ? " Did you mean:" : ""}`);
  }
  input.oninput = input.onfocus = () => find(input.value.trim());

  // The keyboard

  part(".finder").onkeydown = (event) => {
    const { key, target } = event;
    if (key === "ArrowDown") (target.href ? target.nextSibling : results.firstChild)?.focus();
    else if (key === "ArrowUp") (target.previousSibling?.href ? target.previousSibling : input).focus();
    else if (key === "Enter" && target === input && listed.length) visit(listed[0]);
    else if (key === "Escape") {
      find((input.value = ""));
      canvas.focus({ preventScroll: true });
    } else return;
    event.preventDefault();
  };

  const keys = {
    ArrowLeft: () => picture.move(60, 0),
    ArrowRight: () => picture.move(-60, 0),
    ArrowUp: () => picture.move(0, 60),
    ArrowDown: () => picture.move(0, -60),
    "+": () => picture.zoom(2),
    "=": () => picture.zoom(2),
    "-": () => picture.zoom(0.5),
    "/": () => input.focus(),
    Enter: () => go(picture.nearest(Infinity)),
    Escape: () => go(null),
    Backspace() {
      canvas.focus({ preventScroll: true });
      if (chosen !== null && history.state) history.back();
    },
    0() {
      input.value = "";
      go(null);
      picture.reset();
    },
  };
  root.onkeydown = (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.closest(".finder, select") || (key === "Enter" && target !== canvas)) return;
    const neighbour = data.neighbours[chosen]?.[key - 1];
    if (neighbour !== undefined) visit(neighbour);
    else if (keys[key]) keys[key]();
    else return;
    event.preventDefault();
  };
  for (const button of root.querySelectorAll("[data-key]")) button.onclick = keys[button.dataset.key];

  // The mouse and fingers. One pointer drags, and two pinch.

  const pointers = new Map();
  let travelled = 0;

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    travelled = pointers.size > 1 ? Infinity : 0;
  };
  canvas.onpointermove = (event) => {
    const { offsetX: x, offsetY: y, pointerId } = event;
    if (!pointers.has(pointerId)) {
      const id = picture.nearest(8, x, y);
      return id === null ? hideTip() : showTip(event, describe(id));
    }
    const [fromX, fromY] = pointers.get(pointerId);
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    pointers.set(pointerId, [x, y]);
    travelled += Math.hypot(x - fromX, y - fromY);
    picture.move((x - fromX) / pointers.size, (y - fromY) / pointers.size);
    if (!other) return;
    const apart = (x, y) => Math.hypot(x - other[0], y - other[1]) || 1;
    picture.zoom(apart(x, y) / apart(fromX, fromY), (x + other[0]) / 2, (y + other[1]) / 2);
  };
  canvas.onpointerup = (event) => {
    if (!pointers.delete(event.pointerId)) return;
    const reach = event.pointerType === "touch" ? 16 : 8;
    if (travelled < reach / 2) go(picture.nearest(reach, event.offsetX, event.offsetY));
    canvas.focus({ preventScroll: true });
  };
  canvas.onpointerleave = canvas.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    hideTip();
  };
  // Until the map is clicked, the wheel scrolls the page.
  canvas.onwheel = (event) => {
    if (!root.contains(document.activeElement) && !event.ctrlKey) return;
    event.preventDefault();
    picture.zoom(2 ** (-event.deltaY / 300), event.offsetX, event.offsetY);
  };

  recolour();
  followAddress();
}
