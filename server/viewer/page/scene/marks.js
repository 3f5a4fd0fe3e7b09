// Points, lines, arrows and labels. They are drawn in SVG over the scene, so that they stay
// sharp, keep their size and are never hidden inside a shape.
import { Vector2 } from "../three.js";
import { along, toVector } from "./space.js";

/** @import { Camera, Vector3 } from "../three.js" */
/** @import { Vector } from "../wire.js" */

/**
 * @typedef {object} Mark
 * @property {"dot" | "handle" | "label" | "line" | "dashes" | "arrow" | "area"} kind
 * @property {string} tone The name of a colour in style/base.css.
 * @property {Vector3[]} points
 * @property {string} [text] Written by the last point.
 * @property {boolean} [runsOff] Its end is of no interest, so the view need not hold it.
 */

/** @typedef {"start" | "middle" | "end"} Alignment */

const ARROWHEAD = 11;
/** Browsers drop or bend a line that runs many more pixels than this off the screen. */
const FAR_PIXELS = 20_000;
const LABEL = { height: 17, gap: 10, letterWidth: 7, mostLetters: 48, mostShifts: 4 };

/**
 * @param {Mark["kind"]} kind
 * @param {string} tone
 * @param {(Vector | null | undefined)[]} points
 * @param {string} [text]
 * @returns {Mark}
 */
export function mark(kind, tone, points, text) {
    return { kind, tone, points: points.map(toVector), text };
}

/**
 * A point of a surface with the normal there.
 * @param {{point: Vector | null, normal: Vector | null}} hit
 * @param {string} name
 * @param {number} length
 */
export function hitMarks({ point, normal }, name, length = 1) {
    if (!point) {
        return [];
    }
    const arrow = mark("arrow", "good", [point, along(point, normal, length)], "normal");
    return [...(normal ? [arrow] : []), mark("dot", "answer", [point], name)];
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function svgElement(tag, attributes) {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, String(value)));
    return node;
}

/** @param {Vector2[]} points */
function pathOf(points) {
    return points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
}

/** @param {Vector2[]} points */
function arrowhead(points) {
    const [tail, tip] = points.slice(-2);
    const back = tail.clone().sub(tip).setLength(ARROWHEAD);
    const side = new Vector2(-back.y, back.x).multiplyScalar(0.42);
    const base = tip.clone().add(back);
    const corners = [tip, base.clone().add(side), base.sub(side)];
    return svgElement("polygon", { class: "head", points: pathOf(corners) });
}

/**
 * @param {Mark["kind"]} kind
 * @param {Vector2[]} points
 */
function figuresOf(kind, points) {
    if (kind === "label") {
        return [];
    }
    if (kind === "dot" || kind === "handle") {
        const r = kind === "dot" ? 4.5 : 8;
        return points.map(({ x, y }) => svgElement("circle", { cx: x, cy: y, r }));
    }
    const line = svgElement(kind === "area" ? "polygon" : "polyline", { points: pathOf(points) });
    return kind === "arrow" && points.length > 1 ? [line, arrowhead(points)] : [line];
}

/**
 * An arrow's label lies beyond its tip.
 * @param {Mark["kind"]} kind
 * @param {Vector2[]} points
 * @returns {Alignment}
 */
function alignmentOf(kind, points) {
    if (kind === "label") {
        return "middle";
    }
    return points[points.length - 1].x < points[0].x ? "end" : "start";
}

export class Overlay {
    node = svgElement("svg", { class: "overlay" });

    /** @type {{left: number, right: number, y: number}[]} */
    #labels = [];

    /**
     * @param {Mark[]} marks
     * @param {Camera & {near: number}} camera
     * @param {Vector2} size
     */
    draw(marks, camera, size) {
        this.#labels = [];
        const nodes = marks.flatMap((each) => {
            const pixels = inFrontOf(camera, each.points).map((point) => {
                const { x, y } = point.applyMatrix4(camera.projectionMatrix);
                return new Vector2(((1 + x) * size.x) / 2, ((1 - y) * size.y) / 2);
            });
            const points =
                each.kind === "line" || each.kind === "dashes" ? nearScreen(pixels) : pixels;
            return points.length > 0 ? this.#group(each, points) : [];
        });
        this.node.replaceChildren(...nodes);
    }

    /**
     * @param {Mark} mark
     * @param {Vector2[]} points
     */
    #group({ kind, tone, text }, points) {
        const group = svgElement("g", { class: `mark ${kind} tone-${tone}` });
        group.append(...figuresOf(kind, points));
        if (text) {
            group.append(this.#label(text, points[points.length - 1], alignmentOf(kind, points)));
        }
        return group;
    }

    /**
     * A label moves up until it is clear of those before it.
     * @param {string} text
     * @param {Vector2} anchor
     * @param {Alignment} alignment
     */
    #label(text, anchor, alignment) {
        const shown =
            text.length > LABEL.mostLetters ? `${text.slice(0, LABEL.mostLetters)}…` : text;
        const width = shown.length * LABEL.letterWidth;
        const side = { start: 1, middle: 0, end: -1 }[alignment];
        const x = anchor.x + side * LABEL.gap;
        const left = x - (width * (1 - side)) / 2;
        const box = { left, right: left + width, y: anchor.y - 9 };
        const rivals = this.#labels.filter((other) => other.left < box.right && left < other.right);
        for (let shifts = 0; shifts < LABEL.mostShifts; shifts++) {
            const rival = rivals.find((other) => Math.abs(other.y - box.y) < LABEL.height - 1);
            box.y = rival ? rival.y - LABEL.height : box.y;
        }
        this.#labels.push(box);
        const label = svgElement("text", { x, y: box.y, "text-anchor": alignment });
        label.textContent = shown;
        return label;
    }
}

/**
 * A path, cut where its clearance falls below zero.
 * @template {{clone(): Point, lerp(to: Point, share: number): Point}} Point
 * @param {Point[]} path
 * @param {(point: Point) => number} clearance
 */
function cut(path, clearance) {
    return path.flatMap((point, index) => {
        const previous = path[index - 1] ?? point;
        const [before, now] = [clearance(previous), clearance(point)];
        const crossing =
            before * now < 0 ? [previous.clone().lerp(point, before / (before - now))] : [];
        return now >= 0 ? [...crossing, point] : crossing;
    });
}

/**
 * A path in the camera's frame, cut where it passes behind the near plane.
 * @param {Camera & {near: number}} camera
 * @param {Vector3[]} points
 */
function inFrontOf(camera, points) {
    const path = points.map((point) => point.clone().applyMatrix4(camera.matrixWorldInverse));
    return cut(path, (point) => -point.z - camera.near);
}

/** @param {Vector2[]} pixels */
function nearScreen(pixels) {
    let path = pixels;
    for (const sign of [1, -1]) {
        path = cut(path, ({ x }) => FAR_PIXELS + sign * x);
        path = cut(path, ({ y }) => FAR_PIXELS + sign * y);
    }
    return path;
}
