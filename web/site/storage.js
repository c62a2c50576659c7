// Kept work, for src/platform/browser/storage.rs. An item is its time of writing, a line end, and its text.
//
// All tabs share localStorage, so one may take up another's work and change it. Each tab therefore has a copy of what
// it wrote in its own sessionStorage, and on a reload puts back, under a new name, whatever was changed under it.

const PREFIX = "automaze/";

/** A browser may refuse all storage, and then even to name it throws. */
function attempt(work, otherwise) {
  try {
    return work();
  } catch {
    return otherwise;
  }
}

function keys(store, prefix) {
  return Object.keys(store).filter((key) => key.startsWith(prefix));
}

attempt(() => {
  for (const key of keys(sessionStorage, PREFIX)) {
    const own = sessionStorage.getItem(key);
    if (localStorage.getItem(key) === own) continue;
    const fresh = key.replace(/(\.\w+)?$/, `-${freshName()}$1`);
    localStorage.setItem(fresh, own);
    sessionStorage.removeItem(key);
    sessionStorage.setItem(fresh, own);
  }
});

export function freshName() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

export function list(folder, hasOwnFirst) {
  const isOwn = (key) => hasOwnFirst && sessionStorage.getItem(key) !== null;
  const time = (key) => parseInt(localStorage.getItem(key), 10);
  const order = (one, other) => isOwn(other) - isOwn(one) || time(other) - time(one);
  return attempt(() => keys(localStorage, `${folder}/`).sort(order), []);
}

export function read(key) {
  const item = attempt(() => localStorage.getItem(key));
  return item?.slice(item.indexOf("\n") + 1);
}

/** Returns the cause of a failure. */
export function write(key, text) {
  const item = `${Date.now()}\n${text}`;
  try {
    localStorage.setItem(key, item);
  } catch (error) {
    return error.name === "QuotaExceededError" ? "it is full" : "the browser does not allow it";
  }
  attempt(() => {
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, item);
  });
  return undefined;
}

export function remove(key) {
  attempt(() => [localStorage, sessionStorage].forEach((store) => store.removeItem(key)));
}
