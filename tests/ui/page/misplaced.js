// Lists whatever on the page is out of view, covered, cut off, or too small to tap.
async () => {
  const ALWAYS = "#board svg, .plate, #status";
  const THINGS = `${ALWAYS}, .name, .score, .tags > *, .played, .unplayed > *, .crib, #deck, #count,
    #call, #show h2, .laid > *, #show .said, #terms, #end, #join, .note, .words, .note button, #go,
    #hand, #pad button, nav button, #drawer`;
  const TARGETS = ":is(#own, nav, #join, #notes, #seats) :is(button, input)";
  const SLACK = 1;
  // It waits for a frame to be drawn. The test's clock has stopped requestAnimationFrame.
  await new Promise((drawn) => new ResizeObserver(drawn).observe(document.body));
  for (const motion of document.getAnimations()) motion.finish();

  const faults = [];
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => `${element.id || element.getAttribute("class")} "${element.textContent.slice(0, 30)}"`;
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter(
      (element) => element.checkVisibility({ visibilityProperty: true }) && box(element).height > 0,
    );
  const holds = (outer, inner) =>
    Math.min(inner.left - outer.left, inner.top - outer.top, outer.right - inner.right, outer.bottom - inner.bottom) >= -SLACK;
  const overlap = (a, b) =>
    Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > SLACK;

  if (document.querySelector("body:not(.drawn, .typing) [data-stage=game]")) {
    if (shown(ALWAYS).length < document.querySelectorAll(ALWAYS).length) faults.push("a part is hidden");
    if (box(document.querySelector("#board svg")).height < 40) faults.push("the board is too small");
  }
  const things = shown(THINGS);
  for (const [at, thing] of things.entries()) {
    const frame = thing.parentElement.closest(".plate, .seat, #felt, .note, body");
    if (!holds(box(frame), box(thing)) || !holds(box(document.body), box(thing))) faults.push(`${name(thing)} is out of view`);
    const isPaged = thing.matches(".words") && shown(".more").length;
    const isLong = thing.matches(".words, #status, .said, #call") && thing.scrollHeight > thing.clientHeight + 2 * SLACK;
    const isWide = !thing.matches("nav *, .crib, #deck") && thing.scrollWidth > thing.clientWidth + SLACK && thing.clientWidth;
    if (isWide || (isLong && !isPaged)) faults.push(`${name(thing)} is cut off`);
    for (const other of things.slice(at + 1)) {
      if (!thing.contains(other) && overlap(box(thing), box(other))) faults.push(`${name(thing)} meets ${name(other)}`);
    }
  }
  if (shown(".tip .more").length) faults.push("a tip does not fit whole");
  for (const card of shown(":is(#hand, .played, .laid, #deck) [data-card]")) {
    const { left, top, width, height } = box(card);
    const onTop = document.elementFromPoint(left + 0.3 * width, top + 0.2 * height);
    if (!card.contains(onTop) && !document.querySelector("dialog[open]")) faults.push(`the index of ${card.dataset.card} is covered`);
  }
  for (const target of shown(TARGETS)) {
    if (Math.min(box(target).width, box(target).height) < 43.9) faults.push(`${name(target)} is too small`);
  }
  return faults;
};
