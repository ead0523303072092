// "Check these dice": derives again what the page shows, from the beacon's signature to each roll.

(() => {
  "use strict";

  const { each, element, whileBusy } = window.FightcardPlay;
  const FACES = { d6: (n) => (n % 6) + 1, d20: (n) => (n % 20) + 1, d10: (n) => n % 10, d100: (n) => (n % 10) * 10 };

  const bytesOf = (hex) => (hex.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
  const step = (holds, ifSo, ifNot) => ({ holds, text: holds ? ifSo : ifNot });

  function checkBeacon(crypto, { chain }, shown) {
    const [round, reveal, signature] = ["beacon-round", "reveal", "signature"].map(shown);
    const due = Math.max(1, 1 + Math.ceil((Date.parse(reveal) / 1000 - chain.genesis_time) / chain.period));
    return [
      step(`${due}` === round, `Round ${round} is the first at or after the reveal.`, `The reveal calls for round ${due}, and the page shows ${round}.`),
      step(
        crypto.verifyRound(chain, round, signature),
        `The signature is the ${chain.name} beacon’s, for that round.`,
        `The signature is not the ${chain.name} beacon’s for round ${round}.`,
      ),
    ];
  }

  /** Every roll wherever it is shown: in the list of evidence, and beside the words of the commentary. */
  function shownRolls(shown) {
    const listed = shown("rolls").split(/\s+/).map((roll, index) => [index + 1, ...roll.split(":")]);
    const dice = document.querySelectorAll(Object.keys(FACES).map((name) => `.commentary b.${name}`).join());
    const told = [...dice].map((die, index) => [index + 1, die.classList[0], die.textContent]);
    return { listed, told };
  }

  function checkRolls(crypto, seed, { listed, told }) {
    const face = (number, die) => FACES[die]?.(parseInt(crypto.sha256Hex(`${seed}:${number}`).slice(0, 12), 16));
    const wrong = [...listed, ...told].find(([number, die, written]) => face(number, die) !== parseInt(written, 10));
    const [number, die, written] = wrong ?? [];
    if (!wrong && told.length && told.length !== listed.length) {
      return { holds: false, text: `The commentary shows ${told.length} rolls, and the evidence lists ${listed.length}.` };
    }
    return step(
      !wrong,
      `All ${listed.length} rolls follow from that seed${told.length ? ", in the evidence and in the commentary" : ""}.`,
      wrong && `Roll ${number}, a ${die}, should be ${face(number, die)}, and the page shows ${written}.`,
    );
  }

  function check(crypto, data, shown) {
    const source = data.is_chosen ? "the chosen text" : "the signature";
    const randomness = crypto.sha256Hex(data.is_chosen ? JSON.parse(shown("chosen")) : bytesOf(shown("signature")));
    const seed = crypto.sha256Hex(`${randomness}:${data.tournament}:${data.match}`);
    const codes = [...document.querySelectorAll("main .facts code")].map((code) => code.textContent);
    const seeds = [shown("seed"), ...codes.filter((text) => /^[0-9a-f]{64}$/.test(text))];
    return [
      ...(data.is_chosen ? [] : checkBeacon(crypto, data, shown)),
      step(seeds.every((written) => written === seed), `The match’s seed follows from ${source} and the match’s id.`, `The match’s seed does not follow from ${source}.`),
      checkRolls(crypto, seed, shownRolls(shown)),
    ];
  }

  function unchecked({ chain, is_chosen, is_practice }) {
    let origin = `That the key is really the beacon’s. It came from this same page: compare it with the one that ${chain.name} publishes, ${chain.public_key}.`;
    if (is_practice) origin = "That nobody knew the dice. The practice beacon’s secret is published, and its key came from this same page.";
    if (is_chosen) origin = "That nobody knew the dice. There is no signature to check: the host chose the text, and could have tried others.";
    return [
      origin,
      "That the fight follows from the rolls, with the right die thrown each time. The command “fightcard verify” replays it.",
      "That the votes and the deadline were fixed before the reveal. The command “fightcard audit” looks at the history.",
      "This checker itself, which came from the same site.",
    ];
  }

  function report(steps, data) {
    const holds = steps.every((made) => made.holds);
    const item = (made) => element("li", { "data-holds": made.holds }, element("span", { class: "sr" }, made.holds ? "Passed: " : "Failed: "), made.text);
    return [
      element("p", { class: `note ${holds ? "good" : "bad"}` }, element("b", {}, holds ? "The dice check out." : "These dice do not check out.")),
      element("h3", {}, "Checked in your browser"),
      element("ul", { class: "play-checks" }, ...steps.map(item)),
      element("h3", {}, "Not checked"),
      element("ul", { class: "play-checks muted" }, ...unchecked(data).map((text) => element("li", {}, text))),
    ];
  }

  each("dice", (root, data, part) => {
    const shown = (name) => part(name).textContent;
    const run = (crypto) => part("report").replaceChildren(...report(check(crypto, data, shown), data));
    const fail = (error) => part("report").replaceChildren(element("p", { class: "note bad" }, `Nothing was checked. ${error.message}`));
    part("check").addEventListener("click", () => whileBusy(part("check"), "Checking…", run).catch(fail));
  });
})();
