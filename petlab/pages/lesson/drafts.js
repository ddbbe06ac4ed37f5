
// What a student types is kept in the browser until the page is drawn with it as `data-stored`.

const RESEND = 4000; // milliseconds
const LATE_ECHO = 10000; // for this long, an older version may still come back

const fingerprint = (text) => [...text].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) | 0, text.length);
const isChoice = (field) => field.matches("fieldset");
const inputOf = (field) => (isChoice(field) ? field.querySelector(":checked") : field);

function showValue(field, value) {
  if (isChoice(field)) for (const radio of field.elements) radio.checked = radio.value === value;
  else if (field.value !== value) field.value = value;
}

// Answers null where the browser keeps nothing for this site, or is full.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

extensions.push((root, send) => {
  const drafts = new Map();
  let ticking;

  // Returns what to say of the field, or nothing if it is saved.
  function settle(field) {
    const { draft: key, stored } = field.dataset;
    const name = `petlab-draft:${key}`;
    if (!drafts.has(key)) drafts.set(key, withStorage((storage) => JSON.parse(storage.getItem(name))));
    const draft = drafts.get(key);
    if (!draft) return showValue(field, stored);
    if (!draft.versions.includes(fingerprint(stored))) {
      // Another device has written here meanwhile. Of a written answer, both texts are kept.
      const addsWords = !draft.wasSaved && field.matches("textarea") && !stored.includes(draft.value);
      draft.value = addsWords ? `${stored}\n\n${draft.value}` : stored;
      draft.versions = [stored, draft.value].map(fingerprint);
    }
    showValue(field, draft.value);
    if (draft.value === stored) {
      draft.wasSaved = true;
      if (Date.now() - draft.typed > LATE_ECHO) drafts.set(key, null);
      return void withStorage((storage) => storage.removeItem(name));
    }
    const isKept = withStorage((storage) => (storage.setItem(name, JSON.stringify(draft)), true));
    if (Date.now() - draft.sent > RESEND) (draft.sent = Date.now()), send(inputOf(field));
    return Date.now() - draft.typed < RESEND ? "saving" : isKept ? "late" : "unkept";
  }

  function settleAll() {
    const states = new Map();
    for (const field of root.querySelectorAll("[data-draft]")) {
      const panel = field.closest(".ls-panel");
      states.set(panel, settle(field) ?? states.get(panel));
    }
    for (const [panel, state] of states) panel.dataset.save = state ?? "saved";
    clearTimeout(ticking);
    if (states.size && [...drafts.values()].some(Boolean)) ticking = setTimeout(settleAll, 1000);
  }

  root.addEventListener("input", ({ target }) => {
    const field = target.closest("[data-draft]");
    if (!field) return;
    const { draft: key, stored } = field.dataset;
    const versions = [...(drafts.get(key)?.versions ?? [fingerprint(stored)]), fingerprint(target.value)];
    // Typing with no pause is sent every few seconds all the same.
    const sent = drafts.get(key)?.sent ?? Date.now();
    drafts.set(key, { value: target.value, versions, typed: Date.now(), sent });
    settleAll();
  });

  return { after: settleAll };
});
