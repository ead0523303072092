// For the host, a tap on a match asks for its score in place, and a tap on a step of the evening takes that step.

(() => {
  "use strict";

  const desk = window.FightcardDesk;
  const { button, element, finishingOrder, readBoth, readScore, sentence, verdictOf } = window.FightcardPlay;
  const MATCH = /^\/tournaments\/([^/]+)\/(day\d+-bout[^/]+)\/(?:index\.html)?$/;

  const bare = (action) => (action === "rule score" ? { action, reason: "The score was corrected at the desk." } : { action });

  // These are the names of the ids in the tournament of the match that was tapped.
  let called = new Map();
  const byName = (text) => text.replace(/(?<![\p{L}\d/-])[a-z][a-z0-9-]*(?![\p{L}\d/])(=?)/gu, (id, equals) => {
    const name = called.get(equals ? id.slice(0, -1) : id);
    return name ? name + (equals && " ") : id;
  });

  /** Sends a command from a dialog. With `asks`, the host first sees what it would do. Refusals are shown in `place`. */
  async function carryOut(box, place, command, asks, news = "Done.") {
    if (box.ariaBusy) return;
    box.ariaBusy = "true";
    const answer = await desk.send(command, { preview: asks });
    box.ariaBusy = null;
    if (!answer.ok) {
      const ways = answer.faults.flatMap((fault) => fault.ways).filter((way) => !way.lacks);
      const take = (way) => carryOut(box, place, { ...(way.action ? bare(way.action) : command), ...way.given }, true, news);
      const offers = ways.map((way) => button(way.advice.replace(/^(to )?(.)/i, (_, to, first) => first.toUpperCase()), () => take(way)));
      const why = desk.inWords(answer.faults.map((fault) => ({ ...fault, message: byName(fault.message) })));
      place.replaceChildren(element("p", { class: "note bad" }, why), element("p", { class: "actions" }, ...offers));
    } else if (asks) {
      const confirm = button("Confirm", () => carryOut(box, place, command, false, news), { class: "primary" });
      place.replaceChildren(element("p", { class: "note warn" }, [...answer.warnings.map(sentence), ...answer.preview.map(byName)].join("\n")), confirm);
      confirm.focus();
    } else {
      const told = [news, ...answer.warnings.map(sentence)].join("\n");
      // The host's own screens do not show what a step has paired.
      if (location.pathname.startsWith("/host/")) return desk.go(`/tournaments/${command.tournament}/`, told);
      box.close();
      desk.tell(told);
      window.FightcardFollow.look();
    }
  }

  function askForScore(tournament, id, match, address) {
    const place = element("div", { role: "status" });
    const boxes = match.sides.map(() => element("input", { inputmode: "decimal", autocomplete: "off", size: 5 }));
    const names = match.sides.map(({ name }) => name);
    const rows = match.sides.map(({ name, side }, index) => element("label", {}, element("span", {}, element("bdi", {}, name), " ", element("small", {}, side ?? "")), boxes[index]));
    const enter = (scores) => {
      const score = match.sides.map(({ fighter }, side) => `${fighter}=${scores[side]}`);
      const news = `Saved: ${names.map((name, side) => `${name} ${scores[side]}`).join(", ")}.`;
      carryOut(box, place, { ...bare(match.stands ? "rule score" : "result"), tournament, match: id, score }, Boolean(match.stands), news);
    };
    const typed = () => (!boxes[1].value && readBoth(boxes[0].value, boxes.length, match.lowest_wins)) || boxes.map((one) => readScore(one.value));
    const quick = match.quick.map(([label, scores]) => button(label, () => enter(scores)));
    if (boxes.length > 2) quick.push(...finishingOrder(names, boxes, match.lowest_wins));
    const form = element("form", { class: "desk-score" }, ...rows, element("button", { class: "primary" }, match.stands ? "Correct the score" : "Save the score"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const wrong = typed().findIndex(Number.isNaN);
      if (wrong < 0) return enter(typed());
      place.replaceChildren(element("p", { class: "note bad" }, `Write the score of ${names[wrong]} as a number, such as 2 or ½.`));
      boxes[wrong].focus();
    });
    form.addEventListener("input", () => place.replaceChildren(typed().some(Number.isNaN) ? "" : element("p", { class: "note" }, verdictOf(names, typed(), match.lowest_wins))));
    const more = element("a", { href: `/host/#/${tournament}/match/${id}` }, "Other actions");
    const links = element("p", { class: "desk-links" }, more, element("a", { href: address, "data-plain": "" }, "The match’s page"));
    const stands = match.stands ? element("p", { class: "note" }, `The score stands at ${match.stands}.`) : "";
    const box = desk.dialog(match.title, stands, element("div", { class: "desk-quick" }, ...quick), form, place, links);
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
    called = new Map(Object.entries(match.names ?? {}));
    if (match.sides) askForScore(tournament, id, match, link.href);
    else location.assign(link.href);
  });
})();
