// The playground's scene: the shapes as they are set up, their handles, and the last answer.
import { mark } from "../scene/marks.js";
import { ShapeMaker, boundsOf } from "../scene/shapes.js";
import { along, place, toVector } from "../scene/space.js";
import { Group, Vector3 } from "../three.js";
import { unfinishedIn } from "./faults.js";
import { bareShapeOf, movementName, shapeOf, sidesInUse } from "./setup.js";
import { turnMembers } from "./turns.js";

/** @import { Object3D } from "../three.js" */
/** @import { Vector } from "../wire.js" */
/** @import { Stage } from "../scene/stage.js" */
/** @import { Reading } from "./answers.js" */
/** @import { Setup, Side } from "./setup.js" */

/** @typedef {Map<"a" | "b", {key: string, object: Object3D}>} Drawings */

/**
 * @typedef {object} Handle The end of an arrow, which can be dragged.
 * @property {"a" | "b"} tone
 * @property {string} text
 * @property {Vector3} base
 * @property {number[]} vector From the base to the handle. It is a part of the setup.
 */

/**
 * @param {Setup} setup
 * @returns {Handle[]}
 */
function handlesOf(setup) {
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

/** @param {Side} side */
function isPoint({ choice, typed }) {
    const { radius } = typed[choice];
    return choice === "point" || (["circle", "sphere"].includes(choice) && radius === 0);
}

/**
 * All that is dragged by a mark rather than by its surface, which a point has none of.
 * @param {Setup} setup
 * @returns {Pick<Handle, "base" | "vector">[]}
 */
export function gripsOf(setup) {
    const points = sidesInUse(setup)
        .map((name) => setup[name])
        .filter(isPoint);
    const grips = points.map(({ position }) => ({ base: new Vector3(), vector: position }));
    return [...handlesOf(setup), ...grips].filter(isFinished);
}

/** @param {unknown} value */
function isFinished(value) {
    return unfinishedIn(value) === undefined;
}

/**
 * @param {Setup} setup
 * @param {("a" | "b")[]} drawn
 */
function setupMarks(setup, drawn) {
    const isRay = setup.query === "raycast";
    const handles = handlesOf(setup).filter(({ tone, vector }) =>
        isFinished([vector, isRay || setup[tone].position]),
    );
    const ray = isFinished(setup.ray) ? [mark("arrow", "a", [setup.ray.origin, setup.ray.to])] : [];
    const arrows = handles.map(({ tone, base, vector }) =>
        mark("arrow", tone, [base, along(base, vector)]),
    );
    return [
        ...(isRay ? ray : arrows),
        ...handles.map(({ tone, text, base, vector }) =>
            mark("handle", tone, [along(base, vector)], text),
        ),
        ...(movementName(setup) ? [] : drawn).map((name) =>
            mark("label", name, [setup[name].position], isRay ? "target" : name),
        ),
    ];
}

export class SetupScene {
    /** @type {Drawings} */
    shapes = new Map();

    /** @type {Reading | undefined} */
    reading;

    /** @type {Drawings} */
    #ghosts = new Map();

    #solids = new Group();
    #faint = new Group();

    /** The JSON of a shape that the server holds to be impossible. */
    #withheld = "";

    /**
     * @param {Stage} stage
     * @param {Setup} setup
     * @param {() => void} onLoad Called when a stored mesh has come, or failed to.
     */
    constructor(stage, setup, onLoad) {
        this.stage = stage;
        this.setup = setup;
        this.maker = new ShapeMaker(setup.dimensions, onLoad);
        // A plane that filled the view would leave nowhere to drag the camera by.
        this.maker.planeWidth = 9;
        stage.setSpace(setup.dimensions);
        stage.content.add(this.#solids, this.#faint);
        stage.marks = () => [...this.#pointMarks(), ...this.#setupMarks(), ...this.#answerMarks()];
    }

    clear() {
        this.maker.discard(this.#solids);
        this.maker.discard(this.#faint);
    }

    showSetup() {
        const drawn = sidesInUse(this.setup).filter((name) => {
            const shape = shapeOf(this.setup[name]);
            return isFinished(shape) && JSON.stringify(shape) !== this.#withheld;
        });
        const ghosts = (this.reading?.ghosts ?? []).filter(({ name }) => drawn.includes(name));
        const solids = drawn.map((name) => ({ name, position: this.setup[name].position }));
        this.#draw(this.shapes, this.#solids, solids, 0.75);
        this.#draw(this.#ghosts, this.#faint, ghosts, 0.28);
        this.stage.redraw();
    }

    /**
     * Leaves a shape out until it changes. A ball of radius -1 would look like one of radius 1.
     * @param {Side | undefined} side
     */
    withhold(side) {
        this.#withheld = side ? JSON.stringify(shapeOf(side)) : "";
    }

    frame() {
        const bounds = boundsOf(this.#solids);
        for (const { points } of this.#setupMarks()) {
            points.forEach((point) => bounds.expandByPoint(point));
        }
        this.stage.frame(bounds);
    }

    #setupMarks() {
        return setupMarks(this.setup, [...this.shapes.keys()]);
    }

    #answerMarks() {
        const { marks = [], ghosts = [] } = this.reading ?? {};
        const names = ghosts.map(({ name, position, text }) =>
            mark("label", name, [position], text),
        );
        return [...marks, ...names];
    }

    /** A ring keeps its size at any zoom, and shows round an answer's dot at the same place. */
    #pointMarks() {
        const points = [...this.shapes.keys()].filter((name) => isPoint(this.setup[name]));
        return points.map((name) => mark("handle", name, [this.setup[name].position]));
    }

    /**
     * Makes a group hold just these shapes. One is remade only when more than its pose has changed.
     * @param {Drawings} drawings
     * @param {Group} group
     * @param {{name: "a" | "b", position: Vector}[]} wanted
     * @param {number} opacity
     */
    #draw(drawings, group, wanted, opacity) {
        const former = new Map(drawings);
        drawings.clear();
        for (const { name, position } of wanted) {
            const shape = bareShapeOf(this.setup[name]);
            const key = JSON.stringify(shape);
            const known = former.get(name);
            const object =
                known?.key === key && !this.maker.isOutdated(known.object)
                    ? known.object
                    : this.maker.make(shape, { tone: name, opacity });
            group.add(place(object, { ...turnMembers(this.setup[name].turn), position }));
            drawings.set(name, { key, object });
        }
        for (const [name, { object }] of former) {
            if (drawings.get(name)?.object !== object) {
                this.maker.discard(object);
            }
        }
    }
}
