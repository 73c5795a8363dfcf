// Shows one step at a time. Without scripts, and in print, all of them stand in a column.
const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const box = (element) => element.getBoundingClientRect();

// The step and the picks live in the address, so that they survive a reload and can be shared.
const address = {
  read: (key) => new URLSearchParams(location.hash.slice(1)).get(key),
  write(key, value, how = "replaceState") {
    const fields = new URLSearchParams(location.hash.slice(1));
    fields.set(key, value);
    try {
      history[how]("own", "", `#${fields}`);
    } catch {
      // A notebook's frame has no address of its own.
    }
  },
};

(() => {
  const [steps, tabs] = [all(".step"), all("[data-goes]")];
  let current = 0;

  // The pictures take the height that the window leaves, so that their status stays in view.
  function fit() {
    const step = steps[current];
    const view = step.querySelector(".view");
    if (!view || window.frameElement) return;
    const beneath = step.querySelector(".score-place") ? 110 : 58;
    const room = innerHeight - scrollY - Math.max(...all(".view", step).map((v) => box(v).top)) - beneath;
    const sideBySide = all(".panel", step).every((panel, _, [first]) => box(panel).top === box(first).top);
    step.style.setProperty("--room", sideBySide ? `${Math.min(560, Math.max(260, room))}px` : "");
  }

  function show(wanted) {
    current = Math.max(0, Math.min(steps.length - 1, wanted));
    steps.forEach((step, i) => step.classList.toggle("away", i !== current));
    tabs.forEach((tab, i) => tab.setAttribute("aria-current", i === current ? "step" : "false"));
    byId("back").setAttribute("aria-disabled", current === 0);
    byId("next").setAttribute("aria-disabled", current === steps.length - 1);
    steps[current].querySelector(".score-place")?.append(byId("score"));
    fit();
    document.dispatchEvent(new Event("step"));
  }

  function go(wanted) {
    const before = current;
    show(wanted);
    if (current !== before) address.write("step", current + 1, "pushState");
  }

  const showAddressed = () => show((parseInt(address.read("step")) || 1) - 1);

  tabs.forEach((tab, i) => tab.addEventListener("click", () => go(i)));
  byId("back").addEventListener("click", () => go(current - 1));
  byId("next").addEventListener("click", () => go(current + 1));
  document.addEventListener("keydown", (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const scrolling = event.target.closest(".window");
    // Inside a box that scrolls sideways, the arrows belong to the box.
    if (!move || event.altKey || event.metaKey || scrolling?.scrollWidth > scrolling?.clientWidth) return;
    const focused = event.target.closest(".step");
    go(current + move);
    if (focused?.classList.contains("away")) tabs[current].focus();
  });
  addEventListener("popstate", showAddressed);
  addEventListener("resize", fit);
  showAddressed();
})();
