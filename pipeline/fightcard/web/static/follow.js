// Added by `fightcard serve` to each page that it serves: reloads when the site changes, and shows what stops a newer one.

(() => {
  "use strict";

  const { revision } = document.currentScript.dataset;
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

  async function look() {
    try {
      const state = await (await fetch("/.fightcard/state")).json();
      if (state.revision !== revision) return location.reload();
      tell(state.faults && `${revision ? "This is the last good site. " : ""}Fix this and save:\n\n${state.faults}`);
      setTimeout(look, 500);
    } catch {
      tell("fightcard serve has stopped. This page reloads when it starts again.");
      setTimeout(look, 3000);
    }
  }

  look();
})();
