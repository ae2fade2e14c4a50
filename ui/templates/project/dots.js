// Paints members and place names on one canvas. `isOn` says whether a class is switched on.
function memberLayer(map, data, isOn) {
  const FINGER = 16, CLOSE_UP = 7.5, MOST_NAMES = 40, FEW = 150, COLOURS = 7, RARE = 0.08, GOLDEN = 0.6180339887;
  const projected = data.lat.map((lat, row) => map.project([lat, data.lon[row]], 0));
  const sizes = {};
  for (const tier of data.tier) sizes[tier] = (sizes[tier] || 0) + 1;
  // Scrambled, or the class on top would seem to fill crowded places. Only rare classes and the chosen one go above.
  const depth = data.tier.map((tier, row) => (row * GOLDEN) % 1 + (sizes[tier] < RARE * data.tier.length));
  const usual = [...depth.keys()].sort((a, b) => depth[a] - depth[b]);
  let order = usual;
  const putOnTop = chosen => order = chosen < 0 ? usual : [...usual.filter(row => row !== chosen), chosen];
  // For each member, the first one on its point; null if it is alone there.
  const firsts = new Map(), shared = data.tier.map(() => null);
  data.lat.forEach((lat, row) => {
    const point = `${lat} ${data.lon[row]}`, first = firsts.get(point);
    if (first === undefined) firsts.set(point, row);
    else shared[row] = shared[first] = first;
  });
  map.createPane("members").style.zIndex = 450;
  // Leaflet's own canvas, which follows pans and zooms, with our painting in place of its paths.
  const layer = new (L.Canvas.extend({_draw: paint}))({pane: "members", padding: 0.25});
  const sprites = {};

  function spotsWithin(bounds) {
    const scale = map.getZoomScale(map.getZoom(), 0), origin = map.getPixelOrigin(), spots = [];
    for (const row of order) {
      const x = projected[row].x * scale - origin.x, y = projected[row].y * scale - origin.y;
      const inside = x >= bounds.min.x && x <= bounds.max.x && y >= bounds.min.y && y <= bounds.max.y;
      if (inside && isOn(data.tier[row])) spots.push({row, x, y});
    }
    return spots;
  }

  function sprite(tier, hollow, radius) {
    const canvas = document.createElement("canvas"), pen = canvas.getContext("2d"), density = L.Browser.retina ? 2 : 1;
    const {colour, shape} = data.tiers[tier], path = new Path2D(shape);
    canvas.width = canvas.height = 4 * radius * density;
    pen.setTransform(radius * density, 0, 0, radius * density, canvas.width / 2, canvas.width / 2);
    Object.assign(pen, hollow
      ? {fillStyle: "#fff", strokeStyle: colour, lineWidth: 0.4}
      : {fillStyle: colour, strokeStyle: "#fff", lineWidth: 0.15});
    pen.fill(path);
    if (hollow || radius > 2) pen.stroke(path);
    return canvas;
  }

  // Leaves out a text that would overlap one of `taken`.
  function write(pen, taken, text, at, font) {
    Object.assign(pen, {font: `${font} system-ui, sans-serif`, textAlign: "center", lineJoin: "round"});
    Object.assign(pen, {lineWidth: 3, strokeStyle: "#fffd", fillStyle: "#17201a"});
    const half = [pen.measureText(text).width / 2 + 4, 8], box = L.bounds(at.subtract(half), at.add(half));
    if (taken.some(other => other.overlaps(box))) return;
    taken.push(box);
    pen.strokeText(text, at.x, at.y);
    pen.fillText(text, at.x, at.y);
  }

  // No zoom parts the members on one point, such as a county's seat, so it carries their count. Fullest first.
  function stacksOf(spots) {
    const stacks = new Map();
    for (const spot of spots) {
      const point = shared[spot.row];
      if (point !== null) stacks.set(point, {...spot, count: (stacks.get(point)?.count ?? 0) + 1});
    }
    return [...stacks.values()].filter(stack => stack.count > 1).sort((a, b) => b.count - a.count);
  }

  function writeNames(pen, bounds, numbered, stacks) {
    const taken = [];
    for (const {x, y, count} of stacks.slice(0, FEW)) write(pen, taken, `×${count}`, L.point(x + 16 + 4 * (count > 9), y + 5), "700 14px");
    const most = taken.length + MOST_NAMES;
    for (const [name, lat, lon, major] of data.places) {
      if (taken.length === most || (!major && map.getZoom() < CLOSE_UP)) break;
      const at = map.latLngToLayerPoint([lat, lon]).add([0, -10]);
      if (bounds.contains(at)) write(pen, taken, name, at, major ? "700 14px" : "14px");
    }
    for (const {row, x, y} of numbered) write(pen, taken, data.tier[row], L.point(x, y + 20), "14px");
  }

  function paint() {
    const pen = layer._ctx, bounds = layer._bounds, spots = spotsWithin(bounds);
    const room = map.getSize().x * map.getSize().y / spots.length;
    const radius = room > 1500 ? 6 : room > 500 ? 5 : room > 100 ? 4 : room > 30 ? 3 : 2;
    // Of the marks that would cover one another, only the top one is painted.
    const cell = radius / 2, across = Math.ceil(bounds.getSize().x / cell) + 1, top = new Map();
    for (const spot of spots) {
      const key = Math.floor((spot.y - bounds.min.y) / cell) * across + Math.floor((spot.x - bounds.min.x) / cell);
      top.delete(key);
      top.set(key, spot);
    }
    pen.clearRect(bounds.min.x, bounds.min.y, bounds.getSize().x, bounds.getSize().y);
    for (const {row, x, y} of top.values()) {
      const tier = data.tier[row], hollow = data.hollow[row];
      const image = sprites[tier * 100 + hollow * 10 + radius] ??= sprite(tier, hollow, radius);
      pen.drawImage(image, Math.round(x) - 2 * radius, Math.round(y) - 2 * radius, 4 * radius, 4 * radius);
    }
    // Once colours repeat, marks that have room carry their class's number.
    const numbered = top.size <= FEW && Object.keys(data.tiers).length > COLOURS;
    writeNames(pen, bounds, numbered ? [...top.values()].reverse() : [], stacksOf(spots));
  }

  // The members under a finger, nearest first.
  function near(point) {
    const spots = spotsWithin(L.bounds(point.subtract([FINGER, FINGER]), point.add([FINGER, FINGER]))).reverse();
    const distance = spot => Math.hypot(spot.x - point.x, spot.y - point.y);
    return spots.sort((a, b) => distance(a) - distance(b)).map(spot => spot.row);
  }

  layer.addTo(map);
  return {paint, near, putOnTop};
}
