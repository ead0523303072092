// How a draft would have done against the orders that the opponent has used before.

(() => {
  "use strict";

  const { element } = window.FightcardPlay;
  const { fight, plural, roundProblem } = window.FightcardDuel;
  const MOST_SEGMENTS_SHOWN = 30;

  function verdict({ winner, ending, rounds, damage_taken: [taken, dealt] }) {
    const how = ending === "knockout" ? `by knockout in round ${rounds}` : "on points";
    const level = ending === "draw" ? "A draw" : "A double knockout";
    return `${winner === null ? level : `You ${winner === 0 ? "win" : "lose"} ${how}`}, ${dealt}–${taken}`;
  }

  function row(tag, ...cells) {
    return element("tr", {}, ...cells.map((cell) => element(tag, tag === "th" ? { scope: "col" } : {}, `${cell}`)));
  }

  function blowByBlow({ exchanges }, orders, first) {
    const rows = exchanges.slice(0, MOST_SEGMENTS_SHOWN).map(({ round, segment, dealt }) => {
      const theirs = orders[(round - first) % orders.length][segment - 1];
      return row("td", `${round}.${segment}`, theirs.join(" / "), ...dealt);
    });
    const rest = exchanges.length - rows.length;
    const head = element("thead", {}, row("th", "Round", "Their orders", "Dealt", "Taken"));
    return [element("table", {}, head, element("tbody", {}, ...rows)), rest ? `And ${plural(rest, "more segment")}.` : ""];
  }

  function asWritten(orders, first) {
    const rows = orders.map((round, index) => row("td", index + first, ...round.map((segment) => segment.join("/"))));
    const head = element("thead", {}, row("th", "Round", "1st", "2nd", "3rd"));
    return [element("table", {}, head, element("tbody", {}, ...rows))];
  }

  window.FightcardPlay.spar = (list, own, foe, toTheDeath, first, taken) => {
    const isLegal = !own.orders.some(roundProblem);
    const wasOpen = [...list.children].map((item) => item.open);
    const items = foe.past.map(({ title, orders }, index) => {
      const result = isLegal && fight([own, { ...foe, orders }], toTheDeath, first, taken);
      const summary = element("summary", {}, element("b", {}, result ? verdict(result) : "See their orders"), element("small", {}, title));
      const item = element("details", {}, summary, ...(result ? blowByBlow(result, orders, first) : asWritten(orders, first)));
      if (result) item.dataset.result = ["won", "lost"][result.winner] ?? "level";
      item.open = Boolean(wasOpen[index]);
      return item;
    });
    list.replaceChildren(...items);
  };
})();
