// "Check these dice": derives again what the page shows, from the beacon's signature to each roll.

(() => {
  "use strict";

  const { each, element, localTime, whileBusy } = window.FightcardPlay;
  // As in fightcard/core/dice.py: these two start at 0, and every other die at 1.
  const FROM_ZERO = { d10: (n) => n % 10, d100: (n) => (n % 10) * 10 };
  const faceOf = (die, n) => FROM_ZERO[die]?.(n) ?? (n % Number(die?.split("d")[1])) + 1;

  const bytesOf = (hex) => (hex.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
  const drawnDice = () => [...document.querySelectorAll(".commentary .dice b")];
  const step = (holds, ifSo, ifNot, where) => ({ holds, text: holds ? ifSo : ifNot, where });

  /** What stands beside a heading of the card "On record". */
  const onRecord = (heading) => [...document.querySelectorAll(".facts dt")].find((term) => term.textContent === heading)?.nextElementSibling;

  /** The moment that a time on record gives, or NaN if its words give another. */
  function timeOnRecord(heading, place = 0) {
    const time = onRecord(heading)?.querySelectorAll("time")[place];
    return time?.textContent === localTime(time?.dateTime ?? 0) ? Date.parse(time.dateTime) : NaN;
  }

  function checkBeacon(crypto, { chain, grace }, { shown, turn }) {
    const [round, reveal, signature] = [shown("beacon-round"), Date.parse(shown("reveal")), shown("signature")];
    const due = Math.max(1, 1 + Math.ceil((reveal / 1000 - chain.genesis_time) / chain.period));
    const [name, ...rounds] = onRecord("Beacon")?.textContent.split(/, round |, | and /) ?? [];
    const wrong = `${due}` !== round ? round : name === chain.name && rounds.includes(round) ? "" : `“${onRecord("Beacon")?.textContent ?? ""}”`;
    const [deadline, revealed] = turn ? [0, 1].map((place) => timeOnRecord(`Turn ${turn}`, place)) : [timeOnRecord("Deadline"), timeOnRecord("Reveal")];
    const times = step(
      revealed === reveal && deadline + 1000 * grace === reveal,
      "The deadline and the reveal on record agree with the evidence.",
      `The deadline or the reveal on record does not agree with the evidence, whose reveal is ${shown("reveal")}.`,
    );
    return [
      ...(turn === "0" ? [] : [times]), // the draw's time is not on a match's page
      step(!wrong, `Round ${round} is the first at or after the reveal.`, `The reveal calls for round ${due} of ${chain.name}, and the page shows ${wrong}.`),
      step(
        crypto.verifyRound(chain, round, signature),
        `The signature is the ${chain.name} beacon’s, for that round.`,
        `The signature is not the ${chain.name} beacon’s for round ${round}.`,
      ),
    ];
  }

  function checkId(id) {
    const [, matchday, bout] = id.match(/ day(\d+)-bout(\d+)/) ?? [];
    const heading = document.querySelector("main > .kicker")?.lastChild.textContent ?? "";
    const stage = document.querySelector("main > .kicker a:last-of-type")?.textContent ?? "";
    const commands = [...document.querySelectorAll("main code")].filter((code) => code.textContent.startsWith("fightcard verify "));
    const agreements = [
      location.pathname.includes(`/${id.replace(" ", "/")}/`),
      [undefined, bout].includes(heading.match(/Bout (\d+)/)?.[1]),
      [undefined, matchday].includes(stage.match(/^Matchday (\d+)$/)?.[1]),
      ...commands.map((code) => code.textContent === `fightcard verify ${id}`),
    ];
    return step(!agreements.includes(false), `The id on record, ${id}, is this page’s.`, `The id on record, “${id}”, does not agree with this page’s address or heading.`);
  }

  /** Every roll wherever it is drawn: in the list of evidence, and beside the words of the commentary. */
  function checkRolls(face, sources) {
    const listed = sources.flatMap(({ rolls }) => rolls).map((roll, index) => [index + 1, ...roll.split(":")]);
    const drawn = drawnDice().map((die, index) => [index + 1, die.classList[0], die.textContent, die]);
    if (!drawn.length || drawn.length !== listed.length) {
      return step(false, "", `The commentary shows ${drawn.length} rolls, and the evidence lists ${listed.length}.`);
    }
    const isWrong = ([number, die, written]) => die !== listed[number - 1][1] || !/^\d+$/.test(written) || face(number, die) !== Number(written);
    const [number, die, written, where] = drawn.find(isWrong) ?? listed.find(isWrong) ?? [];
    return step(
      !number,
      `All ${listed.length} rolls follow from that seed, in the evidence and on the dice in the commentary.`,
      number && `Roll ${number}, a ${listed[number - 1][1]}, should be ${face(number, listed[number - 1][1])}, and the page shows ${written} on a ${die}.`,
      where,
    );
  }

  /** `sources` are the lists of evidence: one, or in a game of several turns one for each seed that threw a die. */
  async function check(crypto, data, sources) {
    const origin = data.is_chosen ? "the chosen text" : "the signature";
    const id = onRecord("Match")?.textContent ?? "";
    const seeds = sources.map(({ shown }) => {
      const randomness = crypto.sha256Hex(data.is_chosen ? JSON.parse(shown("chosen")) : bytesOf(shown("signature")));
      return crypto.sha256Hex(`${randomness}:${id.replace(" ", ":")}`);
    });
    const follows = sources.every(({ shown, turn }, place) => shown("seed") === seeds[place] && (turn || onRecord("Seed")?.textContent === seeds[place]));
    const seedOfRoll = sources.flatMap(({ rolls }, place) => rolls.map(() => seeds[place]));
    const face = (number, die) => faceOf(die, parseInt(crypto.sha256Hex(`${seedOfRoll[number - 1] ?? seeds[0]}:${number}`).slice(0, 12), 16));
    const faces = new Map(drawnDice().map((die, index) => [die, face(index + 1, die.classList[0])]));
    const named = ({ turn }, made) => (turn ? { ...made, text: `${turn === "0" ? "The draw" : `Turn ${turn}`}: ${made.text}` } : made);
    return [
      ...(data.is_chosen ? [] : sources.flatMap((source) => checkBeacon(crypto, data, source).map((made) => named(source, made)))),
      checkId(id),
      step(follows, `The match’s seed follows from ${origin} and that id.`, `The match’s seed does not follow from ${origin} and that id.`),
      checkRolls(face, sources),
      // Only a game knows how its commentary writes a roll.
      ...((await window.FightcardPlay.checkWrittenRolls?.(step, faces)) ?? []),
    ];
  }

  function unchecked({ chain, is_chosen, is_practice }) {
    let origin = `That the key is really the beacon’s. It came from this same page: compare it with the one that ${chain.name} publishes, ${chain.public_key}.`;
    if (is_practice) origin = "That nobody knew the dice. The practice beacon’s secret is published, and its key came from this same page.";
    if (is_chosen) origin = "That nobody knew the dice, or the times on this page. There is no signature to check: the host chose the text, and could have tried others.";
    const words = window.FightcardPlay.checkWrittenRolls ? "The commentary’s words, and numbers such as damage and PL" : "The words of the commentary, even where they give a roll";
    return [
      origin,
      `${words}; the bars, the names and the result; and that the right die was thrown each time, by the right fighter. The command “fightcard verify” replays the fight.`,
      "That the inputs and the deadline were fixed before the reveal. The command “fightcard audit” looks at the history.",
      "This checker itself, which came from the same site.",
    ];
  }

  /** A failure at a moment marks it, and links to it. */
  function reportStep({ holds, text, where }) {
    const moment = !holds && where?.closest(".commentary li");
    const item = element("li", { "data-holds": holds }, element("span", { class: "sr" }, holds ? "Passed: " : "Failed: "), text);
    if (!moment) return item;
    moment.classList.add("wrong");
    moment.closest("details")?.setAttribute("open", "");
    item.append(" ", element("a", { href: `#${moment.id}` }, `See moment ${moment.id.slice(1)}`), ".");
    return item;
  }

  function report(steps, data) {
    const holds = steps.every((made) => made.holds);
    for (const moment of document.querySelectorAll(".commentary .wrong")) moment.classList.remove("wrong");
    return [
      element("p", { class: `note ${holds ? "good" : "bad"}` }, element("b", {}, holds ? "The dice check out." : "These dice do not check out.")),
      element("h3", {}, "Checked in your browser"),
      element("ul", { class: "play-checks" }, ...steps.map(reportStep)),
      element("h3", {}, "Not checked"),
      element("ul", { class: "play-checks muted" }, ...unchecked(data).map((text) => element("li", {}, text))),
    ];
  }

  each("dice", (root, data, part) => {
    const sources = () =>
      [...root.querySelectorAll(".play-evidence")].map((list) => {
        const shown = (name) => list.querySelector(`[data-part="${name}"]`).textContent;
        return { shown, turn: list.dataset.turn, rolls: shown("rolls").split(/\s+/).filter(Boolean) };
      });
    const run = async (crypto) => part("report").replaceChildren(...report(await check(crypto, data, sources()), data));
    const fail = (error) => part("report").replaceChildren(element("p", { class: "note bad" }, `Nothing was checked. ${error.message}`));
    part("check").addEventListener("click", () => whileBusy(part("check"), "Checking…", run).catch(fail));
  });
})();
