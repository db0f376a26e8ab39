// A Visit's controls as plain inputs.

import { arrange, button, element } from "../player/look.js";

const option = ([value, label]) => element("option", { value }, label);

/** A field that keeps what is being typed into it. Nonsense gives way to what was there. */
function typed({ label, blank }, change, attributes, read) {
  const input = element("input", { placeholder: blank, autocomplete: "off", ...attributes });
  let [typing, shown] = [false, ""];
  input.oninput = () => {
    typing = true;
  };
  input.onchange = input.onblur = () => {
    if (input.validity.badInput || !(input.value || blank)) input.value = shown;
    typing = false;
    if (input.value === shown) return;
    shown = input.value;
    change(read(shown));
  };
  const show = (value) => {
    shown = `${value ?? ""}`;
    if (!typing) input.value = shown;
  };
  return [element("label", {}, element("span", {}, label), input), show];
}

function tickList({ name, label, choices }, change, type) {
  const boxes = choices.map(([value]) => element("input", { type, name, value }));
  const rows = boxes.map((box, i) => element("label", {}, box, choices[i][1]));
  const onchange = () => change(boxes.filter((box) => box.checked).map((box) => box.value));
  const show = (value) => {
    for (const box of boxes) box.checked = [value].flat().includes(box.value);
  };
  const list = element("div", { class: `site-${type}` }, ...rows);
  return [element("fieldset", { onchange }, element("legend", {}, label), list), show];
}

// Each makes an element, and a function that shows a value in it.
const INPUTS = {
  text: (control, change) => typed(control, change, { type: "text" }, (text) => text),
  number(control, change) {
    const [least, max, step] = control.bounds;
    const min = Math.ceil(least / step) * step; // the arrows count their steps from here
    const read = (text) => (text ? Number(text) : null);
    // A browser may drop a decimal comma, and so make 3 of 0,3.
    const onbeforeinput = (event) => {
      if (event.data !== "," || step >= 1) return;
      event.preventDefault();
      document.execCommand("insertText", false, ".");
    };
    return typed(control, change, { type: "number", min, max, step, onbeforeinput }, read);
  },
  radio: (control, change) => tickList(control, ([value]) => change(value), "radio"),
  several: (control, change) => tickList(control, change, "checkbox"),
  menu({ label, choices, blank }, change) {
    const all = blank ? [[null, blank], ...choices] : choices;
    const onchange = () => change(all[menu.selectedIndex][0]);
    const menu = element("select", { onchange, "aria-label": label }, ...all.map(option));
    const show = (value) => {
      menu.selectedIndex = all.findIndex(([each]) => each === value);
    };
    return [element("label", {}, element("span", {}, label), menu), show];
  },
  switch({ label }, change) {
    const onchange = () => change(box.checked);
    const box = element("input", { type: "checkbox", role: "switch", onchange });
    return [
      element("label", { class: "site-switch" }, box, label),
      (checked) => Object.assign(box, { checked }),
    ];
  },
  button: ({ label }, change) => [button(label, () => change(null)), () => {}],
};

export class Inputs {
  fields = new Map(); // by all that a control is, but its value
  folds = new Map();

  constructor(parent, change) {
    Object.assign(this, { parent, change });
  }

  /** `isLive` says which of the controls can be used. */
  show(controls, isLive) {
    const [before, groups] = [this.fields, new Map([["", []]])];
    this.fields = new Map();
    for (const { value, ...control } of controls) {
      const key = JSON.stringify(control);
      const [field, show] = before.get(key) ?? this.make(control);
      this.fields.set(key, [field, show]);
      show(value);
      for (const part of [field, ...field.querySelectorAll("input, select")]) {
        part.disabled = !isLive(control);
      }
      groups.set(control.fold, [...(groups.get(control.fold) ?? []), field]);
    }
    const [[, loose], ...folded] = groups;
    arrange(this.parent, [...loose, ...folded.map(([title, fields]) => this.fold(title, fields))]);
  }

  make(control) {
    const [field, show] = INPUTS[control.kind](control, (value) =>
      this.change(control.name, value),
    );
    field.classList.toggle("site-narrow", control.narrow);
    if (control.help) field.title = control.help;
    return [field, show];
  }

  fold(title, fields) {
    if (!this.folds.has(title)) {
      const inside = element("div", { class: "site-controls" });
      this.folds.set(title, element("details", {}, element("summary", {}, title), inside));
    }
    arrange(this.folds.get(title).lastChild, fields);
    return this.folds.get(title);
  }
}
