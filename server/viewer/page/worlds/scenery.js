// Draws a world's bodies, with their hitboxes and names, and the ghosts that verdicts call for.
import { inputById } from "../dom.js";
import { mark } from "../scene/marks.js";
import { boundsOf } from "../scene/shapes.js";
import { place, toVector } from "../scene/space.js";
import { Box3, Group, Vector3 } from "../three.js";
import { hitboxPoses } from "./poses.js";
import { toneOf } from "./roles.js";
import { Roster } from "./roster.js";

/** @import { Object3D } from "../three.js" */
/** @import { Body } from "../wire.js" */
/** @import { Look } from "../scene/looks.js" */
/** @import { Mark } from "../scene/marks.js" */
/** @import { ShapeMaker } from "../scene/shapes.js" */
/** @import { Ghost } from "./verdicts.js" */

/** @typedef {{body: Body, look: Look, object: Object3D, hitboxes?: Object3D}} Figure */

const MOST_NAMES = 40;

/**
 * @param {Object3D} hitboxes
 * @param {Body} body
 */
function poseHitboxes(hitboxes, body) {
    hitboxPoses(body).forEach((pose, index) => place(hitboxes.children[index], pose));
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

/**
 * @param {Object3D} object
 * @param {Vector3} up
 */
function topOf(object, up) {
    const bounds = boundsOf(object);
    const height = Math.abs(bounds.getSize(new Vector3()).dot(up));
    const top = bounds.getCenter(new Vector3()).addScaledVector(up, height / 2);
    return bounds.isEmpty() ? object.position : top;
}

export class Scenery {
    #root = new Group();
    #bodies = new Group();
    #roster = new Roster();

    /** @type {Map<string, Figure>} */
    #figures = new Map();

    /** @type {Map<Ghost, Object3D>} */
    #ghosts = new Map();

    /**
     * @param {Object3D} parent
     * @param {ShapeMaker} maker
     */
    constructor(parent, maker) {
        this.maker = maker;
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
     * @param {string} [id]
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
     * The middle of a body's shape, as it is drawn.
     * @param {Body} body
     */
    middleOf({ id, position }) {
        const figure = this.#figures.get(id);
        const bounds = figure ? boundsOf(figure.object.children[0]) : new Box3();
        return bounds.isEmpty() ? toVector(position) : bounds.getCenter(new Vector3());
    }

    /**
     * Gives the bounds of what is newly drawn.
     * @param {Set<string>} changed
     * @param {Map<string, Body>} bodies
     * @param {string | undefined} chosen
     */
    update(changed, bodies, chosen) {
        const isReordered = this.#roster.update(changed, bodies, chosen);
        const { ids } = this.#roster;
        if (isReordered) {
            [...this.#figures.keys()]
                .filter((id) => !ids.has(id))
                .forEach((id) => this.#remove(id));
        }
        const added = new Box3();
        for (const id of isReordered ? ids : changed) {
            const [body, known] = [bodies.get(id), this.#figures.get(id)];
            if (body && ids.has(id) && body !== known?.body) {
                const figure = this.#show(body);
                if (figure !== known) {
                    added.union(boundsOf(figure.object));
                }
            }
        }
        return added;
    }

    /** Remakes the figures that a switch has given another look. */
    restyle() {
        const figures = [...this.#figures.values()];
        figures
            .filter((each) => !hasLook(each, lookOf(each.body)))
            .forEach(({ body }) => this.#show(body));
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
            const { body, tone, asHitboxes } = ghost;
            const hitboxes = asHitboxes ? body.hitboxes : undefined;
            const shape = this.maker.make(hitboxes ?? body.shape, { tone, opacity: 0.45 });
            if (hitboxes) {
                poseHitboxes(shape, body);
            }
            const object = place(new Group().add(shape), body);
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
     * @param {Vector3} up
     */
    names(chosen, up) {
        /** @type {(object: Object3D, tone: string, text: string) => Mark} */
        const label = (object, tone, text) => mark("label", tone, [topOf(object, up)], text);
        const isNotable = (/** @type {Figure} */ { body, object }) =>
            object.visible && body.id !== chosen && ["a", "trigger"].includes(toneOf(body));
        const figures = inputById("show-names").checked ? [...this.#figures.values()] : [];
        const picked = this.#figures.get(chosen ?? "");
        return [
            ...(picked ? [label(picked.object, "answer", picked.body.id)] : []),
            ...figures
                .filter(isNotable)
                .slice(0, MOST_NAMES)
                .map(({ body, object }) => label(object, toneOf(body), body.id)),
            ...[...this.#ghosts].map(([{ tone, text }, object]) => label(object, tone, text)),
        ];
    }

    /** @param {Body} body */
    #show(body) {
        const known = this.#figures.get(body.id);
        const isRight = known && haveSameShape(known.body, body) && hasLook(known, lookOf(body));
        if (!isRight || this.maker.isOutdated(known.object)) {
            this.#remove(body.id);
        }
        const figure = this.#figures.get(body.id) ?? this.#figureOf(body);
        this.#figures.set(body.id, figure);
        figure.body = body;
        place(figure.object, body);
        if (figure.hitboxes) {
            poseHitboxes(figure.hitboxes, body);
        }
        return figure;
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
            this.#figures.delete(id);
        }
    }
}
