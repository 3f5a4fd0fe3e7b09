// Draws the level with three.js, and shades the floor that it hides from the player.
import * as THREE from "three";
import { HEIGHT } from "./movement.js";
import { add, subtract, unit } from "./vector.js";

/** @import { Level } from "./messages.js" */
/** @import { Vector } from "./vector.js" */
/** @typedef {{min: Vector, max: Vector}} Box */

const COLORS = {
    floor: 0x3a4964,
    grid: 0x46567a,
    solid: 0x8296b8,
    edge: 0xb4c6e4,
    ladder: 0xffd166,
    shade: 0x171e2b,
};
const RUNG_SPACING = 0.5;
const SHADE_LENGTH = 1000;
/** Keeps faces behind the lines drawn on them. */
const BEHIND_LINES = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };

/** @param {Vector} vector */
export const toThree = (vector) => new THREE.Vector3().fromArray(vector);

/** @type {(box: Box) => Vector[][]} */
function trianglesOfBox({ min, max }) {
    const { vertices, faces } = new THREE.BoxGeometry(...subtract(max, min));
    const corners = vertices.map((corner) =>
        corner.toArray().map((side, axis) => (side < 0 ? min : max)[axis]),
    );
    return faces.map(({ a, b, c }) => [corners[a], corners[b], corners[c]]);
}

/** @type {(box: Box) => Vector[][]} */
function trianglesOfLadder({ min: [left, bottom, back], max: [right, top, front] }) {
    const rails = [left, right - 0.1].map((x) => ({
        min: [x, bottom, back],
        max: [x + 0.1, top, front],
    }));
    const rungs = [];
    for (let y = top; y > bottom; y -= RUNG_SPACING) {
        rungs.push({ min: [left, y - 0.08, back], max: [right, y, front] });
    }
    return [...rails, ...rungs].flatMap(trianglesOfBox);
}

/** @type {(level: Level, layer: string) => Box[]} */
function boxesIn({ world: { bodies = [] } }, layer) {
    return bodies.flatMap((body) =>
        body.layer === layer && body.shape.type === "aabb" ? [/** @type {Box} */ (body.shape)] : [],
    );
}

/** @type {(level: Level) => Vector[][]} */
function trianglesOfLevel(level) {
    const meshes = Object.values(level.meshes).flatMap(({ vertices, triangles }) =>
        triangles.map((corners) => corners.map((index) => vertices[index])),
    );
    return [...meshes, ...boxesIn(level, "level").flatMap(trianglesOfBox)];
}

/** @type {(triangles: Vector[][], color: number) => THREE.Mesh} */
function meshOf(triangles, color) {
    const geometry = new THREE.BufferGeometry().setFromPoints(triangles.flat().map(toThree));
    geometry.computeVertexNormals();
    const mesh = new THREE.Mesh(
        geometry,
        new THREE.MeshLambertMaterial({ color, ...BEHIND_LINES }),
    );
    mesh.receiveShadow = true;
    return mesh;
}

function lights() {
    const sun = new THREE.DirectionalLight(0xfff4e0, 0.5);
    sun.position.set(-6, 30, 9);
    sun.castShadow = true;
    sun.shadow.mapSize.set(1024, 1024);
    Object.assign(sun.shadow.camera, { left: -30, right: 30, top: 30, bottom: -30 });
    return [sun, new THREE.HemisphereLight(0xcfe0ff, 0x586480, 0.6)];
}

export class Scenery {
    group = new THREE.Group();
    #solid;
    /** The edges that are higher than a player, which cast the shade. */
    #highEdges;
    #shade;

    /** @param {Level} level */
    constructor(level) {
        const triangles = trianglesOfLevel(level);
        /** @param {Vector[]} corners */
        const isFloor = (corners) => corners.every(([, y]) => y === 0);
        const solids = triangles.filter((corners) => !isFloor(corners));
        this.#solid = meshOf(solids, COLORS.solid);
        this.#highEdges = solids
            .flatMap(([a, b, c]) => [
                [a, b],
                [b, c],
                [c, a],
            ])
            .filter(([from, to]) => from[1] > HEIGHT && to[1] > HEIGHT);
        this.#shade = new THREE.Mesh(
            new THREE.BufferGeometry().setAttribute(
                "position",
                new THREE.Float32BufferAttribute(this.#highEdges.length * 6 * 3, 3),
            ),
            new THREE.MeshBasicMaterial({ color: COLORS.shade, side: THREE.DoubleSide }),
        );
        this.#shade.frustumCulled = false;
        this.group.add(
            this.#solid,
            this.#shade,
            meshOf(triangles.filter(isFloor), COLORS.floor),
            meshOf(boxesIn(level, "ladders").flatMap(trianglesOfLadder), COLORS.ladder),
            new THREE.LineSegments(
                new THREE.EdgesGeometry(this.#solid.geometry),
                new THREE.LineBasicMaterial({ color: COLORS.edge }),
            ),
            new THREE.GridHelper(40, 20, COLORS.grid, COLORS.grid),
            ...lights(),
        );
    }

    /**
     * The wallhack. Every player that the browser knows of is always drawn, and this uncovers them.
     * @param {boolean} isOn
     */
    seeThrough(isOn) {
        const look = { transparent: isOn, opacity: isOn ? 0.2 : 1, depthWrite: !isOn };
        Object.assign(this.#solid.material, look);
    }

    /**
     * Stretches each edge above the eye away from it, over the floor. This is only a picture:
     * the server decides who is hidden.
     * @param {Vector} eye
     */
    shadeFrom(eye) {
        const corners = this.#highEdges.flatMap((edge) => {
            const [a, b] = edge.map(([x, , z]) => [x, 0.02, z]);
            const length = edge[0][1] > eye[1] ? SHADE_LENGTH : 0;
            const [farA, farB] = [a, b].map((end) =>
                add(end, unit([end[0] - eye[0], 0, end[2] - eye[2]]), length),
            );
            return [a, b, farB, a, farB, farA].flat();
        });
        const positions = /** @type {THREE.BufferAttribute} */ (
            Object(this.#shade.geometry).attributes.position
        );
        positions.set(corners);
        positions.needsUpdate = true;
    }
}
