// What covers the viewer while it loads, and once it cannot go on.

const element = (id) => document.getElementById(id);
let hasFailed = false;

export function addProgress(bytes) {
  element("progress").value += bytes;
}

export function lift() {
  element("curtain").hidden = !hasFailed;
}

/** Only the first failure is shown, since the rest follow from it. */
export function fail(message, { offersRestart = true } = {}) {
  if (hasFailed) return;
  hasFailed = true;
  element("status").textContent = message;
  element("status").role = "alert";
  element("progress").hidden = true;
  element("afresh").hidden = !offersRestart;
  element("curtain").hidden = false;
}
