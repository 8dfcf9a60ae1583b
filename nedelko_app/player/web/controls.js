// Controls show the sheet's values and report gestures. They keep nothing.

import { classes, h, memo } from "./dom.js";
import { nextStop } from "./playback.js";

const KEYS_UP = ["ArrowRight", "ArrowUp"];
const PASTES = ["insertFromPaste", "insertFromDrop"];

/** @param {nk.Control} control @param {Player} player */
export function controlView(control, player, labelled = true) {
  const { store } = player;
  const view = CONTROL_VIEWS[control.type];
  const className = classes("nk-control", `nk-is-${control.type}`, !labelled && "nk-unlabelled");
  const props = { key: control.key, class: className, "data-key": control.key };
  // A slider's frames share the controls that they leave alone. The one in use may hold what a visitor typed.
  const isInUse = control.key === store.last.key || control.key === player.playback.key;
  const equivalent = equivalentOf(control, store);
  const isLive = isInUse || control.type === "upload" || equivalent?.key === store.last.key;
  const inputs = [control, equivalent, store.wanted(control.key), isLive && {}];
  return view && memo("div", props, inputs, () => view(control, player));
}

/** @param {nk.Control} control @param {Store} store */
function equivalentOf({ key }, store) {
  return store.sheet.controls.find(({ beside }) => beside === key);
}

// Controls of one group stand together, folded under its title.
/** @param {nk.Control[]} controls @param {Player} player */
export function controlList(controls, player) {
  const views = [];
  for (const control of controls) {
    if (!control.group) {
      views.push(controlView(control, player));
    } else if (control === controls.find((other) => other.group === control.group)) {
      const members = controls.filter((other) => other.group === control.group);
      const inside = h(
        "div",
        { class: "nk-controls" },
        members.map((member) => controlView(member, player)),
      );
      views.push(h("details", { key: control.group, class: "nk-fold" }, h("summary", null, control.group), inside));
    }
  }
  return views;
}

/** @param {nk.Control} control */
function labelView({ label, help, remark }) {
  const small = remark && h("small", null, remark);
  return h("span", { class: "nk-label" }, h("span", { "data-tip": help || undefined }, label), small);
}

/** @param {nk.Control} control */
function described({ label, help }) {
  return { "aria-label": label, "aria-description": help || undefined };
}

// Typed text is sent on Enter, or when the box is left. A box of many lines has no Enter, so a paste is sent at once.
function textBox(tag, props, send, isLive = false) {
  const finish = (box) => {
    if (!box.nkTyping) return;
    box.nkTyping = false;
    send(box.value);
  };
  return h(tag, {
    autocomplete: "off",
    spellcheck: "false",
    ...props,
    oninput: (event) => {
      event.target.nkTyping = true;
      if (isLive || (tag === "textarea" && PASTES.includes(event.inputType))) finish(event.target);
    },
    onchange: (event) => finish(event.target),
    onblur: (event) => finish(event.target),
  });
}

/** @param {nk.Control} control @param {Store} store */
function numberBox(control, store, inputmode) {
  const props = { value: control.shown, inputmode, ...described(control) };
  return textBox("input", props, (text) => store.change(control.key, text));
}

/** @param {nk.Control} control @param {Player} player */
function sliderView(control, player) {
  const { store, phrases } = player;
  const { key, options } = control;
  const wanted = options.findIndex((option) => option.text === store.wanted(key));
  const playing = player.playback.key === key;
  const moveTo = (index) => {
    player.playback.stop();
    store.change(key, options[index].text, { held: player.pressed === key });
  };
  const range = h("input", {
    type: "range",
    min: 0,
    max: options.length - 1,
    step: 1,
    value: wanted >= 0 ? wanted : control.index,
    ...described(control),
    "aria-valuetext": control.shown,
    oninput: ({ target }) => moveTo(target.value),
    onkeydown: (event) => {
      if (wanted >= 0 || nextStop(control) !== control.index || !KEYS_UP.includes(event.key)) return;
      event.preventDefault();
      moveTo(control.index);
    },
    onpointerdown: () => player.press(key),
    onfocus: () => store.aim(key),
  });
  // The box shows the value that the picture has, even while the thumb is ahead of it.
  const box = { class: "nk-value", value: control.shown, title: phrases.exact_value, "aria-label": control.label };
  if (control.only_stops) Object.assign(box, { readonly: true, tabindex: -1, title: undefined });
  const play = {
    type: "button",
    class: "nk-play",
    "aria-label": playing ? phrases.pause : phrases.play,
    "aria-description": control.label,
    onclick: () => player.playback.toggle(key),
  };
  const hover = {
    class: "nk-track",
    onpointerenter: () => store.held || store.aim(key),
    onpointerleave: (event) => store.held || event.target.contains(document.activeElement) || store.aim(null),
  };
  const equivalent = equivalentOf(control, store);
  return [
    labelView(equivalent ? { ...control, remark: "" } : control),
    textBox("input", box, (text) => store.change(key, text)),
    h("span", hover, range, h("button", play, h("i", { class: playing ? "nk-pause-icon" : "nk-play-icon" }))),
    equivalent &&
      h("small", { class: "nk-equivalent" }, `${equivalent.label} = `, numberBox(equivalent, store, "decimal")),
  ];
}

/** @param {nk.Control} control @param {Store} store */
function chosen(control, store) {
  return store.wanted(control.key) ?? control.text;
}

/** @param {nk.Control} control */
function optionButtons(control, isOn, pick) {
  const buttons = control.options.map(({ text, label }) =>
    h("button", { key: text, type: "button", "aria-pressed": isOn(text), onclick: () => pick(text) }, label),
  );
  return [labelView(control), h("div", { class: "nk-options", role: "group", ...described(control) }, buttons)];
}

/** @type {Record<Exclude<nk.Control["type"], "gesture">, (control: nk.Control, player: Player) => unknown>} */
const CONTROL_VIEWS = {
  slider: sliderView,

  number: (control, { store }) => [labelView(control), numberBox(control, store, "numeric")],

  typed: (control, { store }) => {
    const { lines, longest, live } = control.widget;
    const props = { value: chosen(control, store), rows: lines, maxlength: longest, ...described(control) };
    return [
      labelView(control),
      textBox(lines > 1 ? "textarea" : "input", props, (text) => store.change(control.key, text), live),
    ];
  },

  menu: (control, { store }) => {
    const onchange = ({ target }) => store.change(control.key, target.value);
    const options = control.options.map(({ text, label }) => h("option", { value: text, key: text }, label));
    return [
      labelView(control),
      h("select", { value: chosen(control, store), onchange, ...described(control) }, options),
    ];
  },

  buttons: (control, { store }) =>
    optionButtons(
      control,
      (text) => text === chosen(control, store),
      (text) => store.change(control.key, text),
    ),

  several: (control, { store }) => {
    const on = store.wanted(control.key) ?? control.text.split(",").filter(Boolean);
    const toggle = (text) => {
      const toggled = on.includes(text) ? on.filter((other) => other !== text) : [...on, text];
      if (toggled.length >= control.widget.at_least) store.change(control.key, toggled);
    };
    return optionButtons(control, (text) => on.includes(text), toggle);
  },

  switch: (control, { store }) => {
    const onchange = ({ target }) => store.change(control.key, target.checked ? "1" : "0");
    const checked = chosen(control, store) === "1";
    return h(
      "label",
      null,
      h("input", { type: "checkbox", checked, onchange, ...described(control) }),
      labelView(control),
    );
  },

  button: ({ key, label, help, widget }, { store }) => {
    const onclick = () => store.change(key, "pressed", { replaces: false });
    const className = classes(widget.primary && "nk-primary");
    return h("button", { type: "button", class: className, title: help, disabled: !widget.enabled, onclick }, label);
  },

  upload: (control, { store, phrases, pasted }) => {
    const { key, widget } = control;
    const progress =
      store.transfer?.key === key && h("progress", { value: store.transfer.share, "aria-label": phrases.uploading });
    if (widget.lines) {
      const props = { rows: widget.lines, value: pasted.get(key) ?? "", ...described(control) };
      const send = (text) => {
        pasted.set(key, text);
        store.upload(key, new File([text], "", { type: "text/plain" }));
      };
      return [labelView(control), textBox("textarea", props, send), progress];
    }
    const onchange = ({ target }) => {
      if (target.files[0]) store.upload(key, target.files[0]);
      target.value = ""; // so that the same file, edited, can be given again
    };
    const input = h("input", { type: "file", onchange, ...described(control) });
    const name = control.text && h("span", { class: "nk-filename" }, control.text);
    return [labelView(control), h("label", { class: "nk-button" }, input, phrases.choose_file), progress || name];
  },
};
