// The address follows the viewer, so that it is always a link to what is on screen. Beside it the tab keeps its
// place, which is for this browser alone, and which a reload comes back to.

const PLACE = `automaze place ${location.pathname}`;
/** Browsers refuse a page that changes its address often. */
const PAUSE_MS = 500;

let latest;
let timer;

export function linkTo(fragment) {
  return `${location.origin}${location.pathname}#${fragment}`;
}

export function follow(viewer, isEmbedded) {
  const place = isEmbedded ? undefined : keptPlace();
  if (place?.hash === location.hash) viewer.resume(place.resume);
  else if (location.hash) viewer.followLink(location.hash);

  addEventListener("hashchange", (event) => {
    latest = undefined;
    viewer.followLink(new URL(event.newURL).hash);
  });
  addEventListener("pagehide", storePlace);
}

/** `link` is undefined to leave the address as it is, and `resume` if there is no way back here. */
export function keepPlace(link, resume) {
  if (latest && latest.link === link && latest.resume === resume) return;
  latest = { link, resume, over: location.hash };
  timer ??= setTimeout(publish, PAUSE_MS);
}

/** So that a reload does not run into the same trouble. */
export function forgetPlace() {
  latest = { over: location.hash };
  storePlace();
}

function publish() {
  timer = undefined;
  // The user may have just entered another link.
  if (latest?.over !== location.hash) return;
  if (latest.link !== undefined) {
    history.replaceState(null, "", location.pathname + location.search + (latest.link && `#${latest.link}`));
    latest.over = location.hash;
  }
  storePlace();
}

function storePlace() {
  if (!latest) return;
  try {
    sessionStorage.removeItem(PLACE);
    if (latest.resume === undefined) return;
    sessionStorage.setItem(PLACE, JSON.stringify({ hash: latest.over, resume: latest.resume }));
  } catch {
    // With no storage, a reload still has the address.
  }
}

function keptPlace() {
  // A link that is followed anew means what it says, even if this tab was last at the same address.
  const isReturn = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
  try {
    return isReturn ? JSON.parse(sessionStorage.getItem(PLACE)) : undefined;
  } catch {
    return undefined;
  }
}
