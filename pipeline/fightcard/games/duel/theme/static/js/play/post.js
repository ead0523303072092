// Orders from a forum post: the twin of fightcard/games/duel/post_words.py and posts.py, which give the reasons.

(() => {
  "use strict";

  const { RULES, sum, plural } = window.FightcardDuel;
  const raw = String.raw;
  const pattern = (...parts) => new RegExp(parts.join(""), "gmsu");
  const whole = (...parts) => new RegExp(`^(?:${parts.join("")})$`);
  const says = (text, wanted) => text.search(wanted) >= 0;

  function refuse(message) {
    throw new RangeError(message);
  }

  // The writer's own words, as tokens.

  const LONGEST_POST = 64 * 1024;
  const LABEL = "(?:attack|att|atk|a|defen[cs]e|def|d|power|pow|pwr|p)";
  const NUMBER = raw`-?[0-9]{1,20}(?:\.[0-9]{1,20})?`;
  const LETTER = "a-z\u00c0-\u00d6\u00d8-\u1fff\u3041-\ud7ff";
  const TIDYING = [
    [/\r\n?|[\u2028\u2029]/g, "\n"],
    [/[\xad\u200b-\u200f\u2060-\u2069\ufe0f\ufeff]/g, ""],
    [/[\u2010-\u2015\u2212]/g, "-"],
    [/[\u{1f600}-\u{1f60f}\u{1f44d}\u{1f4aa}\u{1f91e}\u{1f340}]/gu, " "],
    [/’/g, "'"],
    [/&gt;/g, ">"],
    [/&nbsp;|[\t\u2500-\u257f]|~{3,}|={2,}|```[a-z]*$/gm, " "],
  ];
  const STRUCK_OUT = /(?:[[<](?:s|strike|del)[\]>]|~~|<!--).*?(?:[[<]\/(?:s|strike|del)[\]>]|~~|-->|$)/gs;
  const QUOTING = /(\[\/?quote\b[^\]\n]{0,200}\]|<\/?blockquote\b[^>\n]{0,200}>|^ *>[^\n]*\n?)/m;
  const BLOCKS = raw`code|pre|list|ul|ol|li|br|p|div|hr|table|tr|spoiler|details|summary|hide|center|left|indent|h[1-6]|\*`;
  const INLINE = "b|i|u|em|strong|span|color|size|font|url|tt|td|th|thead|tbody";
  const MARKUP = [
    [/\[(?:spoiler|details|hide)=([^\]\n]{0,200})\]/g, "\n$1\n"],
    [pattern(raw`[\[<]/?(?:${BLOCKS})(?:(?:=| [a-z]+=)[^\]>\n]{0,200})? ?/?[\]>]`), "\n"],
    [pattern(raw`[\[<]/?(?:${INLINE})(?:(?:=| [a-z]+=)[^\]>\n]{0,200})?[\]>]`, "|[*_`#]"), " "],
    [/^[^\n]{0,200} (?:wrote|said):\s{0,20}¶/gm, "¶"],
  ];
  const PLACES = ["one first 1st a)", "two second 2nd ii b)", "three third 3rd iii c)", "four fourth", "five fifth", "six sixth"];
  const NUMBERS = new Map(PLACES.flatMap((words, index) => words.split(" ").map((word) => [word, `${index + 1}`])));
  const COUNT = "[0-9]{1,3}|one|two|three|four|five|six|iii?";
  const ORDINAL = "first|second|third|fourth|fifth|sixth|1st|2nd|3rd";
  const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}";
  const KINDS = [
    ["r", raw`(?:round|rnd|rd|r|turn)\.?\s{0,20}(${COUNT})\b(?: ?=)?|(${ORDINAL}) round\b`],
    ["s", raw`(?:segment|seg|s)\.?\s{0,20}([1-9]|one|two|three)\b(?: ?=)?|(${ORDINAL}) seg(?:ment)?\b`],
    ["a", raw`https?://\S+|\d{4}-\d\d-\d\d\b|\d\d?[/.-]\d\d?[/.-]\d{4}\b|\d\d?:\d\d(?::\d\d)?\b`],
    ["a", raw`\d\d? ?[ap]m\b|20\d\d\b|sent from my [a-z]{1,20} [a-z]?\d\d?\b`],
    ["a", raw`\d\d?(?:st|nd|rd|th)? ${MONTH}\b|${MONTH} \d\d?(?:st|nd|rd|th)?\b|the \d\d?(?:st|nd|rd|th)\b|\d\d?th\b`],
    ["a", raw`(?:(?:weapon|armou?r) ?[:=]?|day|matchday|bout|match|game|week|season|at) {0,2}\d{1,3}\b(?::\d\d)?`],
    ["m", raw`^ *\(?([1-9])[.):] |^ *([abc]\)) |(${ORDINAL})\b`],
    ["t", raw`(?:=\s{0,20}|total[ :=]{0,20})(${NUMBER})|\((${NUMBER})(?: ?(?:pts|points))?\)`],
    ["l", raw`(${LABEL})(?:(?<=[a-z]{5})s)?(?![${LETTER}'])(?: {0,3}[:=]|-|\.(?= ?\d))?`],
    ["n", `(${NUMBER})-?`],
    ["j", `(?:and|then|next|finally|rounds?|segments?|total|pts|points|my|orders|for)(?![${LETTER}'])`],
    ["w", raw`[x×] ?\d+|[a-z]{3,40}\d+|[${LETTER}]+(?:'[a-z]+)?`],
    [".", raw`[\n.!:]`],
    ["x", raw`[^ ,;/|+()\[\]{}"“”'•·-]`],
  ];
  const TOKEN = pattern(KINDS.map(([, source], index) => `(?<k${index}>${source})`).join("|"));

  const replaced = (text, replacements) => replacements.reduce((done, [old, by]) => done.replace(old, by), text);
  const kindsOf = (tokens) => tokens.map(({ kind }) => kind).join("");
  const ofKind = (tokens, kinds) => tokens.filter(({ kind }) => kinds.includes(kind));
  const labelsOf = (tokens) => ofKind(tokens, "l").map(({ value }) => value[0]).join("");
  const hasOrders = (tokens) => /nnn|lnlnln|nlnlnl/.test(kindsOf(tokens));

  function tokensOf(text) {
    const tokens = [];
    let sentence = 0;
    for (const found of replaced(text, MARKUP).matchAll(TOKEN)) {
      const [kind] = KINDS.find((_, index) => found.groups[`k${index}`]);
      const [written, value = written] = found.slice(1).filter(Boolean);
      const hasColon = [":", " :", "  :"].some((mark) => found.input.startsWith(mark, found.index + written.length));
      if (kind !== ".") tokens.push({ kind, text: written.trim(), value: NUMBERS.get(value) ?? value, sentence, hasColon });
      if (["\n", ".", "!", ":", "?"].includes(written)) sentence += 1;
    }
    return tokens;
  }

  function splitQuotations(text) {
    const [own, quoted] = [[""], []];
    let [depth, isAnothers] = [0, false];
    for (const [index, part] of text.split(QUOTING).entries()) {
      if (index % 2 === 0) {
        if (part) (depth ? quoted : own).push(part);
      } else if (/^[[<]\//.test(part)) {
        depth -= 1;
        own.push("");
      } else {
        const isLine = !/^[[<]/.test(part);
        if (depth || /^ *> *>/.test(part) || !(isLine || ["[quote]", "<blockquote>"].includes(part))) isAnothers = true;
        quoted.push(isLine ? part.replace(/^[> ]*/, "") : "\n");
        if (!depth && own.at(-1) !== "\n¶\n") own.push("\n¶\n");
        if (!isLine) depth += 1;
      }
      if (depth < 0) break;
    }
    if (depth) refuse("A quotation in this post lacks its start or its end.");
    return [own.join(""), quoted.join(""), isAnothers];
  }

  function ownTokens(post) {
    const text = replaced(post.normalize("NFKC").toLowerCase(), TIDYING);
    if (text.includes("\u0336") || text.match(STRUCK_OUT)?.some((struck) => /[0-9]/.test(struck))) {
      refuse("This post has numbers that are struck out.");
    }
    const [ownText, quotedText, isAnothers] = splitQuotations(text.replace(STRUCK_OUT, " "));
    const [own, quoted] = [tokensOf(ownText), tokensOf(quotedText)];
    if (!hasOrders(quoted)) {
      if (/lj?lj?l/.test(kindsOf(quoted)) && !labelsOf(quoted).includes("adp")) {
        refuse("This post quotes another order of attack, defence and power.");
      }
      return own;
    }
    if (hasOrders(own)) refuse("This post has orders both inside a quotation and outside it.");
    if (isAnothers || tokensOf(ownText.replaceAll("¶", "?")).length > 1) {
      refuse("The orders in this post are inside a quotation, so they may be someone else's.");
    }
    return quoted;
  }

  // The orders among them.

  const USUAL_ORDER = "adp";
  const PIECE = /(?<rows>(?:lnnn){3})|(?<labelled>lnlnln|nlnlnl)|(?<heading>lj?lj?l)|(?<bare>n{3,})/g;
  const FRAME = "rsmtj";
  const HARMLESS = whole(
    "here|here's|are|is|it's|they|these|mine|i|i'll|go|goes|going|with|you|ok|okay|so|hi|hello|hey|all|host|please|as",
    "|follows?|below|in|to|of|the|this|vs?|against|cup|format|order|good|luck|gl|hf|have|fun|thanks|cheers|everyone",
    "|sorry|late|new|plan|it|a|from|on|attached|folks|there|morning|evening|me|know|earlier|well|guys",
    "|be|will|time|week|try(?:ing)?|something|moves|numbers|picks|strategy|entry|final|updated?|revised|submission",
  );
  const CHANGES = pattern(
    raw`\b(?:repeat|revers|backward|swap|flip|mirror|invert|transpos|vertical|column|upside|bottom|alternat|loop|ditto`,
    raw`|twice|thrice|double|triple|instead|correction|typo|oops|edit\b|disregard|ignor|scratch|cancel|meant|example`,
    raw`|(?:apd|dap|dpa|pad|pda)\b|x ?\d|\d+ x\b|(?:\d+|two|three|four|five) times|(?:right|left) to|downward`,
    raw`|rows?\b|lines are|across|either|nvm|never ?mind)|×`,
    raw`|\b(?:don't use|do not use|not final|was going to|changed my mind|think of|options?\b|whichever)`,
    raw`|^(?:for )?(?:\d|two|three)(?: rounds)? of$|^for (?:\d|two|three) rounds$|\b(?:per|one) stat\b|^if i (?:win|lose)\b`,
    raw`|\b(?:originally|original message|forwarded|quot|not m(?:y|ine)\b|sent me|went with|from last)`,
    raw`|\blast (?:week|time|match|bout).{0,60} (?:was|were|orders)|^last (?:week|time|match|bout)$`,
    raw`|\b(?:his|her|their|your|old|previous|(?!here|week|today)\w+'s) (?:orders|numbers|plan)`,
    "| (?:wrote|said|says|posted|played|used|had|did|chose|schrieb|écrit|escribió)$",
  );
  const AFTERTHOUGHT = pattern(
    raw`\b(?:same(?! to)|except|unless|otherwise|actually|change|switch|replace|(?:was|were) wrong|no wait|once more)\b`,
    raw`|\b(?:round|segment)s?\b|^(?:and |then )?(?:again|or)\b`,
  );
  const RIVALS = pattern(
    "^(?:from |orders |for )*(?:@ )+(?:today |yesterday |orders )*$|@ (?:sen[td]|play|post|sa[iy]|used|chose|wrote)",
    "|@ (?:will|would|might) (?:play|go|use)",
  );
  const OTHER_LABEL = whole("dmg|damage|str|strength|hit|block|guard|parry|dodge|off|offen[cs]e|pw|dfn");
  const EVERY_ROUND = whole("(?:(?:the )?same )?(?:for |in )?(?:both|all|each|every) rounds?");
  const PART = whole("rounds?|segments?|lines?|numbers?|ones?|blocks?|sets?");
  const PLACE = whole("last|middle|left|right|before|after|again|same|only|odd|even|other|order|not|if|or|until|skip");

  const textOf = (tokens) => tokens.map(({ text }) => text).join(" ");
  const shown = (text) => `“${text.length > 60 ? `${text.slice(0, 59)}…` : text}”`;
  const isFrame = ({ kind }) => FRAME.includes(kind);
  const isHarmless = ({ kind, text }) => "ja".includes(kind) || text === "¶" || HARMLESS.test(text);
  const hasNumber = (tokens, harmless) => ofKind(tokens, "nt").some(({ value }) => !harmless.includes(Number(value)));
  const inThrees = (items) => Array.from({ length: items.length / 3 }, (_, index) => items.slice(3 * index, 3 * index + 3));

  function notUnderstood(tokens, where) {
    refuse(`${shown(textOf(tokens))}, ${where} the orders, is not understood and could change them.`);
  }

  function sentences(tokens) {
    const found = [];
    for (const token of tokens) {
      if (found.at(-1)?.[0].sentence === token.sentence) found.at(-1).push(token);
      else found.push([token]);
    }
    return found;
  }

  const chatIn = (tokens, rounds) => sentences(tokens).filter((one) => rounds > 1 || !EVERY_ROUND.test(textOf(one)));

  function named(token, fighter, rival) {
    const word = token.text.replace(/'s$/, "");
    if (token.kind !== "w" || isHarmless(token)) return token;
    if (fighter.split("-").includes(word)) return { ...token, kind: "a", text: word, value: "me" };
    return rival.split("-").includes(word) ? { ...token, value: "@" } : token;
  }

  function orderOfColumns(pieces) {
    const twice = pieces.find(({ order }) => order && new Set(order).size < 3);
    if (twice) refuse(`${shown(textOf(twice.tokens))} gives one value twice.`);
    if (!pieces.some(({ kind }) => kind === "bare")) return USUAL_ORDER;
    const order = pieces[0].kind === "heading" ? pieces[0].order : USUAL_ORDER;
    if (pieces.some((piece) => piece.kind === "rows" || !["", order].includes(piece.order))) {
      refuse("It is not plain which of this post's numbers are attack, defence and power.");
    }
    return order;
  }

  function titlesIn(before) {
    const headed = new Set(ofKind(sentences(before).filter(([{ kind }]) => kind === "r").flat(), "r"));
    return new Set(ofKind(before, "r").filter((token) => !headed.has(token) || (headed.size === 1 && token.value > RULES.rounds)));
  }

  function segmentsOf(piece, order, at) {
    const numbers = ofKind(piece.tokens, "n").map(({ value }) => Number(value));
    if (numbers.length % 3) refuse(`The ${numbers.length} numbers ${shown(numbers.join(" "))} do not fall into threes.`);
    const places = [...USUAL_ORDER].map((initial) => (piece.order || order).indexOf(initial));
    if (piece.kind !== "rows") return inThrees(numbers).map((three) => places.map((place) => three[place]));
    if (at % RULES.segments) refuse(`The rows of attack, defence and power come after ${plural(at, "segment")}.`);
    return [0, 1, 2].map((segment) => places.map((place) => numbers[3 * place + segment]));
  }

  function checkBetween(tokens, segments, headsRows, turn) {
    if (!tokens.every(isFrame)) notUnderstood(tokens.filter((token) => !isFrame(token)), "among");
    const [at, last] = [segments.length, segments.at(-1) ?? []];
    const place = at % RULES.segments;
    const namesColumns = headsRows && ofKind(tokens, "sm").slice(-3).map(({ value }) => value).join() === "1,2,3";
    const [asRound, asSegment] = [place ? [] : [at / RULES.segments + turn], [place + 1, at + 1]];
    const fitting = namesColumns ? { r: asRound } : { r: asRound, s: asSegment, m: [...asRound, ...asSegment] };
    for (const { kind, text, value } of tokens) {
      if (fitting[kind]?.includes(Number(value)) === false) {
        refuse(`The heading ${shown(text)} comes after ${plural(at, "segment")}, and these orders start from round ${turn}.`);
      }
      if (kind === "t" && ![sum(last), ...(place ? [] : [RULES.round_points])].includes(Number(value))) {
        refuse(`${last.join(" + ") || "Nothing"} makes ${sum(last)}, and not ${value}.`);
      }
    }
  }

  function bearsOnOrders(sentence, harmless) {
    const labels = new Set(labelsOf(sentence.filter(({ value }) => value !== "a")));
    const namesPart = labels.size || sentence.some(({ kind, text }) => "rs".includes(kind) || PART.test(text));
    const saysWhere = sentence.some(({ kind, text }) => kind === "m" || PLACE.test(text));
    const placesPart = namesPart && (saysWhere || hasNumber(sentence, harmless));
    for (const { text } of sentence) if (OTHER_LABEL.test(text)) labels.add(text);
    const words = sentence.filter(({ kind, value }) => kind !== "a" || value === "me").map(({ value }) => `${value} `).join("");
    return labels.size > 1 || placesPart || says(textOf(sentence), CHANGES) || says(words, RIVALS);
  }

  function checkBefore(before, beside, rounds) {
    const chat = before.filter((sentence) => !sentence.every(isFrame));
    for (const sentence of chat) {
      const [text, known] = [textOf(sentence), sentence.filter((token) => !isFrame(token)).map(isHarmless)];
      const counts = text.includes(" rounds") ? [RULES.round_points, rounds] : [RULES.round_points];
      const isHeading = "rs".includes(sentence[0].kind) && !/ (?:vs?|against) /.test(text);
      const isDoubtful = (isHeading && known.includes(false)) || (sentence[0].sentence === beside && !known.at(-1));
      const headsColumns = [3, 4].includes(known.length) && !known.slice(-3).includes(true);
      const isSpeaker = known.includes(false) && sentence.at(-1).hasColon && /^a*w$/.test(kindsOf(sentence));
      const isLastDoubtful = sentence === chat.at(-1) && (headsColumns || isSpeaker || hasNumber(sentence, counts));
      if (isDoubtful || isLastDoubtful || bearsOnOrders(sentence, counts)) notUnderstood(sentence, "before");
    }
  }

  function checkAfter(after, beside) {
    for (const sentence of after) {
      const [text, counts] = [textOf(sentence), [RULES.round_points]];
      const goesOn = says(text, AFTERTHOUGHT) || ofKind(sentence, "rs").length;
      const isDoubtful = (goesOn && !/\b(?:luck|see you)\b/.test(text)) || hasNumber(sentence, counts);
      const isBeside = sentence[0].sentence === beside && !sentence.every(isHarmless);
      if (isDoubtful || isBeside || bearsOnOrders(sentence, counts)) notUnderstood(sentence, "after");
    }
  }

  function read(tokens, turn) {
    const pieces = [...kindsOf(tokens).matchAll(PIECE)].map(({ groups, index: start, 0: { length } }) => {
      const [kind, own] = [Object.keys(groups).find((name) => groups[name]), tokens.slice(start, start + length)];
      return { kind, start, end: start + length, tokens: own, order: labelsOf(own) };
    });
    const numbered = pieces.filter(({ kind }) => kind !== "heading");
    if (!numbered.length) refuse("There are no orders in this post.");
    const order = orderOfColumns(pieces);
    const first = (order === USUAL_ORDER ? numbered : pieces)[0].start;
    for (const token of pieces.flatMap((piece) => (piece.kind === "heading" ? piece.tokens : []))) token.kind = "j";
    let [start, end] = [first, numbered.at(-1).end];
    while (start && isFrame(tokens[start - 1])) start -= 1;
    while (tokens[end]?.kind === "t") end += 1;
    const titles = titlesIn(turn === 1 ? tokens.slice(0, numbered[0].start) : []);

    const segments = [];
    let between = tokens.slice(start, numbered[0].start).filter((token) => !titles.has(token));
    for (const [index, piece] of numbered.entries()) {
      checkBetween(between, segments, piece.kind === "rows", turn);
      segments.push(...segmentsOf(piece, order, segments.length));
      between = tokens.slice(piece.end, numbered[index + 1]?.start ?? end);
    }
    checkBetween(between, segments, false, turn);
    if (segments.length % RULES.segments) refuse(`This post has ${plural(segments.length, "segment")}, and each round must have 3.`);
    const rounds = segments.length / RULES.segments;
    checkBefore(chatIn(tokens.slice(0, first), rounds), tokens[first].sentence, rounds);
    checkAfter(chatIn(tokens.slice(end), rounds), tokens[end - 1].sentence);
    return segments;
  }

  /** Rounds of triples from round `turn`, whose totals may still need mending. Throws a RangeError that says what is unclear. */
  window.FightcardDuel.readPost = (post, turn = 1, fighter = "", rival = "") => {
    if (post.length > LONGEST_POST) refuse("This post is too long.");
    const segments = read(ownTokens(post).map((token) => named(token, fighter, rival)), turn);
    if (segments.length > RULES.segments * RULES.most_rounds) refuse(`This post has more than ${RULES.most_rounds} rounds.`);
    if (!segments.flat().every((value) => Number.isInteger(value) && value >= 0)) refuse("Orders are whole numbers from 0.");
    return inThrees(segments);
  };
})();
