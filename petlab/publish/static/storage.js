// Keeps Python's data folder in IndexedDB. Each piece of work runs inside one transaction, which first takes in
// what other tabs have stored. So tabs take turns, and none overwrites what it has not seen.

const DATA = "/data";
const STAMPS = "stamps"; // the key of an object that has, for each stored file, a value that changes with it

const resultOf = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

async function openDatabase(name) {
  const request = indexedDB.open(name);
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  return resultOf(request);
}

// Returns a function that runs some work once, and then says whether the folder is stored.
async function keeperOf(FS, name) {
  const database = await openDatabase(name).catch(() => null);
  let stamps = {};
  FS.mkdirTree(DATA);

  // A file whose time is 0 has not changed since it was stored.
  const settle = (path) => FS.utime(path, 0, 0);
  const filesIn = (folder) => FS.readdir(folder).filter((name) => !/^\.\.?$/.test(name)).flatMap((name) => {
    const path = `${folder}/${name}`;
    const { mode, mtime } = FS.stat(path);
    return FS.isDir(mode) ? filesIn(path) : [[path, mtime > 0]];
  });

  async function takeIn(store) {
    const stored = (await resultOf(store.get(STAMPS))) ?? {};
    const news = Object.keys(stored).filter((path) => stored[path] !== stamps[path]);
    const contents = await Promise.all(news.map((path) => resultOf(store.get(path))));
    for (const path in stamps) if (!(path in stored) && FS.analyzePath(path).exists) FS.unlink(path);
    news.forEach((path, index) => {
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      FS.writeFile(path, contents[index]); // in place, so that SQLite's open connection sees it
      settle(path);
    });
    stamps = stored;
  }

  async function handOut(store) {
    const files = filesIn(DATA);
    const now = Object.fromEntries(files.map(([path, isNew]) => [path, isNew ? Math.random() : stamps[path]]));
    const changed = Object.keys({ ...stamps, ...now }).filter((path) => now[path] !== stamps[path]);
    if (!changed.length) return;
    for (const path of changed) path in now ? store.put(FS.readFile(path), path) : store.delete(path);
    store.put(now, STAMPS);
    await new Promise((oncomplete, onabort) => Object.assign(store.transaction, { oncomplete, onabort }));
    for (const path of changed) if (path in now) settle(path);
    stamps = now;
  }

  return async (work) => {
    let store;
    try {
      await takeIn((store = database.transaction("files", "readwrite").objectStore("files")));
    } catch {
      return work(), false;
    }
    work();
    return handOut(store).then(() => true, () => false);
  };
}
