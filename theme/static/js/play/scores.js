// Reads scores as people type them. This is the twin of fightcard/core/scores.py.

(() => {
  "use strict";

  /** Reads one side's score, such as 2, 2.5, "2,5", "2½" or "1/2". Anything else gives NaN. */
  function readScore(text) {
    const found = /^([0-9]*)(?:(\.50*|,5| ?½|(?:^| )1[/⁄]2)|\.0)?$/.exec(text.trim());
    return found?.[0] ? Number(found[1]) + (found[2] ? 0.5 : 0) : NaN;
  }

  /** Reads two sides' scores in the order typed, such as "1-0", "½-½" or "2:1". Anything else gives null. */
  function readScoreline(text) {
    const scores = text.trim().replace(/\s+/g, " ").split(/ ?[-–—−:] ?| to /).map(readScore);
    return scores.length === 2 && !scores.some(Number.isNaN) ? scores : null;
  }

  Object.assign(window.FightcardPlay, { readScore, readScoreline });
})();
