// The playground's scene: the shapes as they are set up, their handles, and the last answer.
import { mark } from "../scene/marks.js";
import { ShapeMaker, boundsOf } from "../scene/shapes.js";
import { along, place, toVector } from "../scene/space.js";
import { Group, Vector3 } from "../three.js";
import { bareShapeOf, movementName, shapeOf, sidesInUse } from "./setup.js";

/** @import { Object3D } from "../three.js" */
/** @import { Stage } from "../scene/stage.js" */
/** @import { Reading } from "./answers.js" */
/** @import { Setup } from "./setup.js" */

/**
 * @typedef {object} Handle The end of an arrow, which can be dragged.
 * @property {string} tone
 * @property {string} text
 * @property {Vector3} base
 * @property {number[]} vector From the base to the handle. It is a part of the setup.
 */

/**
 * @param {Setup} setup
 * @returns {Handle[]}
 */
export function handlesOf(setup) {
    if (setup.query === "raycast") {
        const ends = Object.entries(setup.ray);
        return ends.map(([text, vector]) => ({ tone: "a", text, base: new Vector3(), vector }));
    }
    const movement = movementName(setup);
    return (movement ? sidesInUse(setup) : []).map((name) => {
        const { position, velocity } = setup[name];
        const text = `${movement}_${name}`;
        return { tone: name, text, base: toVector(position), vector: velocity };
    });
}

/** @param {Setup} setup */
function setupMarks(setup) {
    const handles = handlesOf(setup);
    const arrows =
        setup.query === "raycast"
            ? [mark("arrow", "a", [setup.ray.origin, setup.ray.to])]
            : handles.map(({ tone, base, vector }) =>
                  mark("arrow", tone, [base, along(base, vector)]),
              );
    return [
        ...arrows,
        ...handles.map(({ tone, text, base, vector }) =>
            mark("handle", tone, [along(base, vector)], text),
        ),
        ...(movementName(setup) ? [] : sidesInUse(setup)).map((name) =>
            mark(
                "label",
                name,
                [setup[name].position],
                setup.query === "raycast" ? "target" : name,
            ),
        ),
    ];
}

export class Table {
    /** @type {Map<"a" | "b", {key: string, object: Object3D}>} */
    shapes = new Map();

    #solids = new Group();
    #ghosts = new Group();

    /** @type {Reading | undefined} */
    #reading;

    /**
     * @param {Stage} stage
     * @param {Setup} setup
     */
    constructor(stage, setup) {
        this.stage = stage;
        this.setup = setup;
        this.maker = new ShapeMaker(setup.dimensions, () => stage.redraw());
        // A plane that filled the view would leave nowhere to drag the camera by.
        this.maker.planeWidth = 9;
        stage.setSpace(setup.dimensions);
        stage.content.add(this.#solids, this.#ghosts);
        stage.marks = () => [...setupMarks(setup), ...this.#answerMarks()];
    }

    clear() {
        this.maker.discard(this.#solids);
        this.maker.discard(this.#ghosts);
    }

    showSetup() {
        for (const name of /** @type {const} */ (["a", "b"])) {
            const object = place(this.#objectOf(name), shapeOf(this.setup[name]));
            object.visible = sidesInUse(this.setup).includes(name);
        }
        this.stage.redraw();
    }

    /** @param {Reading | undefined} reading */
    showReading(reading) {
        this.#reading = reading;
        [...this.#ghosts.children].forEach((ghost) => this.maker.discard(ghost));
        for (const { name, position } of reading?.ghosts ?? []) {
            const shape = { ...shapeOf(this.setup[name]), position };
            this.#ghosts.add(this.maker.make(shape, { tone: name, opacity: 0.28 }));
        }
        this.stage.redraw();
    }

    frame() {
        const bounds = boundsOf(this.#solids);
        for (const { points } of setupMarks(this.setup)) {
            points.forEach((point) => bounds.expandByPoint(point));
        }
        this.stage.frame(bounds);
    }

    #answerMarks() {
        const { marks = [], ghosts = [] } = this.#reading ?? {};
        const names = ghosts.map(({ name, position, text }) =>
            mark("label", name, [position], text),
        );
        return [...marks, ...names];
    }

    /**
     * Remade only when more than its pose has changed.
     * @param {"a" | "b"} name
     */
    #objectOf(name) {
        const shape = bareShapeOf(this.setup[name]);
        const key = JSON.stringify(shape);
        const known = this.shapes.get(name);
        if (known?.key === key) {
            return known.object;
        }
        if (known) {
            this.maker.discard(known.object);
        }
        const object = this.maker.make(shape, { tone: name, opacity: 0.75 });
        this.shapes.set(name, { key, object });
        this.#solids.add(object);
        return object;
    }
}
