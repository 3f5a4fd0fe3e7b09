// Draws the game with three.js. Nothing here concerns collided.
import * as THREE from "three";
import { HEIGHT, RADIUS } from "./movement.js";
import { make } from "./panel.js";

/** @import { Player, Tracer } from "./messages.js" */
/** @import { Level } from "./movement.js" */
/** @import { Vector } from "./vector.js" */

const COLORS = {
    floor: 0x323f56,
    grid: 0x3d4b64,
    solid: 0x8296b8,
    edge: 0xb4c6e4,
    you: 0x4cc9f0,
    other: 0xffb454,
    corrected: 0xff4d6d,
    miss: 0xc9d6ea,
    hit: 0xfff3b0,
};
const CAMERA_OFFSET = new THREE.Vector3(0, 23, 17);

/** @param {Vector} vector */
const toThree = (vector) => new THREE.Vector3().fromArray(vector);

function capsuleGeometry() {
    const outline = Array.from({ length: 14 }, (_, index) => {
        const isTop = index >= 7;
        const angle = (Math.PI / 12) * (index - (isTop ? 7 : 6));
        const centre = (isTop ? 1 : -1) * (HEIGHT / 2 - RADIUS);
        return new THREE.Vector2(RADIUS * Math.cos(angle), centre + RADIUS * Math.sin(angle));
    });
    return new THREE.LatheBufferGeometry(outline, 20);
}

const CAPSULE = capsuleGeometry();
const BEAM = new THREE.BoxBufferGeometry(0.07, 0.07, 1).translate(0, 0, 0.5);

/** @type {(color: number, opacity: number, depthTest?: boolean) => THREE.Material} */
function glow(color, opacity, depthTest = false) {
    return new THREE.MeshBasicMaterial({
        color,
        opacity,
        transparent: true,
        depthTest,
        depthWrite: false,
    });
}

/** @param {Level} level */
function levelMesh({ vertices, triangles }) {
    const geometry = new THREE.BufferGeometry().setFromPoints(
        triangles.flat().map((index) => toThree(vertices[index])),
    );
    geometry.computeVertexNormals();
    const colors = triangles.flatMap((corners) => {
        const isFloor = corners.every((index) => vertices[index][1] === 0);
        return corners.flatMap(() =>
            new THREE.Color(isFloor ? COLORS.floor : COLORS.solid).toArray(),
        );
    });
    geometry.setAttribute("color", new THREE.Float32BufferAttribute(colors, 3));
    // The offset keeps the faces behind the lines drawn on them.
    const offset = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
    const mesh = new THREE.Mesh(
        geometry,
        new THREE.MeshLambertMaterial({ vertexColors: THREE.VertexColors, ...offset }),
    );
    mesh.castShadow = mesh.receiveShadow = true;
    return mesh;
}

/** @param {Level} level */
function scenery(level) {
    const solid = levelMesh(level);
    const edges = new THREE.LineSegments(
        new THREE.EdgesGeometry(solid.geometry),
        new THREE.LineBasicMaterial({ color: COLORS.edge }),
    );
    const grid = new THREE.GridHelper(40, 20, COLORS.grid, COLORS.grid);
    const sun = new THREE.DirectionalLight(0xfff4e0, 0.5);
    sun.position.set(-14, 30, 9);
    sun.castShadow = true;
    sun.shadow.mapSize.set(1024, 1024);
    Object.assign(sun.shadow.camera, { left: -30, right: 30, top: 30, bottom: -30 });
    return [solid, edges, grid, sun, new THREE.HemisphereLight(0xcfe0ff, 0x586480, 0.6)];
}

export class Stage {
    canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
    #renderer = new THREE.WebGLRenderer({ canvas: this.canvas, antialias: true, alpha: true });
    #camera = new THREE.PerspectiveCamera(45, 1, 1, 100);
    #scene = new THREE.Scene();
    #ghost = new THREE.Mesh(CAPSULE, glow(0xffffff, 0.25));
    /** @type {Map<string, {mesh: THREE.Mesh, tag: HTMLElement}>} */
    #figures = new Map();
    #focus = new THREE.Vector3();
    #drawnAt = -Infinity;

    /**
     * @param {Level} level
     * @param {string} yourId
     */
    constructor(level, yourId) {
        this.yourId = yourId;
        this.#scene.add(...scenery(level), this.#ghost);
        this.#renderer.shadowMap.enabled = true;
        this.#resize();
        addEventListener("resize", () => this.#resize());
    }

    /** @type {(you: Player, onServer: Vector, others: Player[]) => void} */
    draw(you, onServer, others) {
        // The camera lags a little, so that a correction moves the player and not the world.
        this.#focus.lerp(
            toThree(you.position),
            1 - Math.exp((this.#drawnAt - performance.now()) / 200),
        );
        this.#drawnAt = performance.now();
        this.#camera.position.copy(this.#focus).add(CAMERA_OFFSET);
        this.#camera.lookAt(this.#focus);
        this.#camera.updateMatrixWorld();
        this.#ghost.position.fromArray(onServer);
        this.#placeFigures([you, ...others]);
        this.#renderer.render(this.#scene, this.#camera);
    }

    /**
     * The point under the pointer: on another player, or else at the given height.
     * @type {(pointer: {x: number, y: number}, height: number) => Vector}
     */
    aim(pointer, height) {
        const caster = new THREE.Raycaster();
        caster.setFromCamera(pointer, this.#camera);
        const others = [...this.#figures].filter(([id]) => id !== this.yourId);
        const [met] = caster.intersectObjects(others.map(([, { mesh }]) => mesh));
        const { origin, direction } = caster.ray;
        const reach = met ? met.distance + RADIUS / 2 : (height - origin.y) / direction.y;
        return caster.ray.at(reach, new THREE.Vector3()).toArray();
    }

    /** @param {Tracer} tracer */
    showTracer({ from, to, victim }) {
        this.#showBeam(from, to, glow(victim ? COLORS.hit : COLORS.miss, 0.9, true), 200);
    }

    /** @type {(from: Vector, to: Vector) => void} */
    showCorrection(from, to) {
        const echo = new THREE.Mesh(CAPSULE, glow(COLORS.corrected, 0.5));
        echo.position.fromArray(from);
        this.#showBriefly(echo, 900);
        this.#showBeam(from, to, glow(COLORS.corrected, 0.9), 900);
    }

    /** @type {(from: Vector, to: Vector, material: THREE.Material, milliseconds: number) => void} */
    #showBeam(from, to, material, milliseconds) {
        const beam = new THREE.Mesh(BEAM, material);
        beam.position.fromArray(from);
        beam.lookAt(toThree(to));
        beam.scale.z = Math.max(beam.position.distanceTo(toThree(to)), 0.01);
        this.#showBriefly(beam, milliseconds);
    }

    /** @type {(mesh: THREE.Mesh, milliseconds: number) => void} */
    #showBriefly(mesh, milliseconds) {
        this.#scene.add(mesh);
        setTimeout(() => {
            this.#scene.remove(mesh);
            /** @type {THREE.Material} */ (mesh.material).dispose();
        }, milliseconds);
    }

    /** @param {Player[]} players */
    #placeFigures(players) {
        for (const [id, { mesh, tag }] of this.#figures) {
            if (!players.some((player) => player.id === id)) {
                this.#scene.remove(mesh);
                tag.remove();
                this.#figures.delete(id);
            }
        }
        for (const { id, position, health } of players) {
            const { mesh, tag } = this.#figures.get(id) ?? this.#addFigure(id);
            mesh.position.fromArray(position);
            const { x, y, z } = mesh.position.clone().project(this.#camera);
            Object.assign(tag.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
            tag.hidden = z > 1;
            tag.dataset.health = "●".repeat(health);
        }
    }

    /** @param {string} id */
    #addFigure(id) {
        const color = id === this.yourId ? COLORS.you : COLORS.other;
        const mesh = new THREE.Mesh(CAPSULE, new THREE.MeshLambertMaterial({ color }));
        mesh.castShadow = true;
        const figure = { mesh, tag: make("div", id === this.yourId ? "you" : id, "tag") };
        this.#scene.add(mesh);
        this.canvas.after(figure.tag);
        this.#figures.set(id, figure);
        return figure;
    }

    #resize() {
        this.#renderer.setPixelRatio(devicePixelRatio);
        this.#renderer.setSize(innerWidth, innerHeight);
        this.#camera.aspect = innerWidth / innerHeight;
        this.#camera.updateProjectionMatrix();
    }
}
