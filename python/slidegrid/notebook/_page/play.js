// The game. Every click and key becomes a message, which Python answers with a frame.

const HELP = "Arrow keys slide a tile that way. Z undoes a move, and H gives a hint.";
const PROMPT = "Click a tile, or use the arrow keys.";

const KEYS = new Map([
  ["arrowleft", { action: "slide", direction: "left" }],
  ["arrowright", { action: "slide", direction: "right" }],
  ["arrowup", { action: "slide", direction: "up" }],
  ["arrowdown", { action: "slide", direction: "down" }],
  ["z", { action: "undo" }],
  ["backspace", { action: "undo" }],
  ["h", { action: "hint" }],
]);

function render({ model, el }) {
  const send = (message) => {
    if (message.action === "hint") setText(card.remark, "Thinking…");
    model.send(message);
  };
  const action = (name, text, title) =>
    button({ title }, () => send({ action: name }), icon(name), text);
  const undo = action("undo", "Undo", "Take back the last move (Z)");
  const reset = action("reset", "Reset", "Go back to the start");
  const shuffle = action("shuffle", "Shuffle", "Start again on a random board");
  const hint = action("hint", "Hint", "Show a good move (H)");

  const board = new Board(HELP, (tile) => {
    board.element.focus({ preventScroll: true });
    send({ action: "move", tile });
  });
  const buttons = element("div", { class: "slidegrid-buttons" }, undo, reset, shuffle, hint);
  const card = new Card(board, [buttons], (event) => {
    const key = event.key.toLowerCase();
    // Other combinations belong to the browser, but everyone undoes with Ctrl-Z.
    const combined = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z");
    if (KEYS.has(key) && !combined) send(KEYS.get(key));
    return !combined && (KEYS.has(key) || (key === " " && event.target === board.element));
  });
  el.append(card.element);

  return follow(model, (frame) => {
    card.draw(frame);
    const fresh = frame.moved === null;
    if (fresh && !frame.remark) setText(card.remark, PROMPT);
    dim(undo, fresh);
    dim(reset, fresh);
    dim(hint, frame.won);
    card.say(frame.remark || (fresh ? "At the start." : `${frame.count}, last tile ${frame.moved}.`));
  });
}

export default { render };
