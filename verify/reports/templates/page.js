// What style alone cannot do for every page: tall brackets without a mathematical font, and print.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();

  function growBrackets() {
    const brackets = all('mrow > mo[stretchy="true"]:not([style])');
    const sizes = brackets.map((bracket) => [bracket, box(bracket), box(bracket.parentNode)]);
    for (const [bracket, own, row] of sizes) {
      if (!own.height || own.height > 0.8 * row.height) continue;
      bracket.style.transformOrigin = "top";
      bracket.style.transform = `translateY(${row.top - own.top}px) scaleY(${row.height / own.height})`;
    }
  }

  // Paper has nothing to unfold or to scroll: open all, and shrink what is still too wide.
  let [folded, shrunk] = [[], []];

  function toPaper() {
    document.documentElement.classList.add("paper");
    folded = all("details:not([open])");
    for (const details of folded) details.open = true;
    growBrackets();
    const edge = box(document.querySelector("main")).right;
    const wide = all("table, math").map((element) => {
      const { left, width } = box(element);
      const right = Math.min(edge, box(element.closest(".scroll, .window, div, td, main")).right);
      return [element, (right - left) / width];
    });
    shrunk = wide.filter(([, share]) => share > 0 && share < 0.995);
    for (const [element, share] of shrunk) element.style.zoom = 0.97 * share;
  }

  function toScreen() {
    document.documentElement.classList.remove("paper");
    for (const details of folded) details.open = false;
    for (const [element] of shrunk) element.style.zoom = "";
  }

  addEventListener("beforeprint", toPaper);
  addEventListener("afterprint", toScreen);
  document.addEventListener("toggle", growBrackets, true);
  growBrackets();
})();
