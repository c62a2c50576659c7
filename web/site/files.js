// Files in, by the picker or a drop, and out, by download.

const MOST_MIB = 32;
/** By then the browser has long since begun to save it. */
const DOWNLOAD_MS = 60_000;

const picker = document.getElementById("picker");

export function listen(viewer) {
  picker.addEventListener("change", async () => {
    await open(viewer, [...picker.files]);
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(viewer, [...event.dataTransfer.files]);
  });
}

async function open(viewer, files) {
  if (files.length === 0) return;
  const names = files.map((file) => file.name).join(", ");
  if (files.reduce((bytes, file) => bytes + file.size, 0) > MOST_MIB << 20) {
    return viewer.reportError(`${names}: too large. A page opens up to ${MOST_MIB} MiB, and the desktop program more.`);
  }
  const contents = await Promise.all(files.map((file) => file.arrayBuffer())).catch(() => undefined);
  if (!contents) return viewer.reportError(`${names}: cannot read it. Is it a folder?`);
  const chosen = new viewer.Files();
  files.forEach((file, index) => chosen.add(file.name, new Uint8Array(contents[index])));
  chosen.open();
}

export function chooseFiles() {
  picker.click();
}

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
