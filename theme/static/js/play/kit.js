// What the site's scripts share.

(() => {
  "use strict";

  if (window.FightcardPlay) return; // a page may ask for this once for each of its parts

  const OWN = new URL(document.currentScript.src);
  const BUNDLE = new URL(`../fightcard-crypto.js${OWN.search}`, OWN).href;
  const PADDED_BYTES = 896; // as in fightcard/league/plaintext.py

  /** Text goes in as text nodes, so a player's words never become markup. */
  function element(tag, attributes = {}, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  function button(label, act, attributes = {}) {
    const made = element("button", { type: "button", ...attributes }, label);
    made.addEventListener("click", act);
    return made;
  }

  /** Calls `start` for each of the page's widgets of this kind, and then shows it in place of its fallback. */
  function each(kind, start) {
    for (const root of document.querySelectorAll(`[data-play="${kind}"]`)) {
      const part = (name) => root.querySelector(`[data-part="${name}"]`);
      start(root, JSON.parse(part("data").textContent), part);
      part("live").hidden = false;
      part("fallback")?.remove();
    }
  }

  // A browser may block storage, and the forms must work all the same.
  function recall(key) {
    try {
      return JSON.parse(localStorage.getItem(`fightcard:${key}`));
    } catch {
      return null;
    }
  }

  function remember(key, value) {
    try {
      localStorage.setItem(`fightcard:${key}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  /**
   * Returns the variable that a script sets. Data comes as scripts too, since a page opened from the disk may not fetch.
   * An address with no version is given a new one each time, or the browser would keep an old copy even after a reload.
   */
  function load(src, variable) {
    return new Promise((resolve, reject) => {
      const script = element("script", { src: src.includes("?") ? src : `${src}?v=${Math.random().toString(36).slice(2)}` });
      script.onload = () => resolve(window[variable]);
      script.onerror = () => reject(new Error("The code for this could not be loaded. Check your connection, and try again."));
      document.head.append(script);
    });
  }

  /** Pads the text of a seal, so that its length tells nothing. */
  const padded = (text) => text + "\n".repeat((PADDED_BYTES - (new TextEncoder().encode(text).length % PADDED_BYTES)) % PADDED_BYTES);

  const loadCrypto = () => window.FightcardCrypto ?? load(BUNDLE, "FightcardCrypto");

  /** Runs `work` with the cryptography, once the button has had time to show that it is busy. */
  async function whileBusy(button, label, work) {
    if (button.ariaDisabled === "true") return;
    const usual = button.textContent;
    [button.textContent, button.ariaDisabled] = [label, "true"];
    try {
      const [crypto] = await Promise.all([loadCrypto(), new Promise((resolve) => setTimeout(resolve, 50))]);
      await work(crypto);
    } finally {
      [button.textContent, button.ariaDisabled] = [usual, null];
    }
  }

  /** Leaves unchanged text alone, so that a screen reader does not say it again. */
  function say(target, text) {
    if (target.textContent !== text) target.textContent = text;
  }

  /** Says how a form stands, and marks that if it is a problem. */
  function tell(status, text, isProblem = false) {
    say(status, text);
    status.classList.toggle("play-problem", isProblem);
  }

  const sentence = (text) => text && `${text[0].toUpperCase()}${text.slice(1)}${/[.?!]$/.test(text) ? "" : "."}`;

  const STYLE = { day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" };
  const FORMATS = { long: new Intl.DateTimeFormat(undefined, { ...STYLE, weekday: "short" }), short: new Intl.DateTimeFormat(undefined, STYLE) };
  // This matches is_held_open in core/times.py.
  const isHeldOpen = (moment) => new Date(moment).getUTCFullYear() === 2999;
  const localTime = (moment, length = "long") => isHeldOpen(moment) ? "a date to be set" : FORMATS[length].format(new Date(moment));
  const hasPassed = (moment) => Date.now() >= new Date(moment);

  function fromNow(moment) {
    const minutes = (new Date(moment) - Date.now()) / 60_000;
    const [size, unit] = [[525_600, "year"], [1440, "day"], [60, "hour"]].find(([least]) => minutes >= 2 * least) ?? [1, "minute"];
    return new Intl.RelativeTimeFormat("en").format(Math.max(1, Math.floor(minutes / size)), unit);
  }

  function watchDeadline(line) {
    const { deadline, closes, closed = "", word = "Due" } = line.dataset;
    const state = hasPassed(closes) ? "closed" : hasPassed(deadline) ? "grace" : "open";
    line.dataset.state = state;
    say(line, {
      open: isHeldOpen(deadline) ? "Held open, with no deadline." : `${word} ${fromNow(deadline)}: ${localTime(deadline)}.`,
      grace: `The deadline has passed. Hand in at once: nothing is taken after ${localTime(closes)}.`,
      closed: `Closed: by your clock, the time ran out on ${localTime(deadline)}. ${closed}`,
    }[state]);
  }

  /** A static page may be days old, so the reader's clock says how much time is left, and which words still hold. */
  function watchClock() {
    document.querySelectorAll("[data-closes]").forEach(watchDeadline);
    for (const part of document.querySelectorAll("[data-until]")) part.classList.toggle("untimely", hasPassed(part.dataset.until));
    for (const part of document.querySelectorAll("[data-from]")) part.hidden = !hasPassed(part.dataset.from);
  }

  /** Puts the times in the reader's zone. A date with no hour is the same everywhere. */
  function localise(within) {
    for (const time of within.querySelectorAll("time[datetime*=T]")) {
      time.textContent = localTime(time.dateTime, time.matches(".day") ? "short" : "long");
    }
    watchClock();
  }

  localise(document);
  setInterval(watchClock, 15_000);
  // A phone stops the timers of a page that is out of sight.
  for (const event of ["visibilitychange", "submit"]) document.addEventListener(event, watchClock);

  window.FightcardPlay = { element, button, each, recall, remember, load, padded, whileBusy, say, tell, sentence, localise, localTime, hasPassed };
})();
