// Keys, typing and the clipboard. A canvas brings up no keyboard on a tablet, and takes no accents or input methods,
// so a hidden text field has the focus while the viewer takes text.

const canvas = document.getElementById("viewer");
const field = document.getElementById("keyboard");
/** With Ctrl or Cmd. The browser keeps all others. */
const SHORTCUTS = /^([aosyz1-4]|Arrow\w+|Home|End|Backspace|Delete)$/i;
/** An empty field would not report a tablet's Backspace. */
const FILLER = " ";

let isTyping = false;

export function listen(viewer, isEmbedded) {
  const isOurs = (event) => !event.target.closest?.("dialog, #curtain");
  const press = (key) => [true, false].forEach((isDown) => viewer.key(key, "", isDown, false, false, false, false));

  const onKey = (event) => {
    if (!isOurs(event)) return;
    // winit would report it too, but with the modifiers as they are at the end of the frame.
    event.stopPropagation();
    // Tab leads on through the notes round a frame.
    const leavesFrame = isEmbedded && event.key === "Tab";
    if (event.isComposing || ["Dead", "Process", "Unidentified"].includes(event.key) || leavesFrame) return;
    const isDown = event.type === "keydown";
    const isCommand = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const place = event.code.replace(/^(Key|Digit)/, "");
    viewer.key(event.key, place, isDown, event.ctrlKey && isCommand, event.metaKey, event.shiftKey, event.altKey);
    const isText = [...event.key].length === 1 && !isCommand;
    if (isDown && isText) viewer.write(event.key);
    const isBrowsers = /^F([2-9]|1\d)$/.test(event.key) || (event.altKey && !isText && !isTyping);
    const isClipboards = event.shiftKey && ["Insert", "Delete"].includes(event.key);
    if (isCommand ? SHORTCUTS.test(event.key) : !isBrowsers && !isClipboards) event.preventDefault();
  };
  addEventListener("keydown", onKey, true);
  addEventListener("keyup", onKey, true);

  const takeText = () => {
    const text = field.value.startsWith(FILLER) ? field.value.slice(FILLER.length) : field.value;
    if (field.value === "") press("Backspace");
    else if (text === "\n") press("Enter");
    else if (text) viewer.write(text);
    field.value = FILLER;
  };
  field.addEventListener("input", (event) => event.isComposing || takeText());
  field.addEventListener("compositionend", takeText);
  // A touch on the text would otherwise put the keyboard away. Some tablets bring it up only during a touch.
  canvas.addEventListener("mousedown", (event) => isTyping && event.preventDefault());
  canvas.addEventListener("pointerup", () => isTyping && field.focus({ preventScroll: true }));

  for (const type of ["copy", "cut", "paste"]) {
    addEventListener(type, (event) => {
      if (!isOurs(event) || !event.isTrusted || isCopying) return;
      event.preventDefault();
      if (type === "paste") viewer.paste(event.clipboardData.getData("text/plain"));
      else viewer.copySelection(type === "cut");
    });
  }
  // A modifier may be let go in another window.
  addEventListener("blur", () => viewer.key("", "", false, false, false, false, false));
}

/** The caret is at `x` and `y`, which is where an input method shows its choices. */
export function setTyping(isWanted, x, y) {
  if (isWanted) Object.assign(field.style, { left: `${x}px`, top: `${y}px` });
  if (isWanted === isTyping) return;
  isTyping = isWanted;
  field.value = FILLER;
  if (document.hasFocus()) (isTyping ? field : canvas).focus({ preventScroll: true });
}

let isCopying = false;

/** Says whether the browser allowed it. */
export async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text).then(() => true, () => false);
  // A page on plain HTTP, as on a classroom's own network, has only the older way.
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", fill);
  isCopying = true;
  const isCopied = document.execCommand("copy");
  isCopying = false;
  removeEventListener("copy", fill);
  return isCopied;
}
