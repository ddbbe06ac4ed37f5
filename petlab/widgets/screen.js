// Shows the HTML that Python draws, and sends clicks back. It knows nothing of any game.

// What Python put in a field. Only a change in that, or one more refusal, may overwrite what someone entered.
const drawnAs = (field) => [field.name, field.defaultValue, field.defaultChecked, field.dataset.refusals, field.options && field.innerHTML].join("|");

// Edits the page in place, so that focus, scrolling and half-typed text outlive a redraw.
function morph(old, fresh) {
  const nodes = [...fresh.childNodes];
  nodes.forEach((node, index) => {
    const mine = old.childNodes[index];
    if (!mine) return old.append(node);
    if (mine.nodeName !== node.nodeName || mine.dataset?.key !== node.dataset?.key) return mine.replaceWith(node);
    if (node.nodeType !== Node.ELEMENT_NODE) return mine.nodeValue === node.nodeValue || (mine.nodeValue = node.nodeValue);
    const reset = mine.matches("input, select, textarea") && drawnAs(mine) !== drawnAs(node);
    const { value, checked } = node;
    const sticky = (name) => name === "open" && mine.nodeName === "DETAILS";
    for (const { name } of [...mine.attributes]) if (!node.hasAttribute(name) && !sticky(name)) mine.removeAttribute(name);
    for (const { name, value } of node.attributes) if (mine.getAttribute(name) !== value && !sticky(name)) mine.setAttribute(name, value);
    morph(mine, node);
    if (reset && mine.type !== "file") Object.assign(mine, { value, checked });
  });
  while (old.childNodes.length > nodes.length) old.lastChild.remove();
}

// On a small screen, all that can be clicked may be out of sight. Scroll to it, if the table is being looked at.
function reveal(root) {
  const [felt, prompt, first] = [".pl-felt", ".pl-prompt", ".pl-felt [data-move]"].map((part) => root.querySelector(`.pl-table ${part}`));
  if (!first) return;
  const box = (element) => element.getBoundingClientRect();
  if (box(felt).top > innerHeight / 2 || box(felt).bottom < innerHeight / 2) return;
  const moves = [...felt.querySelectorAll("[data-move]")];
  if (moves.some((move) => box(move).top >= 0 && box(move).bottom <= box(prompt).top)) return;
  first.scrollIntoView({ block: "center", behavior: matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth" });
}

function render({ model, el }) {
  const style = el.appendChild(document.createElement("style"));
  const art = el.appendChild(document.createElement("style"));
  const root = el.appendChild(Object.assign(document.createElement("div"), { className: "petlab" }));
  let race, raceStart, byKeyboard, lastMove, asked;

  function draw() {
    byKeyboard ||= root.querySelector("[data-move]:focus-visible");
    const fresh = Object.assign(document.createElement("template"), { innerHTML: model.get("html") }).content;
    morph(root, fresh);
    // The card that had the focus has been played, so hand the focus to the next move.
    if (byKeyboard && document.activeElement === document.body) root.querySelector("[data-move]")?.focus({ preventScroll: true });
    const question = root.querySelector(".pl-asking .pl-question")?.textContent;
    if (question && question !== asked) requestAnimationFrame(() => reveal(root));
    asked = question;
    const now = root.querySelector("[data-race]")?.dataset.race;
    if (now !== race) [race, raceStart] = [now, performance.now()];
  }

  function send(target, more = {}, buffers = []) {
    const { move, try: tried, about, act, value } = target.dataset;
    const named = [...root.querySelectorAll("[name]")].filter((field) => field.type !== "radio" || field.checked);
    model.send({
      act: act ?? (about === undefined ? "move" : "about"),
      value: move ?? tried ?? about ?? value ?? target.value,
      number: Number(target.closest("[data-number]")?.dataset.number ?? -1),
      ms: race ? Math.round(performance.now() - raceStart) : null,
      fields: Object.fromEntries(named.map((field) => [field.name, String(field.type === "checkbox" ? field.checked : field.value)])),
      ...more,
    }, undefined, buffers);
  }

  root.addEventListener("pointerdown", () => (byKeyboard = null));
  root.addEventListener("click", (event) => {
    const target = event.target.closest("[data-move], [data-try], [data-about], [data-act]");
    if (!target || target.matches("input, select, textarea")) return;
    // A redraw between the halves of a double click must not turn the second into another move.
    const { move } = target.dataset;
    if (!(event.detail > 1 && move && move !== lastMove)) send(target);
    lastMove = move;
  });
  root.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const button = target.matches("[role=button]") && ["Enter", " "].includes(key) ? target
      : target.matches("input") && key === "Enter" ? target.closest("[data-form]")?.querySelector(".pl-primary")
      : !target.matches("input, select, textarea") && root.querySelector(`[data-shortcut="${CSS.escape(key)}"]`);
    if (!button) return;
    event.preventDefault();
    event.stopPropagation();
    button.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });
  root.addEventListener("change", async ({ target }) => {
    if (!target.dataset.act) return;
    if (target.type !== "file") return send(target);
    const [file] = target.files;
    if (!file) return;
    // A file past the limit is not sent at all; Python is told its size and says so.
    const fits = file.size <= Number(target.dataset.limit);
    send(target, { value: file.name, too_big: fits ? null : Number(target.dataset.limit) }, fits ? [await file.arrayBuffer()] : []);
    target.value = "";
  });

  const obey = ({ download, go, address }, buffers) => {
    if (go) location.assign(go);
    if (address) history.replaceState(null, "", address);
    if (!download) return;
    const link = Object.assign(document.createElement("a"), { download, href: URL.createObjectURL(new Blob(buffers)) });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  };
  const dress = () => (style.textContent = model.get("css"));
  const illustrate = () => (art.textContent = model.get("art"));
  const handlers = { "change:html": draw, "change:css": dress, "change:art": illustrate, "msg:custom": obey };
  for (const [name, handler] of Object.entries(handlers)) model.on(name, handler);
  el.dataset.lmSuppressShortcuts = true;
  dress(), illustrate(), draw();
}

export default { render };
