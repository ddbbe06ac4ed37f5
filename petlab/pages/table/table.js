
// A table that fits its screen, and cards that can be read without playing them.

const SMALLEST_BOARD = 0.5;
const LONG_PRESS = 450;

// Boards fold and fan to fit. One that is still too large is drawn smaller; past that it scrolls by itself.
function fitBoard(board, mayGrow) {
  const felt = board?.firstElementChild;
  if (!felt || !board.clientHeight) return;
  const overflows = () => board.scrollHeight > board.clientHeight + 1 || board.scrollWidth > board.clientWidth + 1;
  const scale = (zoom) => (board.style.setProperty("--zoom", zoom), zoom);
  let zoom = scale(mayGrow ? 1 : board.fitted ?? 1);
  while (zoom > SMALLEST_BOARD && overflows()) zoom = scale(Math.max(SMALLEST_BOARD, zoom - 0.04));
  board.fitted = zoom;
}

// A style sheet sets --read-first on a card whose words it hides.
const isUnread = (card) => getComputedStyle(card).getPropertyValue("--read-first").trim() === "1";

extensions.push((root, send) => {
  const board = () => root.querySelector(".pl-fit .pl-board");
  const resizes = new ResizeObserver(() => fitBoard(board(), true));
  let earlier, watched, hadTable, wasOpen, wasAsking, beingRead, pressing, wasHeld;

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
      earlier = noteTable(root);
    },
    after() {
      const table = root.querySelector(".pl-fit");
      if (table && hadTable === false) table.scrollIntoView({ block: "nearest" }); // as after Start
      hadTable = Boolean(table);
      if (!table) return;
      const isAsking = Boolean(table.querySelector(".pl-asking"));
      // While events play out, a board that has had to shrink stays so, rather than breathe.
      fitBoard(board(), isAsking || !earlier);
      if (watched !== board()) resizes.disconnect(), (watched = board()) && resizes.observe(watched);
      const open = table.querySelector(".pt-why");
      if (open && open.previousElementSibling !== wasOpen) open.scrollIntoView({ block: "nearest" });
      wasOpen = open?.previousElementSibling;
      showSoundSwitch(root);
      playEvent(root, earlier);
      if (isAsking && wasAsking === false) playSound("bell");
      wasAsking = isAsking;
    },
  };
});
