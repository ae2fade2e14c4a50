function showMembers(map, data, words) {
  const CHOSEN_ZOOM = 8.5, FITTED_ZOOM = 10;
  const view = map.getContainer().parentNode, all = view.querySelector(".all");
  const boxes = [...view.querySelectorAll(".legend input[value]")];
  let on = new Set(), chosen, ring, homeZoom, width, returning;
  const members = memberLayer(map, data, tier => on.has(tier));

  function filter() {
    on = new Set(boxes.filter(box => box.checked).map(box => Number(box.value)));
    if (all) all.checked = on.size === boxes.length;
    const count = data.tier.filter(tier => on.has(tier)).length;
    view.querySelector("output").textContent = words.shown.replace("#", count.toLocaleString("en", {useGrouping: count >= 1e4}));
  }
  view.querySelector(".legend").addEventListener("change", ({target}) => {
    if (target === all) boxes.forEach(box => box.checked = all.checked);
    filter();
    map.closePopup();
    members.paint();
  });

  // Until the visitor zooms, one finger scrolls the page and not the map.
  function allowDragging() {
    const free = Math.abs(map.getZoom() - homeZoom) > 0.2 || !matchMedia("(pointer: coarse)").matches;
    map.dragging[free ? "enable" : "disable"]();
  }
  function goHome() {
    map.closePopup().invalidateSize({pan: false});
    if (chosen) map.setView(chosen, CHOSEN_ZOOM, {animate: false});
    else map.fitBounds(data.bounds, {animate: false, paddingTopLeft: [14, 22], paddingBottomRight: [14, 58], maxZoom: FITTED_ZOOM});
    homeZoom = map.getZoom();
    allowDragging();
  }
  map.setMinZoom(0).setMaxZoom(16).on("zoomend", allowDragging);
  // A popup may have pushed the map aside, and a finger cannot drag it back.
  map.on("popupclose", () => returning = setTimeout(() => map.dragging.enabled() || goHome()));
  map.on("popupopen", () => clearTimeout(returning));
  map.on("click", ({layerPoint}) => {
    const rows = members.near(layerPoint);
    if (rows.length) openMembers(map, data, words, rows);
  });

  const controls = view.querySelector(".leaflet-control-zoom");
  const reset = controls.appendChild(Object.assign(element("a", "reset", "↺"), {href: "#", role: "button"}));
  L.DomEvent.on(reset, "click", L.DomEvent.stop).on(reset, "click", goHome);
  [words.zoomIn, words.zoomOut, words.reset].forEach((title, at) => Object.assign(controls.children[at], {title, ariaLabel: title}));
  L.control.scale({imperial: false, maxWidth: 130}).addTo(map);

  // Switches on these tiers, or all, and rings the member with this id.
  function focus({tiers, member}) {
    const row = data.id.indexOf(member), wanted = new Set([...tiers, data.tier[row]]);
    boxes.forEach(box => box.checked = !tiers.length || wanted.has(Number(box.value)));
    view.querySelector(".unplaced").hidden = member === null || row >= 0;
    chosen = row >= 0 && [data.lat[row], data.lon[row]];
    members.putOnTop(row);
    ring?.remove();
    if (chosen) {
      ring = L.marker(chosen, {icon: L.divIcon({className: "ring", iconSize: [28, 28]}), interactive: false, keyboard: false});
      // Below the ring, since a popup opens above it.
      ring.addTo(map).bindTooltip(element("span", "", nameOf(data, row)), {permanent: true, direction: "bottom", offset: [0, 14], className: "chosen"});
    }
    filter();
    if (width) {
      goHome();
      members.paint();
    }
  }
  // The app's page says what the talk is about, in map_focus.html.
  window.focusMap = focus;
  focus((window.frameElement && parent.mapFocus) || {tiers: [], member: data.chosen});
  new ResizeObserver(([{contentRect}]) => {
    if (contentRect.width && contentRect.width !== width) goHome();
    width = contentRect.width;
  }).observe(map.getContainer());
}
