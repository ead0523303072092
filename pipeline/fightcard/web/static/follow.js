// A server adds this to each page, ahead of the page's own scripts. The page then follows the league by itself.
//
// The page is fetched again and compared with what was first served. Only what differs is changed, so the scroll, open
// sections and whatever was typed all stay. A part that a script has taken over cannot be changed like that: then the
// page is reloaded, as soon as the reader has no form half filled.

(() => {
  "use strict";

  const SCRIPTED = "script, link, form, [data-play]";
  const seen = { ...document.currentScript.dataset };
  let served = document.body.cloneNode(true);
  const head = resources(document);
  // This maps each node of `served` to its twin on the page, which scripts may have changed since.
  const twins = new WeakMap();
  let [mustReload, isEdited, timer] = [false, false, 0];

  function resources({ head }) {
    return [...head.querySelectorAll("script:not([data-revision]), link, style")].map((node) => node.outerHTML).join();
  }

  function pairUp(node, twin) {
    twins.set(node, twin);
    node.childNodes.forEach((child, index) => pairUp(child, twin.childNodes[index]));
  }

  function handOver(old, fresh) {
    twins.set(fresh, twins.get(old));
    old.childNodes.forEach((child, index) => handOver(child, fresh.childNodes[index]));
  }

  const isScripted = (node) => node.matches?.(SCRIPTED) || Boolean(node.querySelector?.(SCRIPTED));
  const isAlike = (old, fresh) => old.nodeName === fresh.nodeName && old.id === fresh.id && old.nodeName !== "TIME";

  /** Changes the twin of `old` into `fresh`, and returns what now stands for it in `served`. */
  function patch(old, fresh) {
    const twin = twins.get(old);
    if (old.isEqualNode(fresh)) handOver(old, fresh);
    else if (old.matches?.(SCRIPTED)) {
      mustReload = true;
      return old;
    } else {
      twins.set(fresh, twin);
      if (old.nodeType === Node.ELEMENT_NODE) patchElement(old, fresh, twin);
      else twin.data = fresh.data;
    }
    return fresh;
  }

  function patchElement(old, fresh, twin) {
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
      if (!fresh.hasAttribute(name)) twin.removeAttribute(name);
      else if (old.getAttribute(name) !== fresh.getAttribute(name)) twin.setAttribute(name, fresh.getAttribute(name));
    }
    const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
    function take(test) {
      const place = olds.findIndex(test);
      return place < 0 ? undefined : olds.splice(place, 1)[0];
    }
    // An element that has not changed is recognised wherever it has moved to. The others are matched in order.
    const same = freshes.map((child) => (child.nodeType === Node.ELEMENT_NODE ? take((one) => one.isEqualNode(child)) : undefined));
    const sources = freshes.map((child, index) => same[index] ?? take((one) => isAlike(one, child) && one.className === child.className) ?? take((one) => isAlike(one, child) && !isScripted(one)));
    for (const gone of olds) {
      if (isScripted(gone)) mustReload = true;
      if (!(isEdited && isScripted(gone))) twins.get(gone).remove();
    }
    let before = null;
    freshes.forEach((child, index) => {
      let kept = child;
      if (sources[index]) kept = patch(sources[index], child);
      else {
        mustReload ||= isScripted(child) || Boolean(child.matches?.("[hidden]") || child.querySelector?.("[hidden]"));
        pairUp(child, document.importNode(child, true));
      }
      if (kept !== child) child.replaceWith(kept);
      const node = twins.get(kept);
      // Moving a node would lose its scroll and focus, so one that is in order stays. A script may have removed it.
      const isInOrder = node.parentNode === twin && (!before || before.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING);
      if (!isInOrder && (!sources[index] || node.parentNode === twin)) before ? before.after(node) : twin.prepend(node);
      if (node.parentNode === twin) before = node;
    });
  }

  async function update() {
    const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    const marks = page.querySelector("script[data-revision]")?.dataset;
    if (!marks) return;
    const hasNewLook = marks.look !== seen.look;
    mustReload ||= hasNewLook || resources(page) !== head;
    Object.assign(seen, marks);
    document.title = page.title;
    served = patch(served, page.body);
    // The host's screens are drawn by their own script, which fetches what it needs.
    if (window.FightcardHost?.refresh && !hasNewLook) {
      mustReload = false;
      await window.FightcardHost.refresh();
    }
    document.dispatchEvent(new Event("fightcard:followed"));
    const play = window.FightcardPlay;
    play?.localise(document);
    if (play?.whoAmI?.()) play.become(play.whoAmI());
  }

  const banner = document.createElement("pre");
  banner.setAttribute("role", "alert");
  banner.tabIndex = 0;
  banner.style.cssText = `position: fixed; inset: auto 0 0; z-index: 1000; max-height: 60vh; overflow: auto; margin: 0;
    padding: 1rem; border-top: 4px solid #ff6b5e; border-radius: 0; background: #2a0f0d; color: #fff;
    font: 14px/1.5 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere`;

  function tell(text) {
    if (!text) return banner.remove();
    if (banner.textContent !== text) banner.textContent = text;
    if (!banner.isConnected) document.body.append(banner);
  }

  // A reload would swallow a tap on a link, or cancel the navigation that it began.
  let tappedAt = -Infinity;
  for (const type of ["pointerdown", "click"]) document.addEventListener(type, ({ target }) => target.closest("a[href]") && (tappedAt = performance.now()));
  const isBusy = () => isEdited || performance.now() - tappedAt < 5000 || document.querySelector("dialog[open], [aria-busy=true], .desk-toast:not(:empty)") || document.activeElement?.matches("form :is(input, select, textarea)");

  async function lookOnce() {
    try {
      const state = await (await fetch("/.fightcard/state", { signal: AbortSignal.timeout(30_000) })).json();
      if (state.revision !== seen.revision) await update();
      tell(state.faults && `${seen.revision ? "This is the last good site. " : ""}Fix this and save:\n\n${state.faults}`);
      if (mustReload && !isBusy()) location.reload();
    } catch {
      tell("fightcard cannot be reached. This page catches up by itself once it can be.");
    }
  }

  let looking = Promise.resolve();
  /** Looks now, after any look that is under way, and then keeps looking while the page is in sight. */
  function look() {
    looking = looking.then(lookOnce).then(() => {
      clearTimeout(timer);
      if (!document.hidden) timer = setTimeout(look, 700);
    });
    return looking;
  }

  pairUp(served, document.body);
  document.addEventListener("input", ({ target }) => (isEdited ||= Boolean(target.closest("main form, [data-play]"))));
  document.addEventListener("visibilitychange", () => document.hidden || look());
  window.FightcardFollow = { look };
  timer = setTimeout(look, 700);
})();
