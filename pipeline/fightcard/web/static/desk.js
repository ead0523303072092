// The desk adds this to each page, ahead of every other script. It holds this browser's key, and sends acts with it.

(() => {
  "use strict";

  // A browser may block storage. The key then lasts only as long as this page.
  const memory = new Map();
  function recall(name, storage = "localStorage") {
    try {
      return window[storage].getItem(`fightcard-desk:${name}`) ?? "";
    } catch {
      return memory.get(name) ?? "";
    }
  }
  function remember(name, value, storage = "localStorage") {
    try {
      window[storage].setItem(`fightcard-desk:${name}`, value);
    } catch {
      memory.set(name, value);
    }
  }

  function markHolder() {
    document.documentElement.classList.toggle("is-host", Boolean(recall("host")));
    document.documentElement.classList.toggle("is-player", Boolean(recall("fighter")));
  }

  function hold(key, { is_host: isHost, fighter }) {
    remember("key", key);
    remember("host", isHost ? "yes" : "");
    remember("fighter", fighter ?? "");
    markHolder();
    if (fighter) window.FightcardPlay?.become?.(fighter);
  }

  const refusal = (message, remedy) => ({ ok: false, faults: [{ field: "", message, remedy, ways: [] }] });

  /** Resolves to the desk's answer, which has `ok`, and `faults` if that is false. A download has a `file`. */
  async function post(path, data = {}, key = recall("key")) {
    try {
      const headers = { "Content-Type": "application/json", Authorization: `Bearer ${key}` };
      const reply = await fetch(path, { method: "POST", headers, body: JSON.stringify(data) });
      return reply.headers.get("Content-Type") === "application/zip" ? { ok: true, file: await reply.blob() } : await reply.json();
    } catch {
      return refusal("the desk did not answer", "check that it is running and that you are on its network, and look whether this arrived");
    }
  }

  const send = (command, { preview = false } = {}) => post("/do", { ...command, preview });

  /** Hands a player's file in. A sign-up makes this phone that player's. */
  async function handIn(path, text) {
    const answer = await post("/desk/hand-in", { path, text });
    if (answer.key) hold(answer.key, { is_host: false, fighter: answer.fighter });
    return answer;
  }

  /** Goes to `address`, and there shows `news` for a moment. */
  function go(address, news) {
    remember("news", news, "sessionStorage");
    location.assign(address);
  }

  /** Takes the key out of the address, where it would be seen on a projector and kept in the history. */
  function keyInAddress() {
    const address = new URL(location.href);
    const key = address.searchParams.get("key");
    address.searchParams.delete("key");
    if (key) history.replaceState(null, "", address);
    return key;
  }

  /** Asks whose key this is, when it is new and once in each tab. A wrong link never replaces a key that works. */
  async function identify(offered) {
    const who = offered || (recall("key") && !recall("checked", "sessionStorage")) ? await post("/desk/who", {}, offered ?? recall("key")) : null;
    if (!who?.ok) return;
    remember("checked", "yes", "sessionStorage");
    if (who.is_host || who.fighter || !offered) hold(offered ?? recall("key"), who);
    else desk.news = "That code is no longer valid. Ask the host for a new one.";
  }

  const offered = keyInAddress();
  // The host's screens ask at once whether this is the host, so the host's link is believed until the desk answers.
  if (offered && location.pathname.startsWith("/host/") && !recall("key")) hold(offered, { is_host: true });
  const desk = {
    post, send, handIn, go,
    news: recall("news", "sessionStorage"),
    get isHost() { return Boolean(recall("host")); },
    get fighter() { return recall("fighter"); },
  };
  remember("news", "", "sessionStorage");
  const wasHost = desk.isHost;
  markHolder();
  const isLoaded = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  desk.ready = isLoaded.then(() => identify(offered)).then(() => {
    if (desk.isHost !== wasHost) location.reload();
    else if (desk.fighter && new URLSearchParams(location.search).has("joining") && document.querySelector(`[data-entered~="${desk.fighter}"]`)) location.replace("/");
  });
  window.FightcardDesk = desk;
})();
