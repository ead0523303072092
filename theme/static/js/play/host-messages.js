// Private messages that the host has pasted, made fit for a public issue: open orders are sealed, and chat is left out.

(() => {
  "use strict";

  const ADDRESS = /(content\/tournaments\/[^\s#]+?\.toml)/i;
  const ORDERS = /^content\/tournaments\/([^/]+)\/orders\/([^/]+)\/(?:turn([0-9]+)\/)?([^/]+)\.toml$/;
  const ARMOUR = /-----BEGIN AGE.*?-----END AGE[A-Z ]*-----/s;
  const LABEL = /^[\s>]*(tournament|match|fighter|turn) *= *"?([\w-]+)"? *$/gm;
  const TOML_LINE = /^(?:[\s>]|&gt;|\[\w+\])*(?:[\w"'.-]+ *=|[{\]]|\[\[?[\w. ]+\]\]? *(?:#|$))/;
  /** By game: (text, place, data, match) gives { plaintext, shown }, or throws what is wrong. A game's own script adds one. */
  const ordersReaders = {};

  function refuse(message) {
    throw new RangeError(message);
  }

  function seal(text, named, tournaments, crypto) {
    const place = { ...named };
    for (const [, key, value] of text.matchAll(LABEL)) {
      if (place[key] && place[key] !== value) refuse(`These orders say that their ${key} is ${value}, and not ${place[key]}.`);
      place[key] = value;
    }
    const tournament = tournaments[place.tournament];
    if (tournament?.is_played_elsewhere) refuse("This is no message that the site made. To enter a score, go back, tap its match, and type the score there.");
    if (!tournament || !place.fighter) refuse("This message does not say whose it is. Choose who sent it.");
    const match = tournament.matches.find(({ id, fighters, rounds }) => rounds?.length && fighters.includes(place.fighter) && id === (place.match || id));
    const turn = Number(place.turn || match?.turn);
    if (!match?.rounds[turn - 1]) refuse("Its sender has no such match to hand in for.");
    const reader = ordersReaders[match.asked ? "own" : tournament.sealing.game];
    const rival = match.fighters.find((fighter) => fighter !== place.fighter) ?? "";
    const { plaintext, shown } = reader(text.replace(LABEL, ""), { ...place, match: match.id, turn, rival }, tournament.sealing, match);
    const armour = crypto.seal(tournament.sealing.chain, match.rounds[turn - 1], plaintext);
    const path = `${tournament.folder}/orders/${match.id}/${turn > 1 ? `turn${turn}/` : ""}${place.fighter}.toml`;
    return [`# ${path}\nsealed = """\n${armour}"""\n`, `Sealed here, for ${place.fighter} in ${match.id}, as: ${shown}`];
  }

  /** `given` is the form's values. Gives the text to send, and a line about each message. */
  function sealMessages(given, tournaments, crypto) {
    const [first, ...rest] = given.messages[0].split(ADDRESS);
    const messages = rest.flatMap((path, index) => (index % 2 ? [] : [[path.toLowerCase(), rest[index + 1]]]));
    const hasBare = !messages.length || /(BEGIN|END) AGE/.test(first);
    const made = [...(hasBare ? [["", first]] : []), ...messages].map(([path, text]) => {
      const [address, name] = path ? [`# ${path}\n`, path.split("/").slice(2).join("/")] : ["", "A seal"];
      const orders = ORDERS.exec(path);
      if (path && !path.includes("/orders/")) {
        return [`${address}${text.split("\n").filter((line) => TOML_LINE.test(line)).join("\n")}\n`, `${name} goes as it came.`];
      }
      if (text.split("-----BEGIN AGE").length > 2) refuse("Two seals stand under one address. Paste each with its own first line.");
      if (/(BEGIN|END) AGE/.test(text) && !ARMOUR.test(text)) refuse("This sealed message is incomplete: it was cut off. Ask its sender to copy all of it again.");
      if (ARMOUR.test(text)) return [`${address}${ARMOUR.exec(text)[0]}\n`, `${name} came sealed.`];
      const [tournament, match, turn, fighter] = orders ? [orders[1], orders[2], orders[3] ?? "1", orders[4]] : ["tournament", "match", "turn", "fighter"].map((key) => given[key]?.[0]);
      return seal(text, { tournament, match, turn, fighter }, tournaments, crypto);
    });
    const leftOut = !hasBare && /[0-9]/.test(first) ? ["What stands before the first address is left out. If it holds orders, send them by themselves."] : [];
    return { text: made.map(([text]) => text).join(""), lines: [...made.map(([, line]) => line), ...leftOut] };
  }

  Object.assign(window.FightcardPlay, { ordersReaders, sealMessages });
})();
