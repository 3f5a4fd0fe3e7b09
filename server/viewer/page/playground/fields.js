// Labelled inputs, each of which edits one member of an object in place.
import { element } from "../dom.js";

/**
 * @typedef {object} Binding
 * @property {Record<string, unknown>} owner
 * @property {string} key
 * @property {string} label
 * @property {string} prefix Tells a screen reader whose member it is.
 * @property {() => void} changed
 * @property {number} [step]
 */

/**
 * @param {Binding} binding
 * @param {number} value
 * @param {string} axis
 * @param {(value: number) => void} store
 */
function numberInput({ prefix, label, changed, step = 0.1 }, value, axis, store) {
    const ariaLabel = `${prefix} ${label} ${axis}`.trim();
    const input = element("input", {
        type: "number",
        step: `${step}`,
        value: `${value}`,
        ariaLabel,
    });
    input.addEventListener("input", () => {
        const isNumber = Number.isFinite(input.valueAsNumber);
        input.ariaInvalid = `${!isNumber}`;
        if (isNumber) {
            store(input.valueAsNumber);
            changed();
        }
    });
    return input;
}

/** @param {Binding} binding */
function nameInput({ owner, key, prefix, label, changed }) {
    const input = element("input", { value: `${owner[key]}`, ariaLabel: `${prefix} ${label}` });
    input.addEventListener("change", () => {
        owner[key] = input.value.trim();
        changed();
    });
    return input;
}

/** @param {Binding} binding */
function jsonInput({ owner, key, prefix, label, changed }) {
    const value = JSON.stringify(owner[key]).replaceAll(",", ", ");
    const ariaLabel = `${prefix} ${label}`;
    const input = element("textarea", { value, ariaLabel, rows: 3, spellcheck: false });
    const complaint = element("p", { className: "complaint", hidden: true });
    complaint.textContent = "This is not JSON yet, so the last good value stands.";
    input.addEventListener("input", () => {
        try {
            owner[key] = JSON.parse(input.value);
            complaint.hidden = true;
            changed();
        } catch {
            complaint.hidden = false;
        }
    });
    return element("div", {}, input, complaint);
}

/** @param {Binding} binding */
function inputsOf(binding) {
    const { owner, key } = binding;
    const value = owner[key];
    if (typeof value === "number") {
        return [numberInput(binding, value, "", (typed) => (owner[key] = typed))];
    }
    if (Array.isArray(value) && value.length <= 3 && typeof value[0] === "number") {
        return value.map((component, index) => {
            const axis = value.length > 1 ? "xyz"[index] : "";
            return numberInput(binding, component, axis, (typed) => (value[index] = typed));
        });
    }
    return [typeof value === "string" ? nameInput(binding) : jsonInput(binding)];
}

/**
 * The kind of input follows from the member's present value.
 * @param {Binding} binding
 */
export function field(binding) {
    return element(
        "div",
        { className: "field" },
        element("span", {}, binding.label),
        element("div", { className: "inputs" }, ...inputsOf(binding)),
    );
}
