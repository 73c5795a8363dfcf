// Shows one step at a time. Without scripts, and in print, all of them stand in a column.
(() => {
  const steps = [...document.querySelectorAll(".step")];
  const tabs = [...document.querySelectorAll("[data-goes]")];
  const [back, next] = ["back", "next"].map((id) => document.getElementById(id));
  let current = 0;

  function go(wanted) {
    current = Math.max(0, Math.min(steps.length - 1, wanted));
    steps.forEach((step, i) => step.classList.toggle("away", i !== current));
    tabs.forEach((tab, i) => tab.setAttribute("aria-current", i === current ? "step" : "false"));
    back.setAttribute("aria-disabled", current === 0);
    next.setAttribute("aria-disabled", current === steps.length - 1);
  }

  tabs.forEach((tab, i) => tab.addEventListener("click", () => go(i)));
  back.addEventListener("click", () => go(current - 1));
  next.addEventListener("click", () => go(current + 1));
  document.addEventListener("keydown", (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    // Inside a box that scrolls, the arrows belong to the box.
    if (!move || event.altKey || event.metaKey || event.target.closest(".window")) return;
    const focused = event.target.closest(".step");
    go(current + move);
    if (focused?.classList.contains("away")) tabs[current].focus();
  });
  go(0);
})();
