// Steps through a fight. The page already holds all of it: this only moves the bars, and hides what is still to come.
(() => {
  "use strict";
  const PAUSES = { dull: 1100, ordinary: 2200, big: 3200 };

  const fight = document.querySelector(".fight");
  const hud = fight.querySelector(".hud");
  const controls = fight.querySelector(".controls");
  const slider = controls.querySelector("input");
  const button = (action) => controls.querySelector(`[data-do="${action}"]`);
  const beats = [...fight.querySelectorAll(".commentary li")];
  const last = beats.length;

  // `at` counts the moments shown so far. Someone who follows a link to a moment is not `concealing` the rest.
  let at = last;
  let concealing = false;
  let timer = null;

  /** The fold that hides a moment, unless the reader has opened it. All of a fold is one step. */
  const foldOf = (beat) => beat?.closest(".lull:not([open])");
  const place = (beat) => beats.indexOf(beat) + 1;
  const forward = () => (foldOf(beats[at]) ? place([...foldOf(beats[at]).querySelectorAll("li")].at(-1)) : at + 1);
  const backward = () => (foldOf(beats[at - 1]) ? place(foldOf(beats[at - 1]).querySelector("li")) : at) - 1;

  function draw() {
    const [beat, isReplaying] = [beats[at - 1], fight.classList.contains("replaying")];
    const readings = (beat ? beat.dataset.bars : hud.dataset.start).split(" ");
    hud.querySelectorAll(".gauge").forEach((gauge, index) => {
      gauge.style.setProperty("--now", readings[index]);
      gauge.classList.toggle("full", Number(readings[index]) >= Number(gauge.style.getPropertyValue("--most")));
      gauge.querySelector("b").textContent = readings[index];
    });
    beats.forEach((each, index) => {
      each.hidden = concealing && index >= at;
      each.classList.toggle("now", each === beat && isReplaying);
    });
    for (const part of fight.querySelectorAll(".commentary section, .lull")) {
      part.hidden = part.querySelector("li").hidden;
    }
    fight.classList.toggle("concealing", concealing && at < last);
    slider.value = at;
    slider.setAttribute("aria-valuetext", `${at} of ${last}`);
    button("play").textContent = timer ? "Pause" : at === last ? "Replay" : "Play";
    button("all").disabled = !isReplaying;
  }

  function seek(moment, block = "nearest") {
    at = Math.max(0, Math.min(last, moment));
    const beat = beats[at - 1];
    const summary = foldOf(beat)?.querySelector("summary");
    fight.classList.add("replaying");
    draw();
    (summary ?? beat)?.scrollIntoView({ block });
    controls.querySelector("[aria-live]").textContent = (summary ?? beat?.querySelector("p"))?.textContent ?? "";
  }

  // The address is always a link to the moment on show. The state outlasts a reload, and is not part of a link.
  function remember() {
    const beat = fight.classList.contains("replaying") && beats[at - 1];
    history.replaceState(concealing ? { concealing, at } : null, "", beat ? `#${beat.id}` : location.pathname + location.search);
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
  }

  function step(moment) {
    pause();
    seek(moment);
    remember();
  }

  function playOn() {
    const next = forward();
    timer = next < last ? setTimeout(playOn, foldOf(beats[at]) ? PAUSES.ordinary : PAUSES[beats[at].classList[0]]) : null;
    seek(next);
    remember();
  }

  function followLink() {
    const resumed = history.state?.concealing;
    const beat = beats.find((each) => `#${each.id}` === location.hash);
    if (!beat && !resumed) return;
    pause();
    concealing = Boolean(resumed);
    if (!resumed) foldOf(beat)?.setAttribute("open", "");
    seek(resumed ? history.state.at : place(beat), "center");
  }

  button("play").addEventListener("click", () => {
    if (timer) return step(at);
    if (at === last) at = 0;
    concealing = true;
    playOn();
  });
  button("back").addEventListener("click", () => step(backward()));
  button("on").addEventListener("click", () => {
    if (!fight.classList.contains("replaying")) [at, concealing] = [0, true];
    step(forward());
  });
  button("all").addEventListener("click", () => {
    pause();
    [at, concealing] = [last, false];
    fight.classList.remove("replaying");
    draw();
    remember();
    button("play").focus();
  });
  slider.addEventListener("input", () => {
    pause();
    seek(slider.valueAsNumber);
  });
  slider.addEventListener("change", remember);
  addEventListener("keydown", (event) => {
    const move = { ArrowLeft: backward, ArrowRight: forward }[event.key];
    const isTaken = event.altKey || event.ctrlKey || event.metaKey || event.target.closest("input, select, textarea");
    if (move && !isTaken && fight.classList.contains("replaying")) step(move());
  });
  addEventListener("hashchange", followLink);

  slider.max = last;
  controls.hidden = false;
  draw();
  followLink();
  document.documentElement.classList.remove("resuming");
})();
