// A lesson's step: its words, its prediction and its task.

import { blockViews, linkView, proseView } from "./blocks.js";
import { classes, h } from "./dom.js";

/** @param {nk.Guide} guide @param {Player} player */
export function guideViews(guide, player) {
  const { phrases, progress } = player;
  const { sheet } = player.store;
  const dots = guide.steps.map(({ page, label, link }, i) => {
    const record = page === sheet.page && link.step ? progress.stepOn(sheet, link.step) : undefined;
    const props = {
      key: i,
      class: classes(record && "nk-visited", record?.done && "nk-finished"),
      title: label,
      "aria-label": `${i + 1}. ${label}`,
      "aria-description": record?.done ? phrases.solved : undefined,
      "aria-current": i === guide.index ? "step" : undefined,
    };
    return linkView(page, link, player, props, i + 1);
  });
  const wasSolved = progress.stepOn(sheet)?.solved;
  // What a task asks for often tells how the prediction ends, so it waits for a guess. In a room the class votes.
  const taskWaits = guide.prediction && !sheet.link.guess && !sheet.room && !wasSolved && !guide.task?.solved;
  const way = (target, className, label) =>
    target && linkView(target.page, target.link, player, { class: className }, label);
  return [
    h("nav", { class: "nk-steps", "aria-label": phrases.steps }, dots),
    h(
      "article",
      { key: `${sheet.page}:${guide.index}`, class: "nk-step" },
      h("h2", null, guide.heading),
      proseView(guide.text),
      guide.prediction && predictionView(guide.prediction, player),
      guide.task && !taskWaits && taskView(guide.task, wasSolved, phrases),
      blockViews(guide.more, player),
    ),
    h(
      "nav",
      { class: "nk-way" },
      way(guide.back, "nk-button", phrases.back),
      way(guide.next, "nk-button nk-primary", `${phrases.next}: ${guide.next?.label}`),
    ),
  ];
}

/** @param {nk.Prediction} prediction @param {Player} player */
function predictionView({ question, guesses }, { store, phrases }) {
  const picked = store.wanted("guess") ?? store.sheet.link.guess;
  const disabled = store.sheet.room?.led && !store.control("guess"); // until the lecturer takes a vote
  const buttons = guesses.map(({ text, label }) => {
    const onclick = () => store.change("guess", text);
    return h("button", { key: text, type: "button", "aria-pressed": text === picked, html: label, disabled, onclick });
  });
  const guess = guesses.find(({ text, right }) => text === picked && right !== null);
  const verdict =
    guess &&
    h(
      "div",
      { class: classes("nk-verdict", guess.right ? "nk-success" : "nk-warning") },
      h("b", null, guess.right ? phrases.right : phrases.wrong),
      proseView(guess.reason),
    );
  return h(
    "section",
    { class: "nk-prediction nk-box" },
    h("h3", null, phrases.predict),
    proseView(question),
    h("div", { class: "nk-options" }, buttons),
    h("div", { role: "status" }, verdict),
  );
}

// A task that was solved keeps its tick, in paler colours while the scene does not solve it.
/** @param {nk.Goal} task @param {boolean | undefined} wasSolved @param {nk.Phrases} phrases */
function taskView({ text, solved }, wasSolved, phrases) {
  const isTicked = solved !== null && (solved || wasSolved);
  const className = classes("nk-task nk-box", isTicked && "nk-success", isTicked && !solved && "nk-solved-before");
  const heading = h("h3", { role: "status" }, isTicked ? `✓ ${phrases.solved}` : phrases.task);
  return h("section", { class: className }, heading, proseView(text));
}
