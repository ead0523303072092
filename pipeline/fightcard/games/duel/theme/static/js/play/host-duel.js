// A duel's open orders, as the host's page reads them before it seals them.

window.FightcardPlay.ordersReaders.duel = (text, place, { rules }) => {
  const { RULES, plaintext, readPost, roundProblem } = window.FightcardDuel;
  Object.assign(RULES, rules);
  const rounds = readPost(text);
  const wrong = rounds.findIndex(roundProblem);
  if (wrong >= 0) throw new RangeError(`Round ${wrong + 1} of ${place.fighter}’s orders is not legal: ${roundProblem(rounds[wrong])}.`);
  const shown = rounds.map((segments) => segments.map((segment) => segment.join("/")).join(", ")).join("; ");
  return { plaintext: plaintext(place, rounds), shown };
};
