// Lets the reader zoom and drag the module graph, fill the window with it, and follow one module's arrows.

addEventListener("DOMContentLoaded", () => {
  const figure = document.querySelector(".picture");
  if (!figure) return;
  const { element } = refgen;
  const frame = figure.querySelector("div");
  const svg = frame.querySelector("svg");
  const { width, height } = svg.viewBox.baseVal;
  const legibleScale = 0.85; // 11 px of text
  const zoomStep = 1.25;
  let scale = 1;

  // The middle of the frame stays where it is.
  function zoomTo(wanted) {
    const factor = Math.min(Math.max(wanted, 0.1), 3) / scale;
    const x = (frame.scrollLeft + frame.clientWidth / 2) * factor;
    const y = (frame.scrollTop + frame.clientHeight / 2) * factor;
    scale *= factor;
    svg.style.width = Math.floor(width * scale) + "px";
    frame.scrollTo(x - frame.clientWidth / 2, y - frame.clientHeight / 2);
  }

  function showLegibly() {
    zoomTo(Math.min(Math.max(frame.clientWidth / width, legibleScale), 1));
    frame.scrollTo(0, (frame.scrollHeight - frame.clientHeight) / 2);
  }

  function setFull(full) {
    figure.classList.toggle("full", full);
    fullButton.textContent = full ? "Close" : "Full view";
    showLegibly();
  }

  function button(name, label, text, onclick) {
    return Object.assign(element("button", { class: name, "aria-label": label }, text), { onclick });
  }

  // An edge's title is "importer → imported".
  function highlight({ target }) {
    const name = target.closest(".node")?.querySelector("text").textContent;
    for (const edge of svg.querySelectorAll(".edge")) {
      edge.classList.toggle("followed", edge.textContent.split(" → ").includes(name));
    }
  }

  const fullButton = button("full-view", "Switch the full view", "Full view", () => setFull(!figure.classList.contains("full")));
  figure.prepend(element("menu", {},
    button("zoom-out", "Zoom out", "−", () => zoomTo(scale / zoomStep)),
    button("zoom-in", "Zoom in", "+", () => zoomTo(scale * zoomStep)),
    button("fit", "Fit the whole graph", "Fit", () => zoomTo(Math.min(frame.clientWidth / width, frame.clientHeight / height))),
    fullButton));
  addEventListener("keydown", ({ key }) => key === "Escape" && figure.classList.contains("full") && setFull(false));
  frame.onpointermove = ({ pointerType, buttons, movementX, movementY }) => {
    if (pointerType === "mouse" && buttons === 1) frame.scrollBy(-movementX, -movementY);
  };
  frame.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return; // which a pinch on a touchpad sets too
    event.preventDefault();
    zoomTo(scale * zoomStep ** (-event.deltaY / 100));
  }, { passive: false });
  frame.addEventListener("pointerover", highlight);
  frame.addEventListener("focusin", highlight);
  figure.querySelector("figcaption").append(" Drag to move it.");
  showLegibly();
});
