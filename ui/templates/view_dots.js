// Paints members and place names on one canvas. `isOn` says whether a class is switched on.
function memberLayer(map, data, isOn) {
  const FINGER = 16, CLOSE_UP = 7.5, MOST_NAMES = 40, FEW = 150, COLOURS = 7;
  const projected = data.lat.map((lat, row) => map.project([lat, data.lon[row]], 0));
  const sizes = {};
  for (const tier of data.tier) sizes[tier] = (sizes[tier] || 0) + 1;
  // Small classes go on top.
  const order = [...data.tier.keys()].sort((a, b) => sizes[data.tier[b]] - sizes[data.tier[a]]);
  map.createPane("members").style.zIndex = 450;
  const layer = L.canvas({pane: "members", padding: 0.25}).addTo(map);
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

  function write(pen, text, x, y, font) {
    Object.assign(pen, {font: `${font} system-ui, sans-serif`, textAlign: "center", lineJoin: "round", lineWidth: 3, strokeStyle: "#fffd", fillStyle: "#39433c"});
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }

  function writeNames(pen, bounds) {
    const taken = [];
    for (const [name, lat, lon, major] of data.places) {
      if (taken.length === MOST_NAMES || (!major && map.getZoom() < CLOSE_UP)) break;
      const at = map.latLngToLayerPoint([lat, lon]).add([0, -10]);
      if (!bounds.contains(at)) continue;
      const half = [pen.measureText(name).width / 2 + 6, 10], box = L.bounds(at.subtract(half), at.add(half));
      if (taken.some(other => other.overlaps(box))) continue;
      taken.push(box);
      write(pen, name, at.x, at.y, major ? "700 12px" : "11px");
    }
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
    const numbered = top.size <= FEW && Object.keys(data.tiers).length > COLOURS;
    pen.clearRect(bounds.min.x, bounds.min.y, bounds.getSize().x, bounds.getSize().y);
    for (const {row, x, y} of top.values()) {
      const tier = data.tier[row], hollow = data.hollow[row];
      const image = sprites[tier * 100 + hollow * 10 + radius] ??= sprite(tier, hollow, radius);
      pen.drawImage(image, Math.round(x) - 2 * radius, Math.round(y) - 2 * radius, 4 * radius, 4 * radius);
      if (numbered) write(pen, tier, x, y + 18, "11px");
    }
    writeNames(pen, bounds);
  }

  // The members under a finger, nearest first.
  function near(point) {
    const spots = spotsWithin(L.bounds(point.subtract([FINGER, FINGER]), point.add([FINGER, FINGER]))).reverse();
    const distance = spot => Math.hypot(spot.x - point.x, spot.y - point.y);
    return spots.sort((a, b) => distance(a) - distance(b)).map(spot => spot.row);
  }

  layer.on("update", paint);
  return {paint, near};
}
