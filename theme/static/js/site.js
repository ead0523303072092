// What any page may have: who the reader is, their next move, posts for a forum, and calendars to subscribe to.

(() => {
  "use strict";

  if (window.FightcardPlay.whoAmI) return; // the forms ask for this too, in case a host's base.html does not

  const { element, load, localise, recall, remember, say } = window.FightcardPlay;
  const ROOT = new URL("../../", document.currentScript.src).href;
  const LEAGUE = document.currentScript.dataset.league;
  const KEY = `${LEAGUE}:me`;
  const all = (selector) => document.querySelectorAll(selector);

  // Who the reader is: a fighter's id, or null.

  const stored = () => (/^[a-z0-9-]+$/.test(recall(KEY) ?? "") ? recall(KEY) : null);
  let me = stored();

  function markMe() {
    for (const mark of all(".me")) mark.classList.remove("me");
    for (const mark of me ? all(`a.who[href$="fighters/${me}/index.html"], [data-fighter="${me}"]`) : []) mark.classList.add("me");
  }

  function become(fighter) {
    me = fighter || null;
    const isKept = remember(KEY, me);
    markMe();
    showNextMove();
    return isKept;
  }

  /** Returns the reader's sign-up, if it was made in this browser and the site does not have it yet. */
  async function entryOnItsWay() {
    const entry = recall(`${LEAGUE}:signing-up`);
    if (entry?.id !== me) return null;
    const fighters = await load(`${ROOT}fighters/index.js`, "fightcardFighters").catch(() => []);
    if (!fighters.some(([id]) => id === entry.id)) return entry;
    remember(`${LEAGUE}:signing-up`, null);
    return null;
  }

  function awaiting({ name, tournament }) {
    const words = "If you have sent it, look for the answer: this site follows in some minutes, and at times in hours.";
    const back = element("a", { class: "button", href: `${ROOT}tournaments/${tournament}/sign-up/index.html` }, "Go back to your entry");
    const move = element("li", {}, element("p", { class: "what" }, "Your entry is not here yet"), element("p", {}, words), back);
    return [element("h2", {}, "Your next move, ", element("bdi", {}, name)), element("ol", { class: "moves" }, move)];
  }

  async function showNextMove() {
    const [box, asked] = [document.getElementById("next-move"), me];
    if (!box) return;
    box.hidden = !me;
    say(document.querySelector("#who summary"), me ? "Not you? Change" : "Do you play here? Say who you are");
    if (!me) return;
    const entry = await entryOnItsWay();
    if (entry && asked === me) return box.replaceChildren(...awaiting(entry));
    const moves = await load(`${ROOT}fighters/${me}/next.js`, "fightcardNext").catch(() => null);
    if (asked !== me) return;
    if (moves) box.innerHTML = moves; // rendered and escaped by the same templates as this page
    else box.replaceChildren(element("p", { class: "note" }, "Your next move could not be loaded. Check your connection, or say again who you are."));
    localise(box);
  }

  function offerFighters(chooser) {
    const [form, list, status] = ["form", "select", "[role=status]"].map((part) => chooser.querySelector(part));
    // Until it is filled: a choice made sooner would be overwritten.
    list.disabled = true;
    chooser.addEventListener("toggle", async () => {
      list.disabled = true;
      if (!chooser.open) return;
      try {
        const fighters = window.fightcardFighters ?? (await load(`${ROOT}fighters/index.js`, "fightcardFighters"));
        const options = fighters.map(([id, name]) => new Option(name, id, false, id === me));
        list.replaceChildren(list.options[0], ...options.sort((a, b) => a.text.localeCompare(b.text)));
        list.value = fighters.some(([id]) => id === me) ? me : "";
        list.disabled = false;
      } catch (error) {
        say(status, error.message);
      }
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!become(list.value)) return say(status, "This browser keeps nothing, so it will ask again next time.");
      chooser.open = false;
      chooser.querySelector("summary").focus();
    });
  }

  function offerOneFighter(chooser) {
    chooser.querySelector("button").addEventListener("click", () => {
      if (become(chooser.dataset.is)) location.href = `${ROOT}index.html`;
      else say(chooser.querySelector("[role=status]"), "This browser keeps nothing, so it cannot remember you.");
    });
  }

  // Posts for a forum. Each is fetched when its box is opened, so that the copy itself is one tap with no wait.

  function offerPost(box) {
    const [text, status, buttons] = [box.querySelector("textarea"), box.querySelector("[role=status]"), box.querySelectorAll("button")];
    let post, withRounds;
    box.addEventListener("toggle", async () => {
      if (!box.open || post) return;
      try {
        const fetched = await load(box.dataset.src, "fightcardPost");
        if (fetched.lacks_rounds) withRounds = await load(`${ROOT}theme/js/retelling.js`, "fightcardRetelling");
        post = fetched;
      } catch (error) {
        say(status, error.message);
      }
      for (const button of buttons) button.disabled = !post;
    });
    for (const button of buttons) {
      button.addEventListener("click", async () => {
        text.value = withRounds?.(post[button.value], button.value) ?? post[button.value];
        text.hidden = false;
        try {
          await navigator.clipboard.writeText(text.value);
          say(status, `Copied, as ${button.textContent}.`);
        } catch {
          text.select();
          say(status, "This browser would not copy it. The text is selected below: copy it yourself.");
        }
      });
    }
  }

  /** For a league that has not said where it is published. */
  function offerSubscription(box) {
    const address = box.querySelector("[download]").href;
    if (!address.startsWith("http")) return;
    const webcal = address.replace(/^https?/, "webcal");
    const [app, google] = box.querySelectorAll(".button");
    [app.href, google.href] = [webcal, google.getAttribute("href") + encodeURIComponent(webcal)];
    box.querySelector("code").textContent = address;
    box.querySelector("div").hidden = false;
  }

  // The score form acts on this, so that agreeing takes one tap.
  document.addEventListener("click", ({ target }) => {
    const answer = target.closest("[data-answer]")?.dataset.answer;
    if (answer) remember("answer", JSON.parse(answer));
  });
  all("#who").forEach(offerFighters);
  all("[data-is]").forEach(offerOneFighter);
  all(".forum").forEach(offerPost);
  all(".subscribe:has(> div[hidden])").forEach(offerSubscription);
  for (const part of all("#who, [data-is], .forum")) part.hidden = false;
  // Back may bring this page out of the browser's memory, from before the reader said who they are.
  addEventListener("pageshow", () => me !== stored() && become(stored()));
  markMe();
  showNextMove();

  Object.assign(window.FightcardPlay, { whoAmI: () => me, become, markMe });
})();
