// Shows one step and one frame at a time. All that can be seen is already in the page.
"use strict";
document.documentElement.className = "stepped";

addEventListener("DOMContentLoaded", () => {
  const one = (selector, within = document) => within.querySelector(selector);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const steps = all("section");
  const contents = one("select");
  const memory = `${location.pathname} ${document.title} ${steps.length}`;
  let place = 0;
  let choices = {}; // By the place of each bet that has been seen. "" if it was passed over.
  try {
    choices = JSON.parse(sessionStorage.getItem(memory)) ?? {};
  } catch {} // Some browsers keep nothing for a file.

  function choose(answer) {
    choices[place] = answer;
    for (const each of all("details", steps[place])) each.open = each.dataset.answer === answer;
    try {
      sessionStorage.setItem(memory, JSON.stringify(choices));
    } catch {}
  }

  function go(wanted) {
    if (steps[wanted]) location.hash = `step-${wanted + 1}`;
  }

  function arrive() {
    place = Math.max(0, steps.findIndex((step) => `#${step.id}` === location.hash));
    const step = steps[place];
    for (const each of steps) each.classList.toggle("current", each === step);
    for (const card of all("[data-bet]", step)) {
      card.classList.toggle("current", choices[card.dataset.bet] === card.dataset.choice);
    }
    if (one("details", step)) choose(choices[place] ?? "");
    contents.selectedIndex = place;
    one("#place").textContent = `${place + 1} of ${steps.length}`;
    one("#back").disabled = place === 0;
    one("#next").disabled = place === steps.length - 1;
    if (document.activeElement !== contents) one("h2", step).focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  function wireFrames(stage) {
    const frames = all("figure", stage);
    const last = frames.length - 1;
    const plays = one(".advance", stage);
    let shown = 0;
    function show(wanted) {
      const before = one(".picture", frames[shown]);
      const { scrollLeft, scrollTop } = before;
      shown = Math.min(Math.max(wanted, 0), last);
      for (const frame of frames) frame.classList.toggle("current", frame === frames[shown]);
      one(".picture", frames[shown]).scrollTo(scrollLeft, scrollTop);
      for (const pick of all("[data-frame]", stage)) pick.ariaPressed = Number(pick.dataset.frame) === shown;
      if (!plays) return;
      one(".undo", stage).ariaDisabled = shown === 0;
      one(".advance", stage).ariaDisabled = one(".end", stage).ariaDisabled = shown === last;
    }
    function enlarge() {
      const picture = one(".picture", frames[shown]);
      stage.style.setProperty("--height", `${picture.offsetHeight}px`);
      const isEnlarged = stage.classList.toggle("enlarged");
      one(".enlarge", stage)?.setAttribute("aria-pressed", isEnlarged);
      const { scrollWidth, scrollHeight, clientWidth, clientHeight } = picture;
      picture.scrollTo((scrollWidth - clientWidth) / 2, (scrollHeight - clientHeight) / 2);
    }
    stage.addEventListener("click", ({ target }) => {
      if (target.dataset.frame) show(Number(target.dataset.frame));
      else if (target.matches(plays ? ".enlarge" : ".enlarge, .picture img")) enlarge();
      else if (target.matches(".advance, .picture img")) show(shown + 1);
      else if (target.matches(".undo")) show(shown - 1);
      else if (target.matches(".end")) show(last);
    });
    show(0);
  }

  all(".viewer").forEach(wireFrames);
  for (const summary of all("summary")) {
    summary.addEventListener("click", (event) => {
      event.preventDefault();
      choose(summary.parentElement.dataset.answer);
    });
  }
  one("#back").onclick = () => go(place - 1);
  one("#next").onclick = () => go(place + 1);
  contents.onchange = () => go(contents.selectedIndex);
  addEventListener("keydown", (event) => {
    const isTheirs = event.target.matches("select, .enlarged .picture");
    if (isTheirs || event.altKey || event.ctrlKey || event.metaKey) return;
    const answer = all("details", steps[place]).find((each) => each.dataset.key === event.key);
    if (event.key === "ArrowRight") go(place + 1);
    else if (event.key === "ArrowLeft") go(place - 1);
    else if (answer) choose(answer.dataset.answer);
  });
  addEventListener("hashchange", arrive);
  addEventListener("load", () => scrollTo(0, 0));
  history.scrollRestoration = "manual";
  arrive();
});
