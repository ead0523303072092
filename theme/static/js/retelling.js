// A fight's rounds as part of a post for a forum, read from the commentary on its page.
// It writes what fightcard/reports/render/text.py would, and tests/browser/test_retelling.py compares the two.

window.fightcardRetelling = (() => {
  "use strict";

  const WORD = String.raw`[\p{L}\p{N}_]`;
  const LIVE = String.raw`@|:(?=//)|(?<!${WORD})www(?=\.)`;
  const RIGHT_TO_LEFT = String.raw`[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]`;
  const RIGHT_TO_LEFT_RUN = new RegExp(String.raw`${RIGHT_TO_LEFT}(?:[^\p{L}\p{N}]*${RIGHT_TO_LEFT})*`, "gu");
  const ENTITIES = { "&": "&amp;", "<": "&lt;", "~": "&#126;", $: "&#36;" };

  /** A zero-width space keeps a forum from making a tag, a mention or a link of a name. */
  const broken = (text, special) => text.replace(new RegExp(`${special}|${LIVE}`, "giu"), "$&\u200b");
  const between = (mark) => (text) => text.replace(/\S(?:.*\S)?/, `${mark}$&${mark}`);

  const STYLES = {
    bbcode: {
      escape: (text) => broken(text, String.raw`[\[<]|&(?=#?${WORD}+;)`),
      bold: (text) => `[b]${text}[/b]`,
      italic: (text) => `[i]${text}[/i]`,
      link: (text, address) => `[url=${address}]${text}[/url]`,
      line: (text) => text,
      heading: (text) => `[b]${text}[/b]`,
      bullets: (items) => ["[list]", ...items.flatMap(([first, ...notes]) => [`[*]${first}`, ...notes.map((note) => `[i]${note}[/i]`)]), "[/list]"].join("\n"),
    },
    markdown: {
      escape: (text) => broken(text, `:(?=${WORD}+:)|#(?=[0-9])`).replace(/[\\`*_[\]{}#|>]/g, "\\$&").replace(/[&<~$]/g, (found) => ENTITIES[found]),
      bold: between("**"),
      italic: between("*"),
      link: (text, address) => `[${text}](${address})`,
      line: (text) => text.replace(/^ *([0-9]+(?=[.)](?: |$))|(?=[-+](?:[ -]|$)))/, "$1\\"),
      heading: (text) => `### ${text}`,
      bullets: (items) => items.map((item) => `- ${item.join("  \n  ")}`).join("\n"),
    },
  };

  function span(style, node) {
    const is = (selector) => node.matches?.(selector);
    const escaped = style.escape(node.textContent);
    const isWhollyIsolated = is("bdi") && escaped.search(RIGHT_TO_LEFT_RUN) >= 0;
    const text = escaped.replace(isWhollyIsolated ? /.+/ : RIGHT_TO_LEFT_RUN, "\u2068$&\u2069");
    if (is("a")) return style.link(text, node.getAttribute("href"));
    if (!text.trim()) return text;
    return is("strong, .fighter, .law") ? style.bold(text) : is(".combo") ? style.italic(text) : text;
  }

  /** Such as "Anvil: HP 73 · Briar: HP 78". */
  function gauges(beat) {
    const readings = beat.dataset.bars.split(" ");
    return [...document.querySelectorAll(".hud [role=group]")].flatMap((side) => {
      const bars = [...side.querySelectorAll(".gauge span")].map((bar) => bar.firstChild.data + readings.shift());
      return [side.querySelector("bdi"), new Text(`: ${bars.join(", ")}${side.nextElementSibling ? " · " : ""}`)];
    });
  }

  /** Puts the rounds before the post's last paragraph, which says how the fight ended. */
  return (post, styleName) => {
    const style = STYLES[styleName];
    const line = (nodes) => style.line([...nodes].map((node) => span(style, node)).join(""));
    const rounds = [...document.querySelectorAll(".commentary section")].flatMap((round) => {
      const beats = [...round.querySelectorAll("li")];
      const told = beats.map((beat) => [...beat.querySelectorAll("p:not(.dice)")].map((said) => line(said.childNodes)));
      const hasGauges = round.dataset.round > 0 && round.querySelector("li:not(.dull)");
      return [style.heading(line(round.querySelector("h3").childNodes)), style.bullets(told), ...(hasGauges ? [line(gauges(beats.at(-1)))] : [])];
    });
    const paragraphs = post.split("\n\n");
    paragraphs.splice(-1, 0, ...rounds);
    return paragraphs.join("\n\n");
  };
})();
