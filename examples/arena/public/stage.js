// Draws the game with three.js. Nothing here concerns collided.
import * as THREE from "three";
import { BLAST_RADIUS, GRENADE_RADIUS, HEIGHT, RADIUS } from "./movement.js";
import { make } from "./panel.js";
import { Scenery, toThree } from "./scenery.js";

/** @import { Figure, Level, News, Thing } from "./messages.js" */
/** @import { Vector } from "./vector.js" */

const COLORS = {
    you: 0x4cc9f0,
    other: 0xffb454,
    corrected: 0xff4d6d,
    miss: 0xc9d6ea,
    hit: 0xfff3b0,
    grenade: 0x7ee2a8,
    blast: 0xff9a3c,
};
const CAMERA_OFFSET = new THREE.Vector3(0, 23, 17);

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
const BALL = new THREE.SphereBufferGeometry(1, 36, 18);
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

export class Stage {
    canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
    #renderer = new THREE.WebGLRenderer({ canvas: this.canvas, antialias: true, alpha: true });
    #camera = new THREE.PerspectiveCamera(45, 1, 1, 100);
    #scene = new THREE.Scene();
    #ghost = new THREE.Mesh(CAPSULE, glow(0xffffff, 0.25));
    /** @type {Map<string, {mesh: THREE.Mesh, tag: HTMLElement}>} */
    #figures = new Map();
    /** @type {THREE.Mesh[]} Spare ones are hidden. */
    #grenades = [];
    #focus = new THREE.Vector3();
    #drawnAt = -Infinity;

    /**
     * @param {Level} level
     * @param {string} yourId
     */
    constructor(level, yourId) {
        this.yourId = yourId;
        this.scenery = new Scenery(level);
        this.#scene.add(this.scenery.group, this.#ghost);
        this.#renderer.shadowMap.enabled = true;
        this.#resize();
        addEventListener("resize", () => this.#resize());
    }

    /** @type {(you: Figure, onServer: Vector, shown: {others: Figure[], grenades: Thing[]}) => void} */
    draw(you, onServer, { others, grenades }) {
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
        this.#placeGrenades(grenades);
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

    /** @param {News} news */
    showNews(news) {
        if (news.type === "tracer") {
            const material = glow(news.hit ? COLORS.hit : COLORS.miss, 0.9, true);
            this.#showBeam(news.from, news.to, material, 200);
        } else if (news.type === "blast") {
            const blast = new THREE.Mesh(BALL, glow(COLORS.blast, 0.45, true));
            blast.position.fromArray(news.position);
            blast.scale.setScalar(BLAST_RADIUS);
            this.#showBriefly(blast, 300);
        }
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

    /** @param {Thing[]} grenades */
    #placeGrenades(grenades) {
        while (this.#grenades.length < grenades.length) {
            const mesh = new THREE.Mesh(
                BALL,
                new THREE.MeshBasicMaterial({ color: COLORS.grenade }),
            );
            mesh.scale.setScalar(GRENADE_RADIUS);
            mesh.castShadow = true;
            this.#scene.add(mesh);
            this.#grenades.push(mesh);
        }
        this.#grenades.forEach((mesh, index) => (mesh.visible = index < grenades.length));
        grenades.forEach(({ position }, index) =>
            this.#grenades[index].position.fromArray(position),
        );
    }

    /** @param {Figure[]} players */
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
        // A narrow window still shows what is beside the player.
        this.#camera.zoom = Math.min(Math.sqrt(this.#camera.aspect), 1);
        this.#camera.updateProjectionMatrix();
    }
}
