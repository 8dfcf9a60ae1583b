// Every piece of text that is cut off, leaves its box, lies on other text, or is smaller than `leastSize`.
(leastSize) => {
  const SLACK = 1.5; // pixels
  const BOXES = "button, .nk-button, .nk-card, .nk-box, .nk-tile, .nk-control, .nk-panel, .nk-bar, td, th, dialog";
  const root = document.querySelector(".nk dialog[open]") ?? document.querySelector(".nk");
  const faults = [];
  const pieces = [];

  const isSeen = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const sticksOut = (rect, box) => rect.left < box.left - SLACK || rect.right > box.right + SLACK;
  const scrolls = (element, way) => /auto|scroll/.test(getComputedStyle(element)[way]);
  const isPinned = (element) => element.matches(".nk-box") && getComputedStyle(element).position === "sticky";
  const holders = (element) => (element === root ? [root] : [element, ...holders(element.parentElement)]);

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: parent } = texts.currentNode;
    if (!data.trim() || parent.closest("option, textarea, .nk-waiting")) continue;
    if (!isSeen(holders(parent).find((holder) => getComputedStyle(holder).display !== "contents"))) continue;
    const name = `“${data.trim().slice(0, 40)}”`;
    const size = Number.parseFloat(getComputedStyle(parent).fontSize);
    if (size < leastSize - 0.01) faults.push(`${name} is ${size} px`);
    // A formula's parts nest, and slanted names have no upright box.
    if (parent.closest("math, .nk-slanted")) continue;
    const range = document.createRange();
    range.selectNode(texts.currentNode);
    const rects = [...range.getClientRects()].filter((rect) => rect.width > 0);
    if (rects.length > 1 && /^\s*[−±(]?\s?[\d.]+\)?\s*$/.test(data)) faults.push(`${name} is broken`);
    const scroller = holders(parent).findIndex((holder) => scrolls(holder, "overflowX"));
    const inner = scroller < 0 ? holders(parent) : holders(parent).slice(0, scroller);
    const boxes = inner.filter(
      (one) => one === root || one.matches(BOXES) || getComputedStyle(one).overflowX === "hidden",
    );
    for (const box of boxes)
      if (rects.some((rect) => sticksOut(rect, box.getBoundingClientRect())))
        faults.push(`${name} sticks out of ${box.className || box.tagName}`);
    // What has scrolled out of a box, or under its pinned part, may lie where other text does.
    const layer = holders(parent).find((one) => scrolls(one, "overflowY") || isPinned(one));
    for (const rect of rects) pieces.push({ name, rect, layer, size, parent });
  }

  for (const box of root.querySelectorAll("input.nk-value, .nk-equivalent input"))
    if (isSeen(box) && box.scrollWidth > box.clientWidth + SLACK) faults.push(`the value ${box.value} is cut`);
  for (const box of root.querySelectorAll("input:not([type]), select, textarea"))
    if (isSeen(box) && Number.parseFloat(getComputedStyle(box).fontSize) < leastSize)
      faults.push(`${box.ariaLabel} is small`);

  // A line's box is taller than its letters.
  for (const [i, one] of pieces.entries()) {
    for (const other of pieces.slice(i + 1)) {
      const across = Math.min(one.rect.right, other.rect.right) - Math.max(one.rect.left, other.rect.left);
      const down = Math.min(one.rect.bottom, other.rect.bottom) - Math.max(one.rect.top, other.rect.top);
      const leading = 0.45 * Math.max(one.size, other.size);
      const isUpright = one.parent.matches(".nk-upright") || other.parent.matches(".nk-upright");
      if (one.layer === other.layer && across > (isUpright ? leading : SLACK) && down > leading)
        faults.push(`${one.name} lies on ${other.name}`);
    }
  }
  const page = document.querySelector(".stMain") ?? document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push("the page scrolls sideways");
  return [...new Set(faults)];
};
