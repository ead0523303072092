// The duel's arithmetic, with no page in it. The twin of fightcard/games/duel/engine.py and orders.py.

(() => {
  "use strict";

  // The form fills this from its page, which has the tournament's own numbers.
  const RULES = {};

  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

  /** A fighter is { weapon, armour }. Halves are exact in floating point. */
  function modify([attack, defence, power], own, foe) {
    return [attack + own.weapon / 2, defence + own.armour / 2, Math.max(0, power + own.weapon - foe.armour)];
  }

  function damage([attack, , power], [, defence]) {
    if (attack === defence) return Math.floor(power / 2);
    return attack > defence ? power : 0;
  }

  /** Two fighters, each with `orders` too. A fight that is under way goes on from round `first`, where those orders start. */
  function fight(fighters, toTheDeath, first = 1, takenSoFar = [0, 0]) {
    const taken = [...takenSoFar];
    const exchanges = [];
    const segments = RULES.segments * ((toTheDeath ? RULES.rounds_to_the_death : RULES.rounds) - first + 1);
    for (let index = 0; index < segments && Math.max(...taken) < RULES.hit_points; index++) {
      const [round, segment] = [Math.floor(index / RULES.segments), index % RULES.segments];
      const values = fighters.map((own, side) => modify(own.orders[round % own.orders.length][segment], own, fighters[1 - side]));
      const dealt = [damage(values[0], values[1]), damage(values[1], values[0])];
      taken[0] += dealt[1];
      taken[1] += dealt[0];
      exchanges.push({ round: round + first, segment: segment + 1, values, dealt });
    }
    return { ...judge(taken), rounds: exchanges.at(-1).round, damage_taken: taken, exchanges };
  }

  function judge(taken) {
    const { knockout, decision, draw } = RULES.points;
    if (Math.min(...taken) >= RULES.hit_points) return { winner: null, ending: "double-knockout", points: [draw, draw] };
    if (taken[0] === taken[1]) return { winner: null, ending: "draw", points: [draw, draw] };
    const [ending, worth] = Math.max(...taken) >= RULES.hit_points ? ["knockout", knockout] : ["decision", decision];
    return taken[0] < taken[1] ? { winner: 0, ending, points: [worth, 0] } : { winner: 1, ending, points: [0, worth] };
  }

  /** What is wrong with one round of three triples, or "". */
  function roundProblem(segments) {
    if (!segments.flat().every((value) => Number.isInteger(value) && value >= 0)) return "use whole numbers from 0";
    const over = segments.findIndex((segment) => sum(segment) > RULES.segment_points);
    if (over >= 0) {
      const points = sum(segments[over]);
      return `segment ${over + 1} totals ${points}, so move ${plural(points - RULES.segment_points, "point")} out of it`;
    }
    const spare = RULES.round_points - sum(segments.flat());
    if (spare > 0) return `${plural(spare, "point")} left to spend`;
    return spare < 0 ? `${plural(-spare, "point")} too many` : "";
  }

  const list = (items) => `[${items.join(", ")}]`;
  const label = ({ tournament, match, fighter, turn = 1 }) =>
    `tournament = "${tournament}"\nmatch = "${match}"\nfighter = "${fighter}"\n${turn > 1 ? `turn = ${turn}\n` : ""}`;

  /** Open orders that say what they are for, as `fightcard seal` reads them. */
  const draft = (place, orders) => label(place) + orders.map((segments) => `[[rounds]]\nsegments = ${list(segments.map(list))}\n`).join("");

  /** In the grammar of league/plaintext.py for this turn, padded so that its length tells nothing. */
  function plaintext(place, orders) {
    const text = place.turn > 1 ? `${label(place)}orders = ${list(orders.map((segments) => list(segments.map(list))))}\n` : draft(place, orders);
    return window.FightcardPlay.padded(text);
  }

  window.FightcardDuel = { RULES, sum, plural, modify, fight, roundProblem, draft, plaintext };
})();
