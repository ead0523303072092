// What the forms and the dice check share.

(() => {
  "use strict";

  if (window.FightcardPlay) return; // a page may ask for this once for each of its parts

  const BUNDLE = new URL("../fightcard-crypto.js", document.currentScript.src).href;

  /** Text goes in as text nodes, so a player's words never become markup. */
  function element(tag, attributes = {}, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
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

  function loadCrypto() {
    if (window.FightcardCrypto) return Promise.resolve(window.FightcardCrypto);
    return new Promise((resolve, reject) => {
      const script = element("script", { src: BUNDLE });
      script.onload = () => resolve(window.FightcardCrypto);
      script.onerror = () => reject(new Error("The code for this could not be loaded. Check your connection, and try again."));
      document.head.append(script);
    });
  }

  /** Runs `work` with the cryptography, once the button has had time to show that it is busy. */
  async function whileBusy(button, label, work) {
    if (button.ariaDisabled === "true") return;
    const usual = button.textContent;
    [button.textContent, button.ariaDisabled] = [label, "true"];
    try {
      const [crypto] = await Promise.all([loadCrypto(), new Promise((resolve) => setTimeout(resolve, 50))]);
      work(crypto);
    } finally {
      [button.textContent, button.ariaDisabled] = [usual, null];
    }
  }

  /** Leaves unchanged text alone, so that a screen reader does not say it again. */
  function say(target, text) {
    if (target.textContent !== text) target.textContent = text;
  }

  function localTime(moment) {
    const style = { weekday: "short", day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit" };
    return new Date(moment).toLocaleString(undefined, { ...style, timeZoneName: "short" });
  }

  function fromNow(moment) {
    const minutes = (new Date(moment) - Date.now()) / 60_000;
    const [size, unit] = [[525_600, "year"], [1440, "day"], [60, "hour"]].find(([least]) => minutes >= 2 * least) ?? [1, "minute"];
    return new Intl.RelativeTimeFormat("en").format(Math.max(1, Math.floor(minutes / size)), unit);
  }

  /** A static page may be days old, so the reader's clock says how much time is left. */
  function watchDeadline(line) {
    const { deadline, closes, closed } = line.dataset;
    const state = Date.now() >= new Date(closes) ? "closed" : Date.now() >= new Date(deadline) ? "grace" : "open";
    line.dataset.state = state;
    say(line, {
      open: `Due ${fromNow(deadline)}: ${localTime(deadline)}.`,
      grace: `The deadline has passed. Hand in at once: nothing is taken after ${localTime(closes)}.`,
      closed: `Closed: by your clock, the time ran out on ${localTime(deadline)}. ${closed}`,
    }[state]);
  }

  const watchDeadlines = () => document.querySelectorAll("[data-closes]").forEach(watchDeadline);
  watchDeadlines();
  setInterval(watchDeadlines, 15_000);

  window.FightcardPlay = { element, each, recall, remember, whileBusy, say };
})();
