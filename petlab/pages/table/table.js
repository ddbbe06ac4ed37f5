
// A table that fits its screen, and cards that can be read without playing them.

const SMALLEST_BOARD = 0.5;
const LONG_PRESS = 450;

// Boards fold and fan to fit. One that is still too large is drawn smaller; past that it scrolls by itself.
function fitBoard(board, mayGrow) {
  const felt = board?.firstElementChild;
  if (!felt || !board.clientHeight) return;
  const overflows = () => board.scrollHeight > board.clientHeight + 1 || board.scrollWidth > board.clientWidth + 1;
  const scale = (zoom) => (board.style.setProperty("--zoom", zoom), zoom);
  // A card in mid-slide may stick out, and would do so at any size: measure with each in its place.
  const moving = felt.getAnimations({ subtree: true }).filter((motion) => motion.constructor === Animation).map(({ effect }) => [effect, effect.target]);
  for (const [effect] of moving) effect.target = null;
  let zoom = scale(mayGrow ? 1 : board.fitted ?? 1);
  while (zoom > SMALLEST_BOARD && overflows()) zoom = scale(Math.max(SMALLEST_BOARD, zoom - 0.04));
  board.fitted = zoom;
  for (const [effect, target] of moving) effect.target = target;
}

// A style sheet sets --read-first on a card whose words it hides.
const isUnread = (card) => getComputedStyle(card).getPropertyValue("--read-first").trim() === "1";

extensions.push((root, send) => {
  // A lesson may have several tables. All are fitted, and the one that was last touched moves.
  const inUse = () => (root.contains(touched ?? null) && touched.matches(".pl-fit") ? touched : root.querySelector(".pl-fit"));
  for (const name of ["pointerdown", "focusin"]) root.addEventListener(name, ({ target }) => (touched = target.closest(".pl-fit") ?? touched));
  const resizes = new ResizeObserver((changes) => changes.forEach(({ target }) => fitBoard(target, true)));
  let watched = [];
  let touched, earlier, hadTable, wasOpen, wasAsking, beingRead, pressing, wasHeld;

  function read(card) {
    beingRead = card.dataset.key;
    send(card, { act: "read", value: beingRead });
  }

  root.addEventListener("click", (event) => {
    if (event.target.closest("[data-sound-switch]")) return switchSound(), showSoundSwitch(root);
    const card = event.target.closest("[data-move], [data-try], [data-about], [data-act]");
    if (wasHeld) return (wasHeld = false), event.stopImmediatePropagation();
    if (!card?.matches("[data-reads]") || !isUnread(card)) return;
    // A second tap on the card that is being read plays it.
    if (beingRead === card.dataset.key && root.querySelector(".pl-explained")) return;
    event.stopImmediatePropagation();
    read(card);
  });
  root.addEventListener("pointerdown", ({ target }) => {
    const card = target.closest("[data-reads]");
    wasHeld = false;
    if (card) pressing = setTimeout(() => ((wasHeld = true), read(card)), LONG_PRESS);
  });
  for (const name of ["pointerup", "pointercancel", "pointerleave"]) root.addEventListener(name, () => clearTimeout(pressing));
  root.addEventListener("contextmenu", (event) => {
    const card = event.target.closest("[data-reads]");
    if (card) event.preventDefault(), clearTimeout(pressing), read(card);
  });
  root.addEventListener("keydown", ({ key, target }) => key === "?" && target.matches("[data-reads]") && read(target));

  return {
    before() {
      earlier = noteTable(inUse() ?? root);
    },
    after() {
      const table = inUse();
      if (table && hadTable === false) table.scrollIntoView({ block: "nearest" }); // as after Start
      hadTable = Boolean(table);
      if (!table) return;
      const isAsking = Boolean(table.querySelector(".pl-asking"));
      // While events play out, a board that has had to shrink stays so, rather than breathe.
      fitBoard(table.querySelector(".pl-board"), isAsking || !earlier);
      const boards = [...root.querySelectorAll(".pl-fit .pl-board")];
      for (const board of watched) if (!boards.includes(board)) resizes.unobserve(board);
      for (const board of boards) if (!watched.includes(board)) resizes.observe(board);
      watched = boards;
      const open = table.querySelector(".pt-why");
      if (open && open.previousElementSibling !== wasOpen) open.scrollIntoView({ block: "nearest" });
      wasOpen = open?.previousElementSibling;
      showSoundSwitch(root);
      playEvent(table, earlier);
      if (isAsking && wasAsking === false) playSound("bell");
      wasAsking = isAsking;
    },
  };
});
