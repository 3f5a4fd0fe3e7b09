// The panel in which the two shapes, or a ray and a shape, are chosen and measured.
import { byId, element, fill } from "../dom.js";
import { field } from "./fields.js";
import { JSON_MEMBERS, movementName, titleOf } from "./setup.js";

/** @import { Setup } from "./setup.js" */

/**
 * @param {string} tone
 * @param {string} title
 * @param {HTMLElement | undefined} control
 * @param {import("../dom.js").Child[]} fields
 */
function section(tone, title, control, fields) {
    const heading = element("h2", { className: `swatch tone-${tone}` }, title);
    return element("section", {}, element("header", {}, heading, control), ...fields);
}

/**
 * @param {Setup} setup
 * @param {"a" | "b"} name
 * @param {() => void} changed
 */
function shapeChooser(setup, name, changed) {
    const id = `shape-${name}`;
    const choices = Object.keys(setup[name].typed);
    const select = element("select", { id, ariaLabel: `shape ${name}` });
    select.append(...choices.map((choice) => new Option(choice)));
    select.value = setup[name].choice;
    select.addEventListener("change", () => {
        setup[name].choice = select.value;
        showForm(setup, changed);
        byId(id).focus();
        changed();
    });
    return select;
}

/**
 * @param {Setup} setup
 * @param {"a" | "b"} name
 * @param {() => void} changed
 */
function sideSection(setup, name, changed) {
    const owner = setup[name];
    const members = owner.typed[owner.choice];
    const root = setup.query === "raycast" ? "/target" : `/${name}`;
    const common = { owner, prefix: name, changed };
    const memberField = (/** @type {string} */ key) =>
        field({
            ...common,
            owner: members,
            key,
            label: key.replace("_", " "),
            pointer: `${root}/${key}`,
            isJson: JSON_MEMBERS.includes(key),
            axes: key === "spacing" ? "xz" : "xyz",
        });
    const turn = `${root}/${setup.dimensions === 2 ? "angle" : "rotation"}`;
    const movement = movementName(setup);
    const chooser = shapeChooser(setup, name, changed);
    chooser.dataset.pointer = root;
    return section(name, titleOf(setup, name), chooser, [
        ...Object.keys(members)
            .filter((key) => key !== "type")
            .map(memberField),
        field({ ...common, key: "position", label: "position", pointer: `${root}/position` }),
        field({
            ...common,
            key: "turn",
            label: "turn (°)",
            pointer: turn,
            isDerived: true,
            step: 5,
        }),
        movement &&
            field({ ...common, key: "velocity", label: movement, pointer: `/${movement}_${name}` }),
    ]);
}

/**
 * @param {Setup} setup
 * @param {() => void} changed
 */
function raySection({ ray }, changed) {
    const fields = Object.keys(ray).map((key) =>
        field({ owner: ray, key, label: key, prefix: "ray", pointer: `/${key}`, changed }),
    );
    return section("a", "Ray", undefined, fields);
}

/**
 * @param {Setup} setup
 * @param {() => void} changed
 */
function timeSection(setup, changed) {
    const dt = field({
        owner: setup,
        key: "dt",
        label: "dt (s)",
        prefix: "time",
        pointer: "/dt",
        changed,
    });
    return section("answer", "Look ahead", undefined, [dt]);
}

/**
 * @param {Setup} setup Edited in place.
 * @param {() => void} changed
 */
export function showForm(setup, changed) {
    fill(
        byId("playground-form"),
        setup.query === "raycast" ? raySection(setup, changed) : sideSection(setup, "a", changed),
        sideSection(setup, "b", changed),
        movementName(setup) === "velocity" && timeSection(setup, changed),
    );
}

/**
 * The inputs that hold the value at a pointer, or else the nearest one round it.
 * @param {HTMLInputElement[]} inputs
 * @param {string} pointer
 * @returns {HTMLInputElement[]}
 */
function inputsAt(inputs, pointer) {
    const found = inputs.filter(({ dataset: { pointer: own = "" } }) =>
        [own, own.replace(/\/\d$/, "")].includes(pointer),
    );
    return found.length > 0 || !pointer
        ? found
        : inputsAt(inputs, pointer.replace(/\/?[^/]*$/, ""));
}

/** @param {string | undefined} pointer Leads to the value in the request that is to blame. */
export function markFault(pointer) {
    const inputs = /** @type {HTMLInputElement[]} */ ([
        ...byId("playground-form").querySelectorAll("[data-pointer]"),
    ]);
    const suspects = inputsAt(inputs, pointer ?? "");
    const empty = suspects.filter(({ value }) => value === "");
    const guilty = empty.length > 0 ? empty : suspects;
    inputs.forEach((input) => (input.ariaInvalid = `${guilty.includes(input)}`));
}
