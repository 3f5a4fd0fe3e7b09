// Labelled inputs, each of which edits one member of an object in place. What is typed is always
// stored, good or not: an empty number as NaN, and JSON as its text.
import { element } from "../dom.js";

/**
 * @typedef {object} Binding
 * @property {Record<string, unknown>} owner
 * @property {string} key
 * @property {string} label
 * @property {string} prefix Tells a screen reader whose member it is.
 * @property {string} pointer Where the member goes in the request.
 * @property {() => void} changed
 * @property {boolean} [isJson]
 * @property {boolean} [isDerived] Each part of the member depends on all of its inputs.
 * @property {string} [axes] The names of a vector's components.
 * @property {number} [step]
 */

/**
 * @param {Binding} binding
 * @param {number} value
 * @param {string} axis
 * @param {(value: number) => void} store
 */
function numberInput({ prefix, label, pointer, changed, step = 0.1 }, value, axis, store) {
    const input = element("input", {
        type: "number",
        step: `${step}`,
        value: Number.isNaN(value) ? "" : `${value}`,
        ariaLabel: `${prefix} ${label} ${axis}`.trim(),
    });
    input.dataset.pointer = pointer;
    input.addEventListener("input", () => {
        store(input.valueAsNumber);
        changed();
    });
    return input;
}

/** @param {Binding} binding */
function textInput({ owner, key, prefix, label, pointer, changed, isJson }) {
    const common = { value: `${owner[key]}`, ariaLabel: `${prefix} ${label}`, spellcheck: false };
    const input = isJson ? element("textarea", { ...common, rows: 4 }) : element("input", common);
    input.dataset.pointer = pointer;
    input.addEventListener("input", () => {
        owner[key] = input.value;
        changed();
    });
    return input;
}

/** @param {Binding} binding */
function inputsOf(binding) {
    const { owner, key, isDerived, axes = "xyz" } = binding;
    const value = owner[key];
    if (typeof value === "number") {
        return [numberInput(binding, value, "", (typed) => (owner[key] = typed))];
    }
    if (!Array.isArray(value)) {
        return [textInput(binding)];
    }
    return value.map((component, index) => {
        const pointer = isDerived ? binding.pointer : `${binding.pointer}/${index}`;
        const axis = value.length > 1 ? axes[index] : "";
        const store = (/** @type {number} */ typed) => (value[index] = typed);
        return numberInput({ ...binding, pointer }, component, axis, store);
    });
}

/** @param {Binding} binding */
export function field(binding) {
    return element(
        "div",
        { className: "field" },
        element("span", {}, binding.label),
        element("div", { className: "inputs" }, ...inputsOf(binding)),
    );
}
