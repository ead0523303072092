// Orders from a forum post. The twin of fightcard/games/duel/posts.py: it refuses whatever could mean two things.

(() => {
  "use strict";

  const { RULES, sum, plural } = window.FightcardDuel;
  const LONGEST_POST = 64 * 1024;
  const LABEL = "(?:attack|att|atk|a|defen[cs]e|def|d|power|pow|pwr|p)";
  const NUMBER = String.raw`-?[0-9]{1,20}(?:\.[0-9]{1,20})?`;
  const LABELLED = String.raw`${LABEL}\.? ?[:=]? ?${NUMBER}`;
  const TRAILED = `${NUMBER} ?${LABEL}`;
  const GAP = "[ ,;/|+-]{0,3}";
  const STRUCK_OUT = /\[(?:s|strike|del)\][^[]*[0-9]|~~[^~]*[0-9][^~]*~~/;
  const QUOTED = /\[quote\b.*?\[\/quote\]|^[ \t]*>[^\n]*/gms;
  const MARKUP = /\[\/?(?:\*|[a-z]{1,12}(?:=[^\]\n]{0,200})?|quote [^\]\n]{0,200})\]|<\/?[a-z]{1,12} ?\/?>|[>*_`#]/g;
  // Mended first, or a wrapped "Round / 2:" would look like a list, and "Round 2:05" like a time.
  const HEADING = /\b(round|rnd|r|segment|seg)\s{0,20}([0-9]{1,3})\b[:.)]?/g;
  const LIST_MARK = /^[ \t]*(?:[-•]|[1-9][.):])[ \t]+/gm;
  // Numbers that are plainly no orders: addresses, dates, times, builds, and the labels of segments and matches.
  const ASIDE = anyOf(
    String.raw`https?://\S+|\b\d{4}-\d\d-\d\d\b|\b\d\d?[/.-]\d\d?[/.-]\d{4}\b|\b\d\d?:\d\d(?::\d\d)?\b`,
    String.raw`\b(?:weapon|armou?r|day|matchday|bout|match|week) ?[:=]? ?\d{1,3}\b`,
    String.raw`\b(?:segment|seg|s) ?[1-3]\b|\b(?:1st|2nd|3rd)\b`,
  );
  const JOINING_WORDS = ["aside", "and", "then", "next", "round", "segment", "first", "second", "third"];
  const TOKEN = anyOf(
    String.raw`\b(?:round|rnd|r) ?(?<heading>[0-9]{1,3})\b`,
    String.raw`\b(?<segment>${LABELLED}(?:${GAP}${LABELLED}){2}|${TRAILED}(?:${GAP}${TRAILED}){2}\b)`,
    String.raw`(?:=|\btotal ?[:=]?) ?(?<total>${NUMBER})`,
    // Consuming the digit before a dash does for a look-behind, which older Safari lacks.
    `(?<number>${NUMBER})(?![a-z0-9])-?`,
    String.raw`(?<word>[\p{L}\p{N}_]+|[.!?])`,
  );

  function anyOf(...patterns) {
    return new RegExp(patterns.join("|"), "gu");
  }

  function refuse(message) {
    throw new RangeError(message);
  }

  function tokens(text) {
    const unmarked = text.replace(MARKUP, " ").replace(HEADING, "$1 $2 ");
    const plain = unmarked.replace(LIST_MARK, "").replace(/\s+/g, " ").replace(ASIDE, " aside ");
    const found = [...plain.matchAll(TOKEN)].map(({ groups }) => Object.entries(groups).find(([, value]) => value));
    return [...found, ["word", "end"]];
  }

  function hasARound(text) {
    return sum(tokens(text).map(([kind]) => ({ number: 1, segment: 3 })[kind] ?? 0)) >= 3 * RULES.segments;
  }

  function triples(run) {
    if (run.length < 3) return []; // chatter; were it part of the orders, a round would now be short of a segment
    if (run.length % 3) refuse(`The ${run.length} numbers in a row that begin “${run.slice(0, 3).join(" ")}” do not fall into threes.`);
    return inThrees(run);
  }

  function inThrees(items) {
    return Array.from({ length: items.length / 3 }, (_, index) => items.slice(3 * index, 3 * index + 3));
  }

  function labelled(text) {
    const labels = text.match(new RegExp(LABEL, "g")).map((label) => label[0]);
    const numbers = text.match(new RegExp(NUMBER, "g")).map(Number);
    if (new Set(labels).size < 3) refuse(`“${text}” gives one value twice.`);
    return [..."adp"].map((initial) => numbers[labels.indexOf(initial)]);
  }

  function checkTotal(segment, total) {
    if (total !== RULES.round_points && total !== sum(segment)) refuse(`${segment.join(" + ")} makes ${sum(segment)}, and not ${total}.`);
  }

  function scan(text) {
    const [segments, headings, afterWords] = [[], new Map(), new Set()];
    let [run, followsSegment] = [[], false];
    for (const [kind, value] of tokens(text)) {
      if (kind === "number") {
        run.push(Number(value));
        continue;
      }
      if (run.length) {
        segments.push(...triples(run));
        [followsSegment, run] = [run.length >= 3, []];
      }
      if (kind === "heading") headings.set(segments.length, Number(value));
      else if (kind === "segment") segments.push(labelled(value));
      else if (kind === "word" && /^\p{L}+$/u.test(value) && !JOINING_WORDS.includes(value)) afterWords.add(segments.length);
      else if (kind === "total" && followsSegment) checkTotal(segments.at(-1), Number(value));
      followsSegment = kind === "segment";
    }
    if ([...afterWords].some((at) => at > 0 && at < segments.length && at % RULES.segments === 0 && !headings.has(at))) {
      refuse("There are words between two rounds, so the second could be a correction. Head them Round 1, Round 2 and so on.");
    }
    return { segments, headings };
  }

  function checkHeadings(headings, segments) {
    const beforeOrders = [...headings].filter(([at]) => at < segments);
    if (beforeOrders.length === 1 && beforeOrders[0][0] === 0) return; // "my orders for round 5" may well mean the matchday
    for (const [at, number] of beforeOrders) {
      if (at !== (number - 1) * RULES.segments) refuse(`The heading of round ${number} comes after ${plural(at, "segment")}.`);
    }
  }

  /** Rounds of triples, whose totals may still need mending. Throws a RangeError that says what is unclear. */
  window.FightcardDuel.readPost = (post) => {
    if (post.length > LONGEST_POST) refuse("This post is too long.");
    const text = post.normalize("NFKC").toLowerCase().replaceAll("\r", "\n").replaceAll("−", "-");
    if (STRUCK_OUT.test(text)) refuse("This post has numbers that are struck out.");
    if (hasARound((text.match(QUOTED) ?? []).join("\n")) && hasARound(text.replace(QUOTED, "\n"))) {
      refuse("This post has orders both inside a quotation and outside it.");
    }
    const { segments, headings } = scan(text);
    if (!segments.length) refuse("There are no orders in this post.");
    if (segments.length % RULES.segments) refuse(`This post has ${plural(segments.length, "segment")}, and each round must have 3.`);
    if (segments.length > RULES.segments * RULES.most_rounds) refuse(`This post has more than ${RULES.most_rounds} rounds.`);
    if (!segments.flat().every((value) => Number.isInteger(value) && value >= 0)) refuse("Orders are whole numbers from 0.");
    checkHeadings(headings, segments.length);
    return inThrees(segments);
  };
})();
