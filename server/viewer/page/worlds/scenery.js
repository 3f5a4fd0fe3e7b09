// Draws a world's bodies, with their hitboxes and names, and the ghosts that verdicts call for.
import { inputById } from "../dom.js";
import { mark } from "../scene/marks.js";
import { boundsOf } from "../scene/shapes.js";
import { place } from "../scene/space.js";
import { Box3, Group, Vector3 } from "../three.js";

/** @import { Object3D } from "../three.js" */
/** @import { Body } from "../wire.js" */
/** @import { Look } from "../scene/looks.js" */
/** @import { ShapeMaker } from "../scene/shapes.js" */
/** @import { Ghost } from "./verdicts.js" */

/** @typedef {{body: Body, look: Look, object: Object3D, hitboxes?: Object3D}} Figure */

/** Each body costs a call to the graphics card in every frame. */
export const MOST_BODIES = 3000;
const MOST_NAMES = 40;

/** @param {Body} body */
export function toneOf({ trigger, mover, hitboxes, shape }) {
    if (trigger) {
        return "trigger";
    }
    if (mover || hitboxes) {
        return "a";
    }
    return ["mesh", "halfspace"].includes(shape.type.toLowerCase()) ? "level" : "prop";
}

/** @param {Body} body */
function lookOf(body) {
    const tone = toneOf(body);
    if (tone === "trigger" || (tone === "level" && inputById("see-through").checked)) {
        return { tone, opacity: 0.16 };
    }
    return { tone, opacity: body.hitboxes ? 0.3 : 1 };
}

/**
 * @param {Figure} figure
 * @param {Look} wanted
 */
function hasLook({ look }, wanted) {
    return look.tone === wanted.tone && look.opacity === wanted.opacity;
}

/**
 * @param {Body} one
 * @param {Body} other
 */
function haveSameShape(one, other) {
    const shapes = (/** @type {Body} */ body) =>
        JSON.stringify([body.shape, body.hitboxes ?? null]);
    const isShared = one.shape === other.shape && one.hitboxes === other.hitboxes;
    return isShared || shapes(one) === shapes(other);
}

export class Scenery {
    #root = new Group();
    #bodies = new Group();

    /** @type {Map<string, Figure>} */
    #figures = new Map();

    /** @type {Map<Ghost, Object3D>} */
    #ghosts = new Map();

    /**
     * @param {Object3D} parent
     * @param {ShapeMaker} maker
     * @param {Vector3} up
     */
    constructor(parent, maker, up) {
        this.maker = maker;
        this.up = up;
        parent.add(this.#root.add(this.#bodies));
    }

    get count() {
        return this.#figures.size;
    }

    clear() {
        this.maker.discard(this.#root);
    }

    /**
     * The surroundings of one body, or else everything.
     * @param {string | undefined} id
     */
    bounds(id) {
        const figure = this.#figures.get(id ?? "");
        const own = figure && boundsOf(figure.object);
        if (!own || own.isEmpty()) {
            return boundsOf(this.#bodies);
        }
        const isLevel = figure.look.tone === "level";
        return own.expandByScalar(isLevel ? 0 : own.getSize(new Vector3()).length() * 1.5);
    }

    /**
     * If there are too many to draw, plain props are the first to be left out.
     * @param {Iterable<string>} ids Those that may have changed.
     * @param {Map<string, Body>} bodies
     */
    update(ids, bodies) {
        const props = [];
        for (const id of ids) {
            const body = bodies.get(id);
            if (!body) {
                this.#remove(id);
            } else if (toneOf(body) === "prop") {
                props.push(body);
            } else {
                this.#show(body);
            }
        }
        props.forEach((body) => this.#show(body));
    }

    /** Remakes the figures that a switch has given another look. */
    restyle() {
        [...this.#figures.values()].forEach(({ body }) => this.#show(body));
    }

    applySwitches() {
        const [hitboxes, triggers] = ["show-hitboxes", "show-triggers"].map(inputById);
        for (const figure of this.#figures.values()) {
            figure.object.visible = !figure.body.trigger || triggers.checked;
            if (figure.hitboxes) {
                figure.hitboxes.visible = hitboxes.checked;
            }
        }
    }

    /** @param {Ghost[]} ghosts */
    showGhosts(ghosts) {
        for (const [ghost, object] of this.#ghosts) {
            if (!ghosts.includes(ghost)) {
                this.maker.discard(object);
                this.#ghosts.delete(ghost);
            }
        }
        for (const ghost of ghosts.filter((each) => !this.#ghosts.has(each))) {
            const shape = this.maker.make(ghost.body.shape, { tone: ghost.tone, opacity: 0.45 });
            const object = place(new Group().add(shape), ghost.body);
            this.#ghosts.set(ghost, object);
            this.#root.add(object);
        }
    }

    ghostBounds() {
        const boxes = [...this.#ghosts.values()].map((object) => boundsOf(object));
        return boxes.reduce((all, box) => all.union(box), new Box3());
    }

    /**
     * The labels of the ghosts, of the chosen body, and of movers and triggers.
     * @param {string | undefined} chosen
     */
    names(chosen) {
        const isNotable = (/** @type {Figure} */ { body, object }) =>
            object.visible && body.id !== chosen && ["a", "trigger"].includes(toneOf(body));
        const figures = inputById("show-names").checked ? [...this.#figures.values()] : [];
        const picked = this.#figures.get(chosen ?? "");
        return [
            ...(picked ? [this.#label(picked.object, "answer", picked.body.id)] : []),
            ...figures
                .filter(isNotable)
                .slice(0, MOST_NAMES)
                .map(({ body, object }) => this.#label(object, toneOf(body), body.id)),
            ...[...this.#ghosts].map(([{ tone, text }, object]) => this.#label(object, tone, text)),
        ];
    }

    /**
     * @param {Object3D} object
     * @param {string} tone
     * @param {string} text
     */
    #label(object, tone, text) {
        const bounds = boundsOf(object);
        const height = Math.abs(bounds.getSize(new Vector3()).dot(this.up));
        const top = bounds.getCenter(new Vector3()).addScaledVector(this.up, height / 2);
        return mark("label", tone, [bounds.isEmpty() ? object.position : top], text);
    }

    /** @param {Body} body */
    #show(body) {
        const known = this.#figures.get(body.id);
        if (known && !haveSameShape(known.body, body)) {
            this.#remove(body.id);
        } else if (known && !hasLook(known, lookOf(body))) {
            this.maker.discard(known.object);
            this.#figures.set(body.id, this.#figureOf(body));
        }
        if (!this.#figures.has(body.id) && this.count < MOST_BODIES) {
            this.#figures.set(body.id, this.#figureOf(body));
        }
        const figure = this.#figures.get(body.id);
        if (figure) {
            figure.body = body;
            place(figure.object, body);
        }
    }

    /**
     * @param {Body} body
     * @returns {Figure}
     */
    #figureOf(body) {
        const look = lookOf(body);
        const object = new Group().add(this.maker.make(body.shape, look));
        this.#bodies.add(object);
        if (!body.hitboxes) {
            return { body, look, object };
        }
        const hitboxes = this.maker.make(body.hitboxes, { tone: "b", opacity: 1 });
        return { body, look, object: object.add(hitboxes), hitboxes };
    }

    /** @param {string} id */
    #remove(id) {
        const figure = this.#figures.get(id);
        if (figure) {
            this.maker.discard(figure.object);
            this.maker.forgetMeshesOf(figure.body.shape);
            this.#figures.delete(id);
        }
    }
}
