// Makes drawable objects from the server's shapes, fetching stored meshes as they are needed.
import { messageOf, statusOf } from "../api.js";
import { Box3, Group, LineSegments, Mesh, Points, Vector3 } from "../three.js";
import { copiesOf, withCopies } from "./copies.js";
import { LINE_REACH, flatForm } from "./flat.js";
import { dotMaterial, edgeMaterial, faceMaterial } from "./looks.js";
import { geometryFrom } from "./measures.js";
import { solidForm } from "./solid.js";
import { place, toVector } from "./space.js";
import { StoredMeshes } from "./stored_meshes.js";

/** @import { BufferGeometry, Object3D } from "../three.js" */
/** @import { Shape } from "../wire.js" */
/** @import { Copies } from "./copies.js" */
/** @import { Look } from "./looks.js" */
/** @import { Form } from "./measures.js" */

/** @typedef {{group: Group, type: string, look: Look, copies?: Copies}} Target Where a form goes. */

const ROUND = ["point", "sphere", "capsule", "lozenge", "segment", "cylinder", "cone"];
const SHEETS = ["triangle", "mesh", "heightfield", "halfspace"];
const ENDLESS = ["halfspace", "line"];
/** A shape that is smaller than this across is also drawn as a dot. */
const SPECK = 1e-4;
const ORIGIN = geometryFrom([0, 0, 0]);
const RETRY_MILLISECONDS = 1000;

/**
 * @param {string} type
 * @param {BufferGeometry} faces
 */
function shadingOf(type, faces) {
    if (ROUND.includes(type) && faces.getAttribute("normal")) {
        return "smooth";
    }
    return SHEETS.includes(type) ? "sheet" : "faceted";
}

/** @param {Shape} shape */
function scaleOf({ scale }) {
    const factors = scale ?? 1;
    return typeof factors === "number" ? new Vector3().setScalar(factors) : toVector(factors);
}

/** @param {BufferGeometry} faces */
function isSpeck(faces) {
    faces.computeBoundingBox();
    return faces.boundingBox.getSize(new Vector3()).length() < SPECK;
}

export class ShapeMaker {
    /** How much of a 3D halfspace is drawn. */
    planeWidth = 400;

    /** How far a 2D line or halfspace is drawn, each way. */
    lineReach = LINE_REACH;

    /** Points and segments are swollen by this, so that they can be grabbed. */
    pointRadius = 0.07;

    meshes = new StoredMeshes();

    /** @type {Map<Object3D, string>} */
    #notes = new Map();

    /**
     * @param {number} dimensions
     * @param {() => void} onLoad Called when a stored mesh has joined an object, or failed to.
     */
    constructor(dimensions, onLoad) {
        this.dimensions = dimensions;
        this.onLoad = onLoad;
    }

    /** Sentences on what is missing from the objects that have been made and not discarded. */
    get notes() {
        return [...new Set(this.#notes.values())];
    }

    /**
     * An object at the shape's own pose. It is empty for a shape that cannot be drawn.
     * A compound has a child for each part, in target.
     * @param {Shape} shape
     * @param {Look} look
     * @param {Copies} [copies]
     * @returns {Object3D}
     */
    make(shape, look, copies) {
        const group = new Group();
        try {
            place(group, shape).scale.copy(scaleOf(shape));
            this.#fill(shape, { group, type: shape.type.toLowerCase(), look, copies });
        } catch (error) {
            this.#notes.set(group, `A ${shape?.type} cannot be drawn: ${messageOf(error)}`);
        }
        return group;
    }

    /**
     * Takes an object out of its scene, and frees what the graphics card holds for it.
     * @param {Object3D} object
     */
    discard(object) {
        object.parent?.remove(object);
        object.traverse((child) => {
            child.userData.isDiscarded = true;
            this.#notes.delete(child);
            if (child instanceof Mesh || child instanceof LineSegments) {
                child.geometry.dispose();
            }
        });
    }

    /**
     * Whether an object was made from a stored mesh that has been forgotten or replaced since.
     * @param {Object3D} object
     * @returns {boolean}
     */
    isOutdated({ userData: { stored }, children }) {
        return stored
            ? !this.meshes.holds(stored.name, stored.form)
            : children.some((child) => this.isOutdated(child));
    }

    /**
     * @param {Shape} shape
     * @param {Target} target
     */
    #fill(shape, target) {
        const { group, type, look } = target;
        if (type === "compound") {
            const copies = copiesOf(shape, this.dimensions);
            shape.shapes?.forEach((part, index) => group.add(this.make(part, look, copies[index])));
        } else if (shape.mesh) {
            this.#fillWhenFetched(shape.mesh, target);
        } else {
            this.#addForm(
                (this.dimensions === 2 ? flatForm : solidForm)(type, shape, this),
                target,
            );
        }
    }

    /**
     * Tries until the mesh has come, as it may yet be stored, or the server or a token come.
     * @param {string} name
     * @param {Target} target
     */
    async #fillWhenFetched(name, target) {
        const { group } = target;
        if (group.userData.isDiscarded) {
            return;
        }
        const form = this.meshes.formOf(name);
        group.userData.stored = { name, form };
        this.#notes.set(group, this.#notes.get(group) ?? `The mesh ${name} is on its way.`);
        try {
            const arrived = await form;
            if (this.#notes.delete(group)) {
                this.#addForm(arrived, target);
            }
        } catch (error) {
            group.userData.stored = undefined;
            if (this.#notes.has(group)) {
                this.#notes.set(group, `The mesh ${name} cannot be drawn: ${messageOf(error)}`);
            }
            if (statusOf(error) !== 422) {
                setTimeout(() => this.#fillWhenFetched(name, target), RETRY_MILLISECONDS);
            }
        }
        this.onLoad();
    }

    /**
     * @param {Form} form
     * @param {Target} target
     */
    #addForm(form, { group, type, look, copies }) {
        const { faces, edges, note } = copies ? withCopies(form, group, copies) : form;
        const shading = this.dimensions === 2 ? "plain" : shadingOf(type, faces);
        const opacity = look.opacity * (type === "halfspace" ? 0.45 : 1);
        const surface = new Mesh(faces, faceMaterial({ ...look, opacity }, shading));
        surface.userData = { isEndless: ENDLESS.includes(type) };
        group.add(surface);
        if (edges) {
            group.add(new LineSegments(edges, edgeMaterial(look)));
        }
        if (edges && (type === "point" || isSpeck(form.faces))) {
            group.add(new Points(type === "point" && !copies ? ORIGIN : edges, dotMaterial(look)));
        }
        if (note) {
            this.#notes.set(group, note);
        }
    }
}

/**
 * The box around whatever part of an object has an end.
 * @param {Object3D} object
 */
export function boundsOf(object) {
    const bounds = new Box3();
    object.updateWorldMatrix(true, true);
    object.traverse((child) => {
        if (child instanceof Mesh && !child.userData.isEndless) {
            bounds.expandByObject(child);
        }
    });
    return bounds;
}
