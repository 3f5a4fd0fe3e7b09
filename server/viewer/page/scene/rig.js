// A camera with the controls that move it: an orbit in 3D, and a plan that pans and zooms in 2D.
import {
    MOUSE,
    OrbitControls,
    OrthographicCamera,
    PerspectiveCamera,
    Quaternion,
    Sphere,
    TOUCH,
    Vector3,
} from "../three.js";
import { Y_AXIS, Z_AXIS } from "./space.js";

const FIELD_OF_VIEW = 38;
const MARGIN = 1.08;
const FIRST_VIEWPOINT = new Vector3(0.42, 0.62, 1).normalize();

export class Rig {
    /** Half the height or width of a 2D view, whichever is less, before zooming. */
    #radius = 1;
    #aspect = 1;

    /**
     * @param {HTMLElement} surface
     * @param {number} dimensions
     * @param {Vector3} up In 2D, along Y or against it.
     */
    constructor(surface, dimensions, up) {
        this.camera =
            dimensions === 2
                ? new OrthographicCamera(-1, 1, 1, -1)
                : new PerspectiveCamera(FIELD_OF_VIEW);
        this.camera.up.copy(up);
        this.controls = new OrbitControls(this.camera, surface);
        this.controls.screenSpacePanning = true;
        this.controls.addEventListener("change", () => this.#project());
        if (dimensions === 2) {
            this.controls.enableRotate = false;
            this.controls.mouseButtons.LEFT = MOUSE.PAN;
            this.controls.touches.ONE = TOUCH.PAN;
        }
    }

    /** The distance from the middle of the view to its nearer side, where the camera looks. */
    get reach() {
        if (this.camera instanceof OrthographicCamera) {
            return this.#radius / this.camera.zoom;
        }
        return this.camera.position.distanceTo(this.controls.target) * this.#slope();
    }

    /** @param {number} aspect */
    setAspect(aspect) {
        this.#aspect = aspect;
        this.#project();
    }

    /** @param {import("../three.js").Box3} bounds */
    frame(bounds) {
        const { center, radius } = bounds.getBoundingSphere(new Sphere());
        const upright = new Quaternion().setFromUnitVectors(Y_AXIS, this.camera.up);
        const isFlat = this.camera instanceof OrthographicCamera;
        // With Y down the plane is seen from behind, so that X still runs to the right.
        const facing = Z_AXIS.clone().multiplyScalar(this.camera.up.y);
        const viewpoint = isFlat ? facing : FIRST_VIEWPOINT.clone().applyQuaternion(upright);
        this.#radius = (radius || 1) * MARGIN;
        this.camera.zoom = 1;
        this.camera.position.copy(center).addScaledVector(viewpoint, this.#radius / this.#slope());
        this.controls.target.copy(center);
        this.controls.update();
        this.#project();
    }

    #slope() {
        return Math.tan((FIELD_OF_VIEW * Math.PI) / 360) * Math.min(1, this.#aspect);
    }

    /** The clipping planes follow the distance, so that depth is resolved at any scale. */
    #project() {
        const { camera } = this;
        const distance = camera.position.distanceTo(this.controls.target) || 1;
        camera.near = distance / 50;
        camera.far = distance * 1000;
        if (camera instanceof OrthographicCamera) {
            const top = this.#radius / Math.min(1, this.#aspect);
            const right = top * this.#aspect;
            Object.assign(camera, { top, right, bottom: -top, left: -right });
        } else {
            camera.aspect = this.#aspect;
        }
        camera.updateProjectionMatrix();
    }
}
