// Filters the Super Combo gallery. Where it has several pages, combos/index.js lets it search the others too.
(() => {
  "use strict";
  const form = document.getElementById("filters");
  const count = document.getElementById("count");
  const elsewhere = document.getElementById("elsewhere");
  const everything = count.textContent;

  // A phone's keyboard and a roster file seldom agree on which apostrophe, quotation mark or dash they use.
  const plain = (text) => text.normalize("NFKD").replace(/[\p{M}\p{Quotation_Mark}`ʼ′]/gu, "").replace(/\p{Pd}/gu, "-").toLowerCase();
  const cards = [...document.getElementById("gallery").children].map((card) => {
    const words = [".art b", "h3", ".who"].map((part) => card.querySelector(part).textContent);
    return { card, state: card.dataset.state, text: plain(words.join(" ")) };
  });
  const others = (window.fightcardCombos ?? [])
    .filter(([, , , , address]) => !document.getElementById(address.split("#")[1]))
    .map(([number, name, owner, state, address]) => ({ number, name, owner, state, address, text: plain(`${number} ${name} ${owner}`) }));

  function line({ number, name, owner, address }) {
    const [item, link, title, fighter] = ["li", "a", "bdi", "bdi"].map((tag) => document.createElement(tag));
    [title.textContent, fighter.textContent, link.href] = [name, owner, form.dataset.root + address];
    link.append(`${number} `, title);
    item.append(link, fighter);
    return item;
  }

  function filter() {
    const words = plain(form.elements.words.value).split(/\s+/).filter(Boolean);
    const state = form.elements.state.value;
    const fits = (combo) => (!state || combo.state === state) && words.every((word) => combo.text.includes(word));
    for (const combo of cards) combo.card.hidden = !fits(combo);
    const narrowed = Boolean(state || words.length);
    const beyond = narrowed ? others.filter(fits) : [];
    elsewhere.hidden = !beyond.length;
    elsewhere.querySelector("ul").replaceChildren(...beyond.map(line));
    const total = cards.filter(fits).length + beyond.length;
    count.textContent = narrowed ? `${total} of ${cards.length + others.length} Super Combos` : everything;
  }

  // The history keeps the filter, so that Back returns to the same cards, in time for the browser to scroll to them.
  function choose() {
    filter();
    history.replaceState({ words: form.elements.words.value, state: form.elements.state.value }, "");
  }

  form.addEventListener("input", choose);
  form.addEventListener("submit", (event) => event.preventDefault());
  // The board links to cards, which a filter may have hidden.
  document.querySelector(".board")?.addEventListener("click", (event) => {
    if (!event.target.closest("a")) return;
    form.reset();
    choose();
  });
  form.autocomplete = "off"; // or the browser would tick a box again, and tell nobody
  for (const [name, value] of Object.entries(history.state ?? {})) form.elements[name].value = value;
  filter();
  form.hidden = false;
})();
