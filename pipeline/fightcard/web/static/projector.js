// Makes the projector's view as large as the screen allows. What still does not fit is turned like pages.

(() => {
  "use strict";

  // The unit is a hundredth of the screen's height. Below the least, the back of a room could not read it.
  const [LEAST, PAGED, MOST] = [2.1, 3, 4.6];
  const SECONDS_A_PAGE = 9;
  const panels = () => [...document.querySelectorAll(".projector .panel")];
  const isTooWide = (panel) => [panel, ...panel.querySelectorAll(".bracket, .scroll")].some((part) => part.scrollWidth > part.clientWidth + 1);
  const isTooTall = (panel) => panel.scrollHeight > panel.clientHeight + 1;

  function shrink(panel, size, isTooLarge) {
    do panel.style.setProperty("--size", `${size}vh`);
    while (isTooLarge(panel) && (size -= 0.1) >= LEAST);
  }

  function fit() {
    for (const panel of panels()) {
      const top = panel.scrollTop;
      shrink(panel, MOST, () => isTooWide(panel) || isTooTall(panel));
      // What must be turned like pages anyway gains nothing by being small.
      if (isTooTall(panel)) shrink(panel, PAGED, isTooWide);
      panel.scrollTop = top;
    }
  }

  function turnPages() {
    for (const panel of panels()) {
      const isAtEnd = panel.scrollTop + panel.clientHeight >= panel.scrollHeight - 1;
      panel.scrollTo({ top: isAtEnd ? 0 : panel.scrollTop + panel.clientHeight * 0.85, behavior: "smooth" });
    }
  }

  fit();
  addEventListener("resize", fit);
  document.addEventListener("fightcard:followed", fit);
  setInterval(turnPages, SECONDS_A_PAGE * 1000);
  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-full-screen]")) document.documentElement.requestFullscreen();
    if (target.matches("[data-print]")) print();
  });
  if (new URLSearchParams(location.search).has("print")) {
    history.replaceState(null, "", location.pathname);
    addEventListener("load", () => print());
  }
})();
