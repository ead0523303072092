// A seal cannot be opened to check, so the browser keeps a readable copy of each, apart from the draft in the boxes.

(() => {
  "use strict";

  const { become, button, element, localTime, recall, remember, say, whoAmI } = window.FightcardPlay;
  const MOST_COPIES = 20;

  /** `form` has read() and write(orders) for its boxes, and inWords(orders). A fighter is one of the form's data. */
  window.FightcardPlay.sealedCopies = (data, part, form) => {
    const key = (own) => `${data.league}:${data.tournament}:${data.match}:${own.id}:sealed:${data.turn ?? 1}`;
    const sideKey = `${data.league}:${data.tournament}:${data.match}:last-chosen`;
    const unstored = {}; // for a browser that blocks storage
    const copies = (own) => recall(key(own)) ?? unstored[own.id] ?? [];
    const isInBoxes = (copy) => Boolean(copy) && JSON.stringify(copy.orders) === JSON.stringify(form.read());

    function note(tone, title, words, copy) {
      const made = element("div", { class: `note ${tone}` }, element("b", {}, title), ` ${words}`);
      if (!copy) return made;
      const again = button("Put these in the boxes", () => form.write(copy.orders), { class: "play-link" });
      made.append(element("details", {}, element("summary", {}, `Read what you sealed on ${localTime(copy.at)}`), element("pre", {}, form.inWords(copy.orders)), again));
      return made;
    }

    /** The copy of the seal that the league holds, and the latest if it is newer. The league's is known by its digest. */
    function sorted(own) {
      const [filed, latest] = [copies(own).find((copy) => copy.digest === own.digest), copies(own).at(-1)];
      return [filed, latest?.digest === filed?.digest ? undefined : latest];
    }

    function show(own) {
      remember(sideKey, own.id);
      const [[filed, unsent], notes] = [sorted(own), []];
      const unread = filed ? "" : "They were not sealed in this browser, so it cannot show them.";
      if (own.standing === "again") notes.push(note("warn", "Hand in again.", `This match was postponed, so the orders that are in can be read early. ${unread}`, filed));
      else if (own.handed_in) notes.push(note("good", "Your orders are in.", `${unread} You may replace them until the deadline.`, filed));
      if (unsent) notes.push(note("warn", "Sealed, but not seen here as handed in.", "If you sent these, look for the answer: this site takes some minutes to follow.", unsent));
      part("copies").replaceChildren(...notes);
      compare(own);
    }

    /** Says what the boxes hold. */
    function compare(own) {
      const [filed, unsent] = sorted(own);
      let words = own.handed_in || unsent ? "The boxes below are only a draft: these numbers have not been sealed or sent." : "";
      if (isInBoxes(unsent)) words = "The boxes below hold the orders that you sealed last.";
      if (isInBoxes(filed)) words = "The boxes below hold the orders that are in.";
      say(part("draft"), words);
    }

    function keep(own, armour, crypto) {
      const bytes = [...atob(armour.replace(/-----.*-----|\s/g, ""))].map((byte) => byte.charCodeAt(0));
      const all = [...copies(own), { digest: crypto.sha256Hex(bytes), orders: form.read(), at: Date.now() }];
      remember(key(own), (unstored[own.id] = all.filter((copy, index) => copy.digest === own.digest || index >= all.length - MOST_COPIES)));
      if (!whoAmI()) become(own.id);
      show(own);
    }

    /** The reader's own side, or else the one that they last chose in this match; or -1. */
    const likelySide = () => [whoAmI(), recall(sideKey)].map((who) => data.fighters.findIndex(({ id }) => id === who)).find((side) => side >= 0) ?? -1;

    return { show, compare, keep, likelySide };
  };
})();
