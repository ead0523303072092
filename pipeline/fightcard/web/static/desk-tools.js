// The desk's own controls: the bar, the players' codes, downloads and publishing.

(() => {
  "use strict";

  const desk = window.FightcardDesk;
  const { button, element, sentence } = window.FightcardPlay;
  const toast = element("p", { class: "desk-toast", role: "status" });
  let fading = 0;

  const inWords = (faults) => faults.map((fault) => [fault.message, fault.remedy].filter(Boolean).map(sentence).join(" ")).join("\n");

  /** Shows a message over the page. One that tells of a failure stays until it is tapped. */
  function tell(text, isFailure = false) {
    toast.textContent = text;
    toast.classList.toggle("bad", isFailure);
    clearTimeout(fading);
    if (!isFailure) fading = setTimeout(() => (toast.textContent = ""), 3000 + 60 * text.length);
  }

  /** Opens a dialog that holds `children`, and is gone once it is closed. */
  function dialog(title, ...children) {
    const close = button("×", () => box.close(), { class: "desk-close", "aria-label": "Close" });
    const box = element("dialog", { class: "desk-dialog", "aria-label": title }, element("h2", {}, title), ...children, close);
    box.addEventListener("close", () => box.remove());
    document.body.append(box);
    box.showModal();
    return box;
  }

  async function showCode({ fighter, name }, renew = false) {
    const answer = await desk.post("/desk/code", fighter ? { fighter, renew } : {});
    if (!answer.ok) return answer;
    const code = element("div", { class: "desk-code" });
    code.innerHTML = answer.svg; // the desk drew this, and it holds nobody's text
    const words = fighter ? `Show this to ${name} alone. The phone that scans it hands in as them.` : "The phone that scans this can do all that you can.";
    const again = button("Lock out other phones, and make a new code", () => {
      box.close();
      showCode({ fighter, name }, true);
    });
    const box = dialog(name, element("p", {}, words), code, element("p", { class: "small" }, element("code", {}, answer.link)), fighter ? again : "");
    return answer;
  }

  async function download({ path, name }) {
    const answer = await desk.post(path);
    if (answer.ok) element("a", { href: URL.createObjectURL(answer.file), download: name }).click();
    return answer;
  }

  const tellFaults = ({ faults }) => tell(faults.map((fault) => [fault.place, inWords([fault])].filter(Boolean).join(": ")).join("\n"), true);

  async function publish({ givenUp = [] }) {
    const answer = await desk.post("/desk/publish", { given_up: givenUp });
    if (answer.ok) tell("Published. The league’s own site shows it once its workflow has run.");
    const clashes = (answer.faults ?? []).filter((fault) => fault.field === "given_up").map((fault) => fault.place);
    if (!clashes.length) return answer;
    const words = "These were changed both here and on GitHub. If you keep GitHub’s, make your own change to them again afterwards.";
    const giveWay = button("Keep GitHub’s, and publish the rest", async () => {
      box.close();
      const second = await publish({ givenUp: clashes });
      if (!second.ok) tellFaults(second);
    }, { class: "primary" });
    const box = dialog("Nothing is published yet", element("p", {}, words), element("ul", {}, ...clashes.map((path) => element("li", {}, path))), giveWay);
    return { ok: true };
  }

  /** Stands in for the last step of a player's form: the file goes to the desk at once, and the answer comes back. */
  function handInPanel(part) {
    const note = element("p", { class: "note bad", role: "alert", hidden: "" });
    part("hand-in").after(note);
    // Elsewhere the form only makes a file, and its button says so. One that seals orders keeps its own words.
    const buttons = part("form")?.querySelectorAll("button:not([type=button])") ?? [];
    if (buttons.length === 1 && !part("copies")) buttons[0].textContent = "Send";
    let isSending = false;

    async function show({ path, text }) {
      if (isSending) return;
      [isSending, note.hidden] = [true, true];
      const answer = await desk.handIn(path, text);
      const home = desk.isHost ? location.pathname.replace(/[^/]+\/(index\.html)?$/, "") : "/";
      if (answer.ok) return desk.go(home, ["It is in.", ...answer.warnings.map(sentence)].join(" "));
      [isSending, note.hidden, note.textContent] = [false, false, inWords(answer.faults)];
      note.scrollIntoView({ block: "nearest" });
    }

    return { show, withdraw: () => void (note.hidden = true) };
  }

  const TOOLS = { code: showCode, download, publish };

  document.addEventListener("click", async ({ target }) => {
    const tool = target.closest("button[data-desk]");
    if (!tool || tool.disabled) return;
    [tool.disabled, tool.ariaBusy] = [true, "true"];
    const answer = await TOOLS[tool.dataset.desk](tool.dataset);
    [tool.disabled, tool.ariaBusy] = [false, null];
    if (!answer.ok) tellFaults(answer);
  });
  toast.addEventListener("click", () => (toast.textContent = ""));
  document.body.append(toast);
  desk.ready.then(() => desk.news && tell(desk.news));
  Object.assign(desk, { tell, inWords, dialog, handInPanel });
})();
