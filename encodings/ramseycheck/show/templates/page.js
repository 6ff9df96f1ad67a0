"use strict";
// Python has drawn every board at every step. This only chooses what is seen.

const all = (parent, selector) => [...parent.querySelectorAll(selector)];

function setShown(element, shown) {
  if (element instanceof SVGElement) element.setAttribute("display", shown ? "inline" : "none");
  else element.hidden = !shown;
}

function showBoards(scene) {
  const selects = all(scene, "select");
  const chosen = selects.length ? selects.map((select) => select.value) : ["0"];
  all(scene, ".board").forEach((board, i) => {
    board.hidden = !chosen.includes(String(i));
    board.style.order = chosen.indexOf(String(i));
  });
  return chosen.filter(Boolean);
}

function showMove(scene, step, last) {
  const current = scene.querySelector(`.moves [data-go="${step}"]`);
  for (const button of all(scene, ".moves button")) {
    button.setAttribute("aria-current", button === current ? "step" : "false");
    button.classList.toggle("later", Number(button.dataset.go) > step);
  }
  // A disabled button would drop the focus, and with it the keys.
  all(scene, ".steps button").forEach((button, i) => button.setAttribute("aria-disabled", step === (i < 2 ? 0 : last)));
  scene.querySelector("output").textContent = `Move ${step} of ${last}`;
  const source = document.createElement("code");
  source.textContent = source.title = current?.dataset.source ?? "";
  scene.querySelector(".said").replaceChildren(current ? current.textContent : "The start", source);
}

function update(scene) {
  const step = Number(scene.dataset.step), last = Number(scene.dataset.last);
  const chosen = showBoards(scene);
  for (const part of all(scene, "[data-steps]")) {
    const [first, stop] = part.dataset.steps.split(" ").map(Number);
    const drawn = part.dataset.boards?.split(" ").some((board) => chosen.includes(board));
    setShown(part, first <= step && step < stop && !drawn);
  }
  for (const edge of all(scene, "[data-move]")) edge.classList.toggle("latest", Number(edge.dataset.move) === step);
  for (const row of all(scene, ".off p")) row.hidden = !row.querySelector("span:not([hidden])");
  scene.classList.toggle("ended", step === last);
  if (last) showMove(scene, step, last);
}

// `where` is a key's name or a move's number. Returns whether it was either.
function go(scene, where) {
  const step = Number(scene.dataset.step), last = Number(scene.dataset.last);
  const wanted = { Home: 0, ArrowLeft: step - 1, ArrowRight: step + 1, End: last }[where] ?? Number.parseInt(where);
  if (!last || Number.isNaN(wanted)) return false;
  scene.dataset.step = Math.max(0, Math.min(last, wanted));
  update(scene);
  return true;
}

// The keys move the boards that have the focus, or else those of the case that was just opened.
function sceneFor(element) {
  const fold = element.closest("details") ?? document.querySelector("details:only-of-type");
  return element.closest(".scene") ?? (fold?.open ? fold.querySelector(":scope > .body > .scene") : null);
}

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select") || /^\d/.test(event.key)) return;
  const scene = sceneFor(event.target);
  if (scene && go(scene, event.key)) event.preventDefault();
});

for (const scene of all(document, ".scene")) {
  scene.addEventListener("change", () => update(scene));
  scene.addEventListener("click", (event) => go(scene, event.target.closest("[data-go]")?.dataset.go));
  update(scene);
}
