// @ts-check
// The form that makes a race offers only the grades that its game has.

const game = /** @type {HTMLSelectElement} */ (document.getElementById("variant"));
const grade = /** @type {HTMLSelectElement} */ (document.getElementById("grade"));
const options = [...grade.options];

function offer() {
  const [offered, chosen] = [["", ...(game.selectedOptions[0].dataset.grades ?? "").split(" ")], grade.value];
  // iOS shows an option that is only hidden.
  grade.replaceChildren(...options.filter((option) => offered.includes(option.value)));
  grade.value = offered.includes(chosen) ? chosen : "";
}

game.addEventListener("change", offer);
addEventListener("pageshow", offer); // by then the browser has put back what was chosen before Back
