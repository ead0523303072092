// For the host, a tap on a match asks for its score in place, and a tap on a step of the evening takes that step.

(() => {
  "use strict";

  const desk = window.FightcardDesk;
  const { element } = window.FightcardPlay;
  const MATCH = /^\/tournaments\/([^/]+)\/(day\d+-bout[^/]+)\/(?:index\.html)?$/;

  function button(label, act, attributes = {}) {
    const made = element("button", { type: "button", ...attributes }, label);
    made.addEventListener("click", act);
    return made;
  }

  /** Sends a command from a dialog. With `asks`, the host first sees what it would do. Refusals are shown in `place`. */
  async function carryOut(box, place, command, asks) {
    if (box.ariaBusy) return;
    box.ariaBusy = "true";
    const answer = await desk.send(command, { preview: asks });
    box.ariaBusy = null;
    const lines = answer.ok ? [...answer.warnings, ...answer.preview] : [];
    if (!answer.ok) {
      const ways = answer.faults.flatMap((fault) => fault.ways).filter((way) => !way.lacks);
      const take = (way) => carryOut(box, place, { ...(way.action ? { action: way.action } : command), ...way.given }, true);
      const offers = ways.map((way) => button(way.advice.replace(/^(to )?(.)/i, (_, to, first) => first.toUpperCase()), () => take(way)));
      place.replaceChildren(element("p", { class: "note bad" }, desk.inWords(answer.faults)), element("p", { class: "actions" }, ...offers));
    } else if (asks) {
      const confirm = button("Confirm", () => carryOut(box, place, command, false), { class: "primary" });
      place.replaceChildren(element("p", { class: "note warn" }, lines.join("\n")), confirm);
      confirm.focus();
    } else {
      box.close();
      desk.tell(lines.slice(0, 4).join("\n"));
      window.FightcardFollow.look();
    }
  }

  function askForScore(tournament, id, match, address) {
    const place = element("div", { role: "status" });
    const boxes = match.sides.map(() => element("input", { inputmode: "decimal", autocomplete: "off", size: 5, required: "" }));
    const rows = match.sides.map(({ name }, side) => element("label", {}, element("bdi", {}, name), boxes[side]));
    const enter = (scores) => {
      const score = match.sides.map(({ fighter }, side) => `${fighter}=${scores[side]}`);
      const action = match.stands ? { action: "rule score", reason: "The score was corrected at the desk." } : { action: "result" };
      carryOut(box, place, { ...action, tournament, match: id, score }, Boolean(match.stands));
    };
    const quick = match.quick.map(([label, scores]) => button(label, () => enter(scores)));
    const form = element("form", { class: "desk-score" }, ...rows, element("button", { class: "primary" }, match.stands ? "Correct the score" : "Save the score"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      enter(boxes.map((one) => one.value.trim()));
    });
    form.addEventListener("input", () => place.replaceChildren());
    const more = element("a", { href: `/host/#/${tournament}/match/${id}` }, "Other actions");
    const links = element("p", { class: "desk-links" }, more, element("a", { href: address, "data-plain": "" }, "The match’s page"));
    const notes = [match.stands && `The score stands at ${match.stands}.`, ...match.reports].filter(Boolean).map((text) => element("p", { class: "note" }, text));
    const box = desk.dialog(match.title, ...notes, element("div", { class: "desk-quick" }, ...quick), form, place, links);
    // A phone's keyboard would cover the buttons, and a stray Enter must not press one.
    (matchMedia("(pointer: fine)").matches ? boxes[0] : box.querySelector(".desk-close")).focus();
  }

  document.addEventListener("click", async (event) => {
    if (!desk.isHost) return;
    const step = event.target.closest("[data-step]");
    if (step) {
      const place = element("div", { role: "status" });
      return carryOut(desk.dialog(step.textContent, place), place, JSON.parse(step.dataset.step), true);
    }
    const link = event.target.closest("main a[href]:not([data-plain])");
    const [, tournament, id] = (link?.origin === location.origin && !link.hash && MATCH.exec(link.pathname)) || [];
    if (!id || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const match = await desk.post("/desk/match", { tournament, match: id });
    if (match.sides) askForScore(tournament, id, match, link.href);
    else location.assign(link.href);
  });
})();
