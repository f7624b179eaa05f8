// Every card and control is a form's button, so the table works without this script. Here they are taken over.

export function takeOverButtons(game) {
  document.addEventListener("submit", (event) => {
    if (event.submitter && press(game, event.submitter)) event.preventDefault();
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", (event) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      const inside = event.clientX >= left && event.clientX <= right && event.clientY >= top && event.clientY <= bottom;
      if (event.target === dialog && !inside) dialog.close();
    });
  }
}

export function openDialog(name) {
  for (const open of document.querySelectorAll("dialog[open]")) open.close();
  const dialog = document.getElementById(`ask-${name}`);
  dialog.showModal();
  dialog.dispatchEvent(new Event("opened"));
}

function press(game, button) {
  const { card, pile, control, confirm, move } = button.dataset;
  if (button.name === "ask") openDialog(button.value);
  else if (card) game.tap(button);
  else if (pile) game.turnStock();
  else if (control === "undo") game.undo();
  else if (control === "finish") game.act("finish");
  else if (control) game.press(control);
  else if (confirm || move === "") {
    button.closest("dialog").close();
    if (confirm) game.press(confirm);
    else game.act(button.value);
  } else return false;
  return true;
}
