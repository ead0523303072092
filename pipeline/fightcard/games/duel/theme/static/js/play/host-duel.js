// A duel's open orders, as the host's page reads them before it seals them.

window.FightcardPlay.ordersReaders.duel = (text, place, { rules }) => {
  const { RULES, plaintext, readPost, roundProblem } = window.FightcardDuel;
  Object.assign(RULES, rules);
  // An orders file says the same as a post, once its tables are headings and its lists are lines.
  let count = place.turn - 1;
  const heading = () => `Round ${++count}\n`;
  const lines = (_, list) => `${list.replace(/[[\]"]/g, "\n").replace(/^[\s,]+$/gm, "")}\n`;
  const post = text.replace(/\[\[rounds\]\]/g, heading).replace(/segments *=([\s\d,"[\]ADP]*)/g, lines);
  const rounds = readPost(post, place.turn, place.fighter, place.rival);
  const wrong = rounds.findIndex(roundProblem);
  if (wrong >= 0) throw new RangeError(`Round ${wrong + place.turn} of ${place.fighter}’s orders is not legal: ${roundProblem(rounds[wrong])}.`);
  const shown = rounds.map((segments) => segments.map((segment) => segment.join("/")).join(", ")).join("; ");
  return { plaintext: plaintext(place, rounds), shown };
};
