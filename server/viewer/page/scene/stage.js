// A scene on the page, with its lights, grid, camera and marks. It draws only when asked to.
import { element } from "../dom.js";
import {
    Box3,
    DirectionalLight,
    Group,
    HemisphereLight,
    Raycaster,
    Scene,
    Vector2,
    Vector3,
    WebGLRenderer,
} from "../three.js";
import { makeGrid } from "./grid.js";
import { Overlay } from "./marks.js";
import { Rig } from "./rig.js";
import { Y_AXIS, Z_AXIS } from "./space.js";

const NO_WEBGL =
    "This browser has WebGL turned off, so shapes cannot be drawn. The server's answers still show.";

/** @param {HTMLCanvasElement} canvas */
function startRenderer(canvas) {
    const context = canvas.getContext("webgl", { alpha: true, antialias: true });
    return context ? new WebGLRenderer({ canvas, context, alpha: true }) : undefined;
}

/**
 * All that decides a picture, since no object's geometry or material ever changes.
 * @param {Scene} scene
 * @param {import("../three.js").Camera} camera
 * @param {HTMLCanvasElement} canvas
 */
function stateOf(scene, camera, { width, height }) {
    const state = [
        width,
        height,
        ...camera.matrixWorld.elements,
        ...camera.projectionMatrix.elements,
    ];
    scene.updateMatrixWorld(false);
    scene.traverseVisible(({ id, matrixWorld }) => state.push(id, ...matrixWorld.elements));
    return state;
}

export class Stage {
    /** What is shown. */
    content = new Group();

    /** @type {() => import("./marks.js").Mark[]} */
    marks = () => [];

    #scene = new Scene();
    #grid = makeGrid();
    #sky = new HemisphereLight(0xffffff, 0x8890a0, 0.72);
    #lamp = new DirectionalLight(0xffffff, 0.45);
    #overlay = new Overlay();
    #canvas = element("canvas");
    #size = new Vector2(1, 1);
    #isDue = false;

    /** @type {number[]} The state that the canvas shows. */
    #shown = [];

    /** @type {WebGLRenderer | null | undefined} Null until there is something to draw. */
    #renderer = null;

    /** @param {HTMLElement} surface */
    constructor(surface) {
        this.surface = surface;
        this.rig = new Rig(surface, 3, Y_AXIS);
        this.#scene.add(this.content, this.#grid, this.#sky, this.#lamp, this.#lamp.target);
        surface.append(this.#canvas, this.#overlay.node);
        new ResizeObserver(() => this.redraw()).observe(surface);
        this.#canvas.addEventListener("webglcontextrestored", () => {
            this.#shown = [];
            this.redraw();
        });
    }

    /**
     * @param {number} dimensions
     * @param {Vector3} up A unit vector.
     */
    setSpace(dimensions, up = Y_AXIS) {
        this.rig.controls.dispose();
        this.rig = new Rig(this.surface, dimensions, up);
        this.rig.controls.addEventListener("change", () => this.redraw());
        this.#grid.quaternion.setFromUnitVectors(Y_AXIS, dimensions === 2 ? Z_AXIS : up);
        this.#sky.position.copy(up);
        this.frame(new Box3());
    }

    /**
     * Points the camera so that it sees a box, or the origin if that is empty.
     * @param {Box3} bounds
     */
    frame(bounds) {
        this.#measure();
        this.rig.frame(
            bounds.isEmpty() ? new Box3(new Vector3(-4, -4), new Vector3(4, 4)) : bounds,
        );
        this.#layGrid();
        this.redraw();
    }

    /** It lies under the middle of the view, moved by whole squares. */
    #layGrid() {
        const { position, quaternion, scale } = this.#grid;
        const square = 10 ** Math.round(Math.log10(this.rig.reach / 9));
        position.copy(this.rig.controls.target).applyQuaternion(quaternion.clone().inverse());
        position.setY(0).divideScalar(square).round().multiplyScalar(square);
        position.applyQuaternion(quaternion);
        scale.setScalar(square);
    }

    redraw() {
        if (!this.#isDue) {
            this.#isDue = true;
            requestAnimationFrame(() => this.#draw());
        }
    }

    /**
     * The ray from the eye through the pointer.
     * @param {MouseEvent} event
     */
    raycasterAt({ clientX, clientY }) {
        const { left, top, width, height } = this.surface.getBoundingClientRect();
        const [x, y] = [(clientX - left) / width, (clientY - top) / height];
        const raycaster = new Raycaster();
        this.rig.camera.updateMatrixWorld(true);
        raycaster.setFromCamera({ x: 2 * x - 1, y: 1 - 2 * y }, this.rig.camera);
        return raycaster;
    }

    /**
     * Where a point is in the window.
     * @param {Vector3} point
     */
    pixelOf(point) {
        const { left, top, width, height } = this.surface.getBoundingClientRect();
        const { x, y } = point.clone().project(this.rig.camera);
        return new Vector2(left + ((1 + x) * width) / 2, top + ((1 - y) * height) / 2);
    }

    /** False while the stage is hidden. */
    #measure() {
        const { clientWidth, clientHeight } = this.surface;
        if (clientWidth === 0 || clientHeight === 0) {
            return false;
        }
        this.#size.set(clientWidth, clientHeight);
        this.rig.setAspect(clientWidth / clientHeight);
        return true;
    }

    #readyRenderer() {
        if (this.#renderer === null) {
            this.#renderer = startRenderer(this.#canvas);
            if (!this.#renderer) {
                this.surface.append(element("p", { className: "notice no-webgl" }, NO_WEBGL));
            }
        }
        const pixels = this.#size.clone().multiplyScalar(devicePixelRatio).floor();
        if (this.#canvas.width !== pixels.x || this.#canvas.height !== pixels.y) {
            this.#renderer?.setSize(pixels.x, pixels.y, false);
        }
        return this.#renderer;
    }

    /** Often only the marks have changed, which cost far less than the shapes. */
    #render() {
        const renderer = this.#readyRenderer();
        const [before, state] = [this.#shown, stateOf(this.#scene, this.rig.camera, this.#canvas)];
        this.#shown = state;
        if (state.length !== before.length || state.some((each, index) => each !== before[index])) {
            renderer?.render(this.#scene, this.rig.camera);
        }
    }

    #draw() {
        this.#isDue = false;
        if (!this.#measure()) {
            return;
        }
        const { camera } = this.rig;
        camera.updateMatrixWorld(true);
        this.#lamp.position.set(-0.55, 0.6, 0.6).applyQuaternion(camera.quaternion);
        this.#render();
        this.#overlay.draw(this.marks(), camera, this.#size);
    }
}
