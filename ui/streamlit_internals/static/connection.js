// Sees each tap through to its reply: one at a time, once only, and over a dropped connection too.
// It stands between Streamlit and its socket. ../kept_replies.py is the server's half, and gives the protocol.
(() => {
  const TICK_MS = 1000, NOTICE_MS = 6000;
  // Ticks of silence after a tap, before the visitor is told and before the socket is given up.
  const QUIET_TICKS = 3, DEAD_TICKS = 7;
  // A message that is too long for the server would end every connection that it was sent on.
  const MOST_TRIES = 4;
  const CONNECTIONS_KEPT = 6;  // by a browser, to one server
  const BUTTONS = ".stButton button, .stFormSubmitButton button";
  const LINKS = "a.gs-link:not([rel=external])";
  // Field numbers in Streamlit's BackMsg, ClientState, WidgetStates and WidgetState; and a whole heartbeat.
  const RERUN = 11, WIDGET_STATES = 2, FRAGMENT = 5, WIDGETS = 1, TRIGGER = 2;
  const HEARTBEAT = Uint8Array.of(136, 1, 1);

  let socket = null, pageId = null, online = false, offlineTicks = 0;
  let sent = 0;  // reruns sent under this page id
  let asked = null;  // the rerun whose reply is not drawn yet: see `offer` and `ask`
  let early = null;  // a rerun that Streamlit asked for before the server's greeting
  let pressed = null;  // the last button or link that was let through: {control, typed}
  let held = [];  // what waits for that reply
  let silence = 0, patience = DEAD_TICKS;

  // The banner.
  const banner = document.createElement("div");
  let notice = null, noticeTimer;
  const lasting = () => {
    if (!pageId) return offlineTicks > DEAD_TICKS * 2 ? "offline" : null;
    if (!online && (offlineTicks > 1 || asked || notice)) return asked ? "no_reply" : "offline";
    if (asked && silence >= QUIET_TICKS) return "no_reply";
    return asked && asked.ticks && held.some((it) => it.control) ? "busy" : null;
  };
  const showBanner = () => {
    const words = gsWords[document.documentElement.lang] || gsWords.zh, state = lasting();
    const said = state ? words[state] : notice ? notice.text || words[notice.key] : "";
    banner.toggleAttribute("data-unanswered", Boolean(asked || held.length));
    banner.className = !state && notice && notice.good ? "gs-banner gs-good" : "gs-banner";
    if (banner.textContent === said) return;
    banner.textContent = said;
    const main = gsPage.scroller();  // it makes room, so that nothing is covered
    if (main) main.style.borderBottom = `${banner.offsetHeight}px solid transparent`;
  };
  // One that `stays` is there until the next tap that is sent.
  const tell = (news) => {
    notice = news;
    clearTimeout(noticeTimer);
    if (news && !news.stays) noticeTimer = setTimeout(() => tell(null), NOTICE_MS);
    showBanner();
  };
  banner.setAttribute("role", "status");
  banner.addEventListener("click", () => tell(null));
  addEventListener("DOMContentLoaded", () => document.body.append(banner));
  addEventListener("gs-ignored", ({detail}) => notice && notice.stays || tell({key: detail, good: detail === "double"}));

  // Reading the page.
  const keyOf = (element) => ((element.closest("[class*=st-key-]") || {}).className || "").match(/st-key-\S+|$/)[0];
  const find = (key, selector) => key && document.querySelector(`.${CSS.escape(key)} :is(${selector})`);
  const typedBeside = (control) => {
    const form = control.closest(".stForm");
    const boxes = form ? [...form.querySelectorAll("input[type=text], textarea")] : [];
    return boxes.filter((box) => box.value).map((box) => [keyOf(box), box.value]);
  };
  // What a control is about: its words, and the nearest text round it.
  const meaningOf = (control) => {
    if (control.matches(LINKS)) return control.textContent + (control.dataset.site || "");
    let round = control, texts = [];
    while (!texts.length && (round = round.parentElement))
      texts = [...round.querySelectorAll(".stHtml:not(.st-key-news *)")].filter((it) => !it.querySelector("script"));
    return [control, ...texts].map((it) => it.textContent).join();
  };
  const newsOnPage = () => [...document.querySelectorAll(".gs-done, .gs-warning")];
  const atRest = () => document.querySelector("[data-test-script-state=notRunning]");

  // Streamlit's own shortcut, which sends the page's address and widgets as they are now.
  const redraw = () => {
    for (const type of ["keydown", "keyup"])
      document.body.dispatchEvent(new KeyboardEvent(type, {key: "r", code: "KeyR", keyCode: 82, bubbles: true}));
  };
  const followAddress = () => dispatchEvent(new PopStateEvent("popstate"));
  const typeAgain = (typed) => {
    for (const [key, text] of typed) {
      const box = find(key, "input, textarea");
      if (!box || box.value) continue;
      Object.getOwnPropertyDescriptor(Object.getPrototypeOf(box), "value").set.call(box, text);  // past React's own
      box.dispatchEvent(new Event("input", {bubbles: true}));
    }
  };

  // Taking turns. A button's run is never cut short, as it may stand between a write and the word that it was done.
  const mustWait = (control) => asked && (asked.press || (pressed && pressed.link && !control.matches(LINKS)));
  const hold = (step) => {
    if (!held.some((it) => (step.control ? it.control === step.control : it === step))) held.push(step);
  };
  const dropHeld = () => { held = held.filter((step) => step === followAddress); };
  const press = (event, control) => {
    const typed = typedBeside(control);
    if (online && !mustWait(control)) {
      pressed = {control, typed, link: control.matches(LINKS)};
      if (event.isTrusted || control.dataset.site) tell(null);
      return;
    }
    event.stopImmediatePropagation();
    event.preventDefault();
    const again = asked && pressed && pressed.control === control && (!typed.length || `${typed}` === `${pressed.typed}`);
    if (again) tell({key: "double", good: true});
    else if (!online) tell({key: "not_sent", stays: true});
    else hold({control, key: keyOf(control), meaning: meaningOf(control)});
  };
  const pressHeld = ({control, key, meaning}) => {
    const now = [control, find(key, BUTTONS), ...document.querySelectorAll(LINKS)]
      .find((it) => it && it.isConnected && !it.disabled && meaningOf(it) === meaning);
    if (now) now.click();
    else tell({key: "unseen", stays: true});
  };
  const finishTurn = () => {
    if (!asked || !asked.answered) return;
    if (!atRest()) return void setTimeout(finishTurn, 20);
    const {news, retype} = asked;
    asked = pressed = null;
    patience = DEAD_TICKS;
    if (retype) typeAgain(retype);
    // The next run takes the result off the page. A token is shown only once, and must stay to be copied.
    if (document.querySelector(".gs-done .gs-token")) {
      if (held.some((step) => step.control)) tell({key: "unseen", stays: true});
      dropHeld();
    }
    const fresh = held.length && news ? newsOnPage().filter((it) => !news.includes(it.textContent)) : [];
    if (fresh.length) tell({text: fresh.map((it) => it.textContent).join(" "), good: fresh[0].matches(".gs-done")});
    takeNextTurn();
  };
  const takeNextTurn = () => {
    showBanner();
    if (asked || !online || !held.length) return;
    const step = held.shift();
    step.control ? pressHeld(step) : step();
    setTimeout(takeNextTurn, 100);  // in case that step sent nothing
  };

  addEventListener("click", (event) => {
    const control = event.target.closest(`${BUTTONS}, ${LINKS}`);
    if (!control || (control.matches(LINKS) && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
    press(event, control);
    if (event.defaultPrevented || !control.matches(LINKS)) return;
    // A link within the app is taken as a step in the history, which Streamlit follows without a reload.
    event.preventDefault();
    if (control.href !== location.href) history.pushState({}, "", control.href);
    followAddress();
  }, true);
  addEventListener("keydown", (event) => {
    const form = event.key === "Enter" && !event.isComposing && event.target.matches(".stTextInput input") && event.target.closest(".stForm");
    const send = form && form.querySelector(".stFormSubmitButton button");
    if (send) press(event, send);
  }, true);
  // With no connection Streamlit disables its controls, and they get no click.
  addEventListener("pointerup", ({target}) => {
    if (pageId && !online && !asked && target.closest("button, label, input")) tell({key: "not_sent", stays: true});
  }, true);
  addEventListener("popstate", (event) => {
    if (!pageId || (online && !(asked && asked.press))) return;
    event.stopImmediatePropagation();
    hold(followAddress);
  }, true);

  // The values of one field of a protobuf message: a number, or bytes.
  const fieldOf = (bytes, wanted) => {
    const found = [];
    let at = 0;
    const varint = () => {
      let value = 0, scale = 1;
      do { value += (bytes[at] & 127) * scale; scale *= 128; } while (bytes[at++] & 128);
      return value;
    };
    while (at < bytes.length) {
      const tag = varint(), type = tag & 7, size = type === 2 ? varint() : type === 1 ? 8 : 4;
      const value = type === 0 ? varint() : bytes.subarray(at, (at += size));
      if (tag >> 3 === wanted) found.push(value);
    }
    return found;
  };
  const pressesButton = (rerun) => fieldOf(rerun, WIDGET_STATES).flatMap((states) => fieldOf(states, WIDGETS))
    .some((widget) => fieldOf(widget, TRIGGER).includes(1));

  const Socket = WebSocket;
  const write = (bytes) => socket.readyState === Socket.OPEN && Socket.prototype.send.call(socket, bytes);
  const ask = (turn) => {
    if (!asked) silence = 0;
    asked = {retype: asked && asked.retype, ...turn, answered: false, ticks: 0, tries: turn.tries + 1};
    sent += 1;
    write(turn.bytes);
    showBanner();
  };
  const offer = (bytes) => {
    const [rerun] = fieldOf(bytes, RERUN);
    if (!rerun) return write(bytes);
    if (fieldOf(rerun, FRAGMENT).some((id) => id.length)) return online && !asked && write(bytes);  // a progress bar
    const isPress = pressesButton(rerun), turn = {bytes: bytes.slice(), press: isPress, address: location.href, tries: 0};
    if (isPress) Object.assign(turn, {typed: pressed ? pressed.typed : [], news: newsOnPage().map((it) => it.textContent)});
    if (!pageId || (online && !(asked && asked.press))) ask(turn);
    else if (isPress) tell({key: online ? "unseen" : "not_sent", stays: true});
    else if (online) hold(redraw);
    else early = turn;
  };

  // A farmer's tap changes only the address. One of the staff's may have been written to the store.
  const tellOfLoss = (turn, mayHaveArrived) => {
    if (mayHaveArrived && document.querySelector(".st-key-staff")) tell({key: "unsure", stays: true});
    else if (turn.address === location.href) tell({key: "not_sent", stays: true});
    else return [];
    return turn.typed || [];
  };
  // The server knows nothing of the page, which must now show what the next tap will really answer.
  const startAfresh = (lost, offered) => {
    if (held.some((step) => step.control)) tell({key: "not_sent", stays: true});
    const retype = lost && (lost.press ? tellOfLoss(lost, true) : lost.retype);
    asked = pressed = null;
    dropHeld();
    if (lost && !lost.press) ask(lost);
    else if (offered) ask(offered);
    else redraw();
    if (asked) asked.retype = retype;
  };
  const greeted = (id, heard) => {
    const first = !pageId, known = id === pageId, lost = asked && !asked.answered && asked, offered = early;
    pageId = id;
    online = true;
    early = null;
    if (first) return;
    const arrived = sent === heard;  // if so, the server now sends its reply again
    sent = heard;
    if (!known) startAfresh(lost, offered);
    else if (!asked && offered) ask(offered);
    else if (lost && !arrived && lost.tries < MOST_TRIES) ask(lost);
    else if (lost && !arrived) {
      asked = pressed = null;
      typeAgain(tellOfLoss(lost, false));
    }
    takeNextTurn();
  };

  // Streamlit first asks whether the server is up, and would wait long on each connection that died with the socket.
  const giveUp = () => {
    for (let each = 0; each < CONNECTIONS_KEPT; each += 1)
      fetch(`./_stcore/health?${each}`, {cache: "no-store", signal: AbortSignal.timeout(150)}).catch(() => {});
    patience *= 2;  // or a long reply on a slow line would never get through
    silence = 0;
    socket.givenUp = true;
    socket.dispatchEvent(new CloseEvent("close", {code: 1006}));
  };

  window.WebSocket = class extends Socket {
    constructor(address, protocols) {
      const waits = asked && !asked.answered ? `&waiting=${sent}` : "";
      super(`${address}?page=${pageId || ""}${waits}`, protocols);
      socket = this;
      if (!pageId) sent = 0;
      this.addEventListener("message", (event) => {
        silence = 0;
        if (typeof event.data !== "string") return;
        event.stopImmediatePropagation();
        if (socket !== this || this.givenUp) return;
        const {page, heard, answered} = JSON.parse(event.data);
        if (page) greeted(page, heard);
        else if (asked && answered === sent) {
          asked.answered = true;
          setTimeout(finishTurn, 20);
        }
      });
      for (const type of ["close", "error"]) {
        this.addEventListener(type, () => {
          if (socket !== this || !online) return;
          online = false;
          offlineTicks = 0;
          showBanner();
        });
      }
    }

    send(bytes) { offer(bytes); }
  };

  // A socket can look open for minutes with nothing getting through. A busy server still answers a heartbeat.
  setInterval(() => {
    if (document.querySelector(".stApp")) offlineTicks += 1;
    if (asked) asked.ticks += 1;
    if (socket && socket.readyState === Socket.OPEN && !socket.givenUp && (!online || (asked && !asked.answered))) {
      silence += 1;
      if (silence === 1) write(HEARTBEAT);
      if (silence >= patience) giveUp();
    }
    showBanner();
  }, TICK_MS);
})();
