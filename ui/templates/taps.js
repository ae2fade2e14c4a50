// Makes a double tap, a double click or a double Enter count once, and keeps a tap off what has only just appeared.
// It runs on every page, and knows nothing of the server. An ignored tap is announced as a "gs-ignored" event.
(() => {
  const DOUBLE_TAP_MS = 1300, SAME_SPOT_PX = 32;
  // How long a control must have been in view: under the finger, and anywhere else.
  const READING_MS = 700, GLANCE_MS = 250;
  // The parts of one double tap that was meant as such are not worth a notice.
  const BOUNCE_MS = 350;
  // The app scrolls to its reply within this time of drawing it.
  const APP_SCROLL_MS = 250;
  const SUBMIT_AGAIN_MS = 20000;
  const CONTROLS = "a[href]:not([hidden]), button, summary, label, [role=option], iframe";
  const TEXT_BOXES = "textarea, input:not([type=checkbox]):not([type=radio])";
  const REST_OF_A_TAP = ["pointerup", "mousedown", "mouseup", "touchstart", "touchend", "click", "dblclick"];

  let last = null;  // the last tap that acted: {at, x, y, control}, or {at, key}
  let touch = null;  // the tap that is being made
  let places = new Map(), changedAt = -Infinity, scrolledAt = -Infinity, looking = false;

  // Notes since when each control has had its words and its place: -Infinity if it had them at the last tap.
  const look = () => {
    const now = performance.now(), before = places, main = window.gsPage && gsPage.scroller();
    places = new Map();
    for (const control of document.querySelectorAll(CONTROLS)) {
      const box = control.getBoundingClientRect(), was = before.get(control), words = control.textContent;
      const x = box.left, y = box.top + (main && main.contains(control) ? main.scrollTop : 0);
      const stayed = was && was.words === words && Math.hypot(was.x - x, was.y - y) < 12;
      places.set(control, stayed ? was : {x, y, words, since: now});
      if (!stayed) changedAt = now;
    }
  };
  const lookAtNextFrame = () => {
    if (looking || !last) return;
    looking = true;
    requestAnimationFrame(() => { looking = false; look(); });
  };

  const whyIgnored = ({at, x, y, control}) => {
    if (!last) return null;
    const place = places.get(control), near = Math.hypot(x - last.x, y - last.y) < SAME_SPOT_PX;
    const since = Math.max(place ? place.since : at, scrolledAt), known = since === -Infinity;
    const same = control === last.control && (near || control.tagName !== "IFRAME");
    if (at - last.at < DOUBLE_TAP_MS && (same || (near && !known))) return "double";
    return control && !known && at - since < (near ? READING_MS : GLANCE_MS) ? "unseen" : null;
  };
  const announce = (why, at) => {
    if (last && at - last.at > BOUNCE_MS) dispatchEvent(new CustomEvent("gs-ignored", {detail: why}));
  };
  const remember = (tap) => {
    look();
    for (const place of places.values()) place.since = -Infinity;
    changedAt = scrolledAt = -Infinity;
    last = {...tap, at: performance.now()};
  };
  const forget = () => { last = null; };
  const stop = (event) => {
    event.stopImmediatePropagation();
    if (!/^(pointer|touchstart)/.test(event.type)) event.preventDefault();  // a swipe still scrolls
  };

  // In a map's frame only a tap that follows a link of the page acts, so zooming is never held back.
  const watchTaps = (view, frame) => {
    view.addEventListener("pointerdown", (event) => {
      const corner = frame ? frame.getBoundingClientRect() : {left: 0, top: 0};
      touch = {
        at: performance.now(),
        x: event.clientX + corner.left,
        y: event.clientY + corner.top,
        control: frame || event.target.closest(CONTROLS),
      };
      touch.ignored = whyIgnored(touch);
      if (touch.ignored) stop(event);
    }, true);
    for (const type of REST_OF_A_TAP) {
      view.addEventListener(type, (event) => {
        if (!touch || !event.isTrusted || performance.now() - touch.liftedAt > DOUBLE_TAP_MS) return;
        if (touch.ignored) stop(event);
        if (type !== "pointerup") return;
        touch.liftedAt = performance.now();
        if (touch.ignored) announce(touch.ignored, touch.at);
        else if (touch.control && !frame) remember(touch);
        else forget();
      }, {capture: true, passive: type === "touchstart"});
    }
    view.addEventListener("pointercancel", () => { touch = last = null; }, true);  // it became a swipe
  };
  watchTaps(window, null);
  document.addEventListener("load", ({target}) => {
    if (target.tagName === "IFRAME" && target.contentDocument) watchTaps(target.contentWindow, target);
  }, true);
  addEventListener("click", (event) => {
    if (touch && event.target.matches("a[data-site]")) remember(touch);
  }, true);

  addEventListener("keydown", (event) => {
    if (!event.isTrusted) return;
    const {key, target} = event, at = performance.now();
    const acts = key === "Enter" ? !target.matches("textarea") : key === " " && target.matches("button, summary, input") && !target.matches(TEXT_BOXES);
    touch = null;
    if (!acts || event.isComposing) forget();
    else if (!event.repeat && !(last && last.key === key && at - last.at < DOUBLE_TAP_MS)) remember({key});
    else {
      stop(event);
      announce("double", at);
    }
  }, true);
  addEventListener("input", ({target}) => { if (target.matches(TEXT_BOXES)) forget(); }, true);
  addEventListener("wheel", forget, {capture: true, passive: true});
  addEventListener("scroll", () => {
    if (performance.now() - changedAt < APP_SCROLL_MS) scrolledAt = performance.now();
  }, true);
  new MutationObserver(lookAtNextFrame).observe(document, {subtree: true, childList: true, characterData: true});

  // A second post would cancel the first one's answer, and then be refused: the password has changed by then.
  let submittedAt = -Infinity;
  addEventListener("submit", (event) => {
    if (event.target.method !== "post") return;
    if (performance.now() - submittedAt < SUBMIT_AGAIN_MS) event.preventDefault();
    else submittedAt = performance.now();
  }, true);

  // The first tap may have opened another document, on which the second then lands.
  const withStorage = (use) => {
    try { use(sessionStorage); } catch (refused) { /* by a browser that keeps nothing for sites */ }
  };
  addEventListener("pagehide", () => withStorage((storage) => {
    const age = last && performance.now() - last.at;
    storage.setItem("gs-tap", JSON.stringify(last && {x: last.x, y: last.y, date: Date.now() - age}));
  }));
  addEventListener("pageshow", () => withStorage((storage) => {
    submittedAt = -Infinity;
    const tap = JSON.parse(storage.getItem("gs-tap")), age = tap && Date.now() - tap.date;
    storage.removeItem("gs-tap");
    if (!tap || age < 0 || age > SUBMIT_AGAIN_MS) return;
    last = {x: tap.x, y: tap.y, at: performance.now() - age};
    look();
  }));
})();
