// Steps through a fight. The page already holds all of it: this only moves the bars, and hides what is still to come.
(() => {
  "use strict";
  const PAUSES = { dull: 1100, ordinary: 2200, big: 3200 };

  const fight = document.querySelector(".fight");
  const hud = fight.querySelector(".hud");
  const controls = hud.querySelector(".controls");
  const slider = controls.querySelector("input");
  const button = (action) => controls.querySelector(`[data-do="${action}"]`);
  const beats = [...fight.querySelectorAll(".commentary li")];
  const last = beats.length;

  // `at` counts the moments shown so far. Someone who follows a link to a moment is not `concealing` the rest.
  let at = last;
  let concealing = false;
  let timer = null;

  function draw() {
    const beat = beats[at - 1];
    const readings = (beat ? beat.dataset.bars : hud.dataset.start).split(" ");
    hud.querySelectorAll(".gauge").forEach((gauge, index) => {
      gauge.style.setProperty("--now", readings[index]);
      gauge.querySelector("b").textContent = readings[index];
    });
    beats.forEach((each, index) => {
      each.hidden = concealing && index >= at;
      each.classList.toggle("now", each === beat && fight.classList.contains("replaying"));
    });
    for (const part of fight.querySelectorAll(".commentary section, .lull")) {
      part.hidden = part.querySelector("li").hidden;
    }
    fight.classList.toggle("concealing", concealing && at < last);
    slider.value = at;
    slider.setAttribute("aria-valuetext", `${at} of ${last}`);
    button("play").textContent = timer ? "Pause" : at === last ? "Replay" : "Play";
  }

  function seek(moment, block = "nearest") {
    at = Math.max(0, Math.min(last, moment));
    const beat = beats[at - 1];
    fight.classList.add("replaying");
    beat?.closest("details")?.setAttribute("open", "");
    draw();
    beat?.scrollIntoView({ block });
    controls.querySelector("[aria-live]").textContent = beat?.querySelector("p").textContent ?? "";
  }

  // So that the address is always a link to the moment on show.
  function remember(beat) {
    history.replaceState(null, "", beat ? `#${beat.id}` : location.pathname + location.search);
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
  }

  function step(moment) {
    pause();
    seek(moment);
    remember(beats[at - 1]);
  }

  function playOn() {
    const next = beats[at];
    timer = at + 1 < last ? setTimeout(playOn, PAUSES[next.classList[0]]) : null;
    seek(at + 1);
    remember(next);
  }

  function followLink() {
    const index = beats.findIndex((beat) => `#${beat.id}` === location.hash);
    if (index < 0) return;
    pause();
    concealing = false;
    seek(index + 1, "center");
  }

  button("play").addEventListener("click", () => {
    if (timer) return step(at);
    if (at === last) at = 0;
    concealing = true;
    playOn();
  });
  button("back").addEventListener("click", () => step(at - 1));
  button("on").addEventListener("click", () => {
    const starts = !fight.classList.contains("replaying");
    concealing ||= starts;
    step(starts ? 1 : at + 1);
  });
  button("all").addEventListener("click", () => {
    pause();
    [at, concealing] = [last, false];
    fight.classList.remove("replaying");
    draw();
    remember(null);
    button("play").focus();
  });
  slider.addEventListener("input", () => {
    pause();
    seek(slider.valueAsNumber);
  });
  slider.addEventListener("change", () => remember(beats[at - 1]));
  addEventListener("keydown", (event) => {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken = event.altKey || event.ctrlKey || event.metaKey || event.target.closest("input, select, textarea");
    if (direction && !isTaken && fight.classList.contains("replaying")) step(at + direction);
  });
  addEventListener("hashchange", followLink);

  slider.max = last;
  controls.hidden = false;
  draw();
  followLink();
})();
