// Every group of every cut is on the page already; moving the cut only hides and shows them.
(view => {
  const slider = view.querySelector("input"), tree = view.querySelector(".tree"), cut = view.querySelector(".cut");
  const heights = [...view.querySelectorAll(".reading")].map(reading => Number(reading.dataset.height));

  function move(wanted) {
    slider.value = wanted;
    const groups = slider.valueAsNumber;
    cut.style.bottom = `${100 * heights[groups - 1]}%`;
    for (const part of view.querySelectorAll("[data-most]")) part.hidden = groups < part.dataset.fewest || groups > part.dataset.most;
  }

  function moveTo({clientY}) {
    const box = tree.getBoundingClientRect();
    const gaps = heights.map(height => Math.abs(height - (box.bottom - clientY) / box.height));
    move(gaps.indexOf(Math.min(...gaps)) + 1);
  }

  slider.oninput = () => move(slider.value);
  for (const button of view.querySelectorAll("button")) button.onclick = () => move(slider.valueAsNumber + Number(button.value));
  tree.onclick = moveTo;
  cut.onpointerdown = event => cut.setPointerCapture(event.pointerId);
  cut.onpointermove = event => cut.hasPointerCapture(event.pointerId) && moveTo(event);
})(document.currentScript.parentNode);
