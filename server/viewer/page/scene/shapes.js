// Makes drawable objects from the server's shapes, fetching stored meshes as they are needed.
import { fetchJson, messageOf, route } from "../api.js";
import { Box3, Group, LineSegments, Mesh } from "../three.js";
import { flatForm } from "./flat.js";
import { edgeMaterial, faceMaterial } from "./looks.js";
import { meshForm, solidForm } from "./solid.js";
import { place } from "./space.js";

/** @import { Object3D } from "../three.js" */
/** @import { Shape } from "../wire.js" */
/** @import { Look } from "./looks.js" */
/** @import { Form } from "./measures.js" */

const ROUND = ["point", "sphere", "capsule", "lozenge", "segment"];
const SHEETS = ["triangle", "mesh", "halfspace"];
const ENDLESS = ["halfspace", "line"];

/** @param {string} type */
function shadingOf(type) {
    if (ROUND.includes(type)) {
        return "smooth";
    }
    return SHEETS.includes(type) ? "sheet" : "faceted";
}

export class ShapeMaker {
    /** How much of a 3D halfspace is drawn. */
    planeWidth = 400;

    /** @type {Map<string, Promise<Form>>} */
    #meshes = new Map();

    /**
     * @param {number} dimensions
     * @param {() => void} onLoad Called when a stored mesh has joined an object.
     * @param {(message: string) => void} [onFailure]
     */
    constructor(dimensions, onLoad, onFailure) {
        this.dimensions = dimensions;
        this.onLoad = onLoad;
        this.onFailure = onFailure;
    }

    /**
     * An object at the shape's own pose. It is empty for a shape that cannot be drawn.
     * @param {Shape} shape
     * @param {Look} look
     * @returns {Object3D}
     */
    make(shape, look) {
        const group = new Group();
        try {
            this.#fill(group, shape, look);
            place(group, shape);
        } catch (error) {
            this.onFailure?.(`A ${shape?.type} cannot be drawn: ${messageOf(error)}`);
        }
        return group;
    }

    /** Resolves once each stored mesh asked for so far has come, or failed to. */
    settled() {
        return Promise.allSettled(this.#meshes.values());
    }

    /**
     * Takes an object out of its scene, and frees what the graphics card holds for it.
     * @param {Object3D} object
     */
    discard(object) {
        object.parent?.remove(object);
        object.traverse((child) => {
            if (child instanceof Mesh || child instanceof LineSegments) {
                child.geometry.dispose();
            }
        });
    }

    /**
     * A stored mesh may change once nothing uses it, so it must then be fetched anew.
     * @param {Shape} shape
     */
    forgetMeshesOf(shape) {
        this.#meshes.delete(shape.mesh ?? "");
        shape.shapes?.forEach((part) => this.forgetMeshesOf(part));
    }

    /**
     * @param {Group} group
     * @param {Shape} shape
     * @param {Look} look
     */
    #fill(group, shape, look) {
        const type = shape.type.toLowerCase();
        if (type === "compound") {
            shape.shapes?.forEach((part) => group.add(this.make(part, look)));
        } else if (shape.mesh) {
            this.#fillWhenFetched(group, shape.mesh, look);
        } else {
            const form =
                this.dimensions === 2
                    ? flatForm(type, shape)
                    : solidForm(type, shape, this.planeWidth);
            this.#dress(group, type, form, look);
        }
    }

    /**
     * @param {Group} group
     * @param {string} name
     * @param {Look} look
     */
    async #fillWhenFetched(group, name, look) {
        const form =
            this.#meshes.get(name) ?? fetchJson(route`/v1/meshes/${name}/geometry`).then(meshForm);
        this.#meshes.set(name, form);
        try {
            this.#dress(group, "mesh", await form, look);
            this.onLoad();
        } catch (error) {
            this.#meshes.delete(name);
            this.onFailure?.(`The mesh ${name} cannot be drawn: ${messageOf(error)}`);
        }
    }

    /**
     * @param {Group} group
     * @param {string} type
     * @param {Form} form
     * @param {Look} look
     */
    #dress(group, type, { faces, edges }, look) {
        const shading = this.dimensions === 2 ? "plain" : shadingOf(type);
        const isEndless = ENDLESS.includes(type);
        const opacity = look.opacity * (type === "halfspace" ? 0.45 : 1);
        const surface = new Mesh(faces, faceMaterial({ ...look, opacity }, shading));
        surface.userData = { isEndless };
        group.add(surface);
        if (edges) {
            group.add(new LineSegments(edges, edgeMaterial(look)));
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
