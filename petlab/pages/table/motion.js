
// Makes a board move by comparing two drawings of it. It has only what was drawn, so it can give nothing away.

const MOST_FLYING = 8;
// What a board's styles give a piece by where it lies, and its copy on the stage would lack.
const SHAPE = ["display", "flex", "flex-direction", "font-size", "width", "height", "min-height", "position", "clip-path", "container-type"];

const middleOf = (box) => ({ x: box.left + box.width / 2, y: box.top + box.height / 2 });
const nameOf = (spot) => spot.dataset.piece ?? (spot.matches(".pl-card") ? spot.title.split(":")[0] : undefined);

// Something that is folded away is where its fold is.
function boxOf(element) {
  const box = element.getBoundingClientRect();
  return box.width || !element.parentElement ? box : boxOf(element.parentElement);
}

// Each spot of the board by its key. A piece is a spot that holds one thing, and a pile holds several.
function noteTable(root) {
  const stage = root.querySelector("[data-stage]");
  if (!stage) return null;
  const spots = new Map();
  for (const element of root.querySelectorAll(".pl-board [data-key]:not(.pl-sheet, .pl-sheet *)")) {
    const [name, { key, holds, tally }] = [nameOf(element), element.dataset];
    spots.set(key, { element, name, tally, box: boxOf(element), isPile: holds !== undefined, holds: Number(holds ?? name !== undefined) });
  }
  return { spots, ...stage.dataset, reel: stage.dataset.stage, layer: stage };
}

// Pairs what left with what came: the same piece if there is one, and otherwise whatever is left.
function journeys(before, after) {
  const surplus = (here, there) =>
    [...here].flatMap(([key, spot]) => Array(Math.min(MOST_FLYING, Math.max(0, spot.holds - (there.get(key)?.holds ?? 0)))).fill(spot));
  const [left, came, found] = [surplus(before, after), surplus(after, before), []];
  for (const fits of [(from, to) => from.name && from.name === to.name, () => true]) {
    for (const to of [...came]) {
      const nth = left.findIndex((from) => fits(from, to));
      if (nth >= 0) found.push({ from: left.splice(nth, 1)[0], to: came.splice(came.indexOf(to), 1)[0] });
    }
  }
  return [...found, ...came.map((to) => ({ to }))];
}

function onStage(layer, element, { x, y }, frames, timing) {
  const origin = layer.getBoundingClientRect();
  Object.assign(element.style, { position: "absolute", left: `${x - origin.left}px`, top: `${y - origin.top}px`, translate: "-50% -50%", margin: 0 });
  layer.append(element);
  element.animate(frames, { fill: "both", ...timing }).onfinish = () => element.remove();
}

const made = (className, textContent = "") => Object.assign(document.createElement("div"), { className, textContent });

// A copy to fly, as large as the piece is drawn. A count that stands for cards flies as a card's back.
function ghostOf({ element, name }) {
  if (name === undefined || !element.offsetWidth) return made("pl-card pl-back pl-orange tiny");
  const ghost = element.cloneNode(true);
  const [parts, copies] = [element, ghost].map((top) => [top, ...top.querySelectorAll(":not(svg *)")]);
  copies.forEach((copy, nth) => {
    for (const { name } of [...copy.attributes]) if (/^(data-|role|tabindex)/.test(name)) copy.removeAttribute(name);
    const style = getComputedStyle(parts[nth]);
    for (const name of SHAPE) copy.style.setProperty(name, style.getPropertyValue(name));
  });
  ghost.style.scale = element.currentCSSZoom ?? 1;
  return ghost;
}

function fly(layer, from, to, timing) {
  const [start, end] = [middleOf(from.box), middleOf(to.box)];
  const [x, y] = [start.x - end.x, start.y - end.y];
  const size = Math.min(1.5, Math.max(0.4, from.box.height / to.box.height));
  const turned = from.name === to.name ? 0 : 80; // it shows another face when it lands
  const frames = [
    { transform: `translate(${x}px, ${y}px) scale(${size}) rotateY(${turned}deg)` },
    { transform: `translate(${x * 0.45}px, ${y * 0.45 - 18}px) scale(${Math.max(size, 1) * 1.2}) rotate(-6deg)` },
    { transform: "none" },
  ];
  onStage(layer, ghostOf(to), end, frames, timing);
  if (!to.isPile) to.element.animate({ opacity: [0, 0] }, timing.duration + timing.delay);
}

// The shell shakes, and then its halves fly off what was inside.
function hatch(layer, { element, box }, duration) {
  for (const [half, way] of [["top", -1], ["bottom", 1]]) {
    const shell = made(`pt-shell pt-shell-${half}`);
    shell.style.height = `${Math.max(box.height, 44) * 1.1}px`;
    const rocking = [-12, 12, -9, 0].map((angle, nth) => ({ transform: `rotate(${angle}deg)`, opacity: 1, offset: nth * 0.15 }));
    onStage(layer, shell, middleOf(box), [...rocking, { transform: `translate(${way * 22}px, ${way * 42}px) rotate(${way * 45}deg)`, opacity: 0 }], { duration });
  }
  element.animate([{ scale: 0 }, { scale: 0, offset: 0.4 }, { scale: 1.25, offset: 0.75 }, { scale: 1 }], duration);
}

function tick(layer, before, { element, box, tally }, duration) {
  const change = Math.round((tally - before.tally) * 100) / 100;
  const sign = made(`pt-change ${change < 0 ? "pt-down" : ""}`, `${change < 0 ? "−" : "+"}${Math.abs(change)}`);
  const { x, y } = middleOf(box);
  onStage(layer, sign, { x, y: Math.max(y, layer.getBoundingClientRect().top + 44) }, { transform: ["translateY(-8px)", "translateY(-24px)", "translateY(-30px)"], opacity: [1, 1, 0] }, { duration: duration * 2 });
  element.animate({ scale: [1, 1.3, 1] }, duration);
}

// An arrow that a block stops ends short, against a shield. With reduced motion it only stands there a while.
function point(layer, source, target, look, duration, isStill) {
  const [start, end] = [middleOf(boxOf(source)), middleOf(boxOf(target))];
  const whole = Math.hypot(end.x - start.x, end.y - start.y);
  const share = Math.max(0.5, 1 - (look === "block" ? 44 : 14) / whole);
  const along = (part) => ({ x: start.x + (end.x - start.x) * part, y: start.y + (end.y - start.y) * part });
  const arrow = made(`pt-arrow pt-${look}`);
  Object.assign(arrow.style, { width: `${whole * share}px`, rotate: `${Math.atan2(end.y - start.y, end.x - start.x)}rad` });
  const grown = { clipPath: "inset(-20px)", opacity: 1 };
  const frames = [isStill ? grown : { clipPath: "inset(-20px 100% -20px -20px)", opacity: 1 }, { ...grown, offset: 0.25 }, { ...grown, offset: 0.85 }, { ...grown, opacity: 0 }];
  onStage(layer, arrow, along(share / 2), frames, { duration });
  if (look === "block") onStage(layer, made("pt-shield"), along(share), { scale: isStill ? [1, 1] : [0, 1.4, 1, 1, 1] }, { duration });
  else if (look === "attack" && !isStill) target.animate({ translate: ["0", "-5px", "5px", "-3px", "0"] }, { duration: duration / 4, delay: duration / 4 });
}

function playEvent(root, before) {
  const now = noteTable(root);
  if (!before || !now || before.reel !== now.reel) return;
  const { layer, spots, look } = now;
  const isNew = before.event !== now.event;
  if (isNew) playSound(now.sound), layer.replaceChildren();
  const duration = Math.min(700, now.pace * 600);
  if (!duration) return;
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const find = (key) => spots.get(key)?.element ?? root.querySelector(`.pl-board [data-seat="${CSS.escape(key.replace("seat:", ""))}"]`);
  const [source, target] = [find(now.source), find(now.target)];
  if (isNew && source && target && source !== target) point(layer, source, target, look, duration * 2.4, isStill);
  if (isStill) return;

  const easing = "ease-in-out";
  for (const [key, spot] of spots) {
    const old = before.spots.get(key);
    if (!old) continue;
    if (old.tally && spot.tally && old.tally !== spot.tally) tick(layer, old, spot, duration);
    if (!spot.holds || spot.isPile) continue;
    const zoom = spot.element.currentCSSZoom ?? 1;
    const [x, y] = [(old.box.left - spot.box.left) / zoom, (old.box.top - spot.box.top) / zoom];
    if (Math.hypot(x, y) > 2) spot.element.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, { duration, easing });
    else if (old.name !== spot.name) spot.element.animate({ transform: ["rotateY(90deg)", "none"] }, { duration, easing });
  }
  if (!isNew) return;
  journeys(before.spots, spots).slice(0, MOST_FLYING).forEach(({ from, to }, nth, all) => {
    from ??= source && { box: boxOf(source) };
    if (look === "hatch" && !to.isPile) hatch(layer, to, duration * 1.35);
    else if (from) fly(layer, from, to, { duration, easing, delay: (nth * duration) / (3 * all.length) });
  });
}
