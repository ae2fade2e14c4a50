// Members' text is only ever added as text nodes.
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), {className});
  made.append(...children);
  return made;
}

function textOf(column, row) {
  if (column.texts) return column.texts[column.codes[row]];
  return column.numbers[row]?.toLocaleString("en", {maximumSignificantDigits: 15, useGrouping: Math.abs(column.numbers[row]) >= 1e4});
}

function nameOf(data, row) {
  return textOf(data.name, row) || data.id[row];
}

function memberCard(data, words, row) {
  const lines = (className, texts) => texts.filter(Boolean).map(text => element("p", className, text));
  const name = nameOf(data, row);
  const about = new Set([data.id[row], ...data.place.map(column => textOf(column, row))]);
  const facts = data.facts.map(fact =>
    element("tr", "", element("th", "", fact.label), element("td", "", textOf(fact, row) ?? words.blank)));
  const card = element("div", "card",
    Object.assign(element("h4", "", name), {ariaLevel: 3}),
    ...lines("notice", [words.notice]),
    ...lines("about", [[...about].filter(text => text && text !== name).join(" · ")]),
    ...lines("tier", [data.tiers[data.tier[row]].label]),
    ...lines("note", data.notes.map(column => textOf(column, row))),
    element("table", "", ...facts));
  return Object.assign(card, {tabIndex: 0});  // it scrolls
}

// One popup turns through all the members under a finger, so those on one point can each be reached.
function openMembers(map, data, words, rows) {
  const popup = L.popup({minWidth: 210, maxWidth: 260});
  const content = element("div", "");
  const count = element("span", "");
  let at = 0;
  const turn = step => {
    at = (at + step + rows.length) % rows.length;
    count.textContent = words.nearby.replace("#", at + 1).replace("@", rows.length);
    content.firstChild.replaceWith(memberCard(data, words, rows[at]));
    popup.setLatLng([data.lat[rows[at]], data.lon[rows[at]]]).update();
  };
  const button = (sign, title, step) => Object.assign(element("button", "", sign), {title, ariaLabel: title, onclick: () => turn(step)});
  content.append("");
  if (rows.length > 1) content.append(element("div", "pager", button("‹", words.previous, -1), count, button("›", words.next, 1)));
  turn(0);
  popup.setContent(content).openOn(map);
}
