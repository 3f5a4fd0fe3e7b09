// The panel in which the two shapes, or a ray and a shape, are chosen and measured.
import { byId, element, fill } from "../dom.js";
import { CATALOGS } from "./catalog.js";
import { field } from "./fields.js";
import { chosenShape, movementName } from "./setup.js";

/** @import { Setup } from "./setup.js" */

/**
 * @param {string} tone
 * @param {string} title
 * @param {HTMLElement | undefined} control
 * @param {HTMLElement[]} fields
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
    const choices = Object.keys(CATALOGS[setup.dimensions]);
    const select = element("select", { id, ariaLabel: `shape ${name}` });
    select.append(...choices.map((choice) => new Option(choice)));
    select.value = setup[name].choice;
    select.addEventListener("change", () => {
        Object.assign(setup[name], chosenShape(setup.dimensions, select.value));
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
    const common = { owner, prefix: name, changed };
    const movement = movementName(setup);
    const title = setup.query === "raycast" ? "Target" : `Shape ${name}`;
    return section(name, title, shapeChooser(setup, name, changed), [
        ...Object.keys(owner.members).map((key) =>
            field({ ...common, owner: owner.members, key, label: key.replace("_", " ") }),
        ),
        field({ ...common, key: "position", label: "position" }),
        field({ ...common, key: "turn", label: "turn (°)", step: 5 }),
        ...(movement ? [field({ ...common, key: "velocity", label: movement })] : []),
    ]);
}

/**
 * @param {Setup} setup
 * @param {() => void} changed
 */
function raySection({ ray }, changed) {
    const fields = Object.keys(ray).map((key) =>
        field({ owner: ray, key, label: key, prefix: "ray", changed }),
    );
    return section("a", "Ray", undefined, fields);
}

/**
 * @param {Setup} setup
 * @param {() => void} changed
 */
function timeSection(setup, changed) {
    const dt = field({ owner: setup, key: "dt", label: "dt (s)", prefix: "time", changed });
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
