// A grid of unit squares in the plane y = 0, which fades into the background toward its rim.
import {
    Float32BufferAttribute,
    LineBasicMaterial,
    LineSegments,
    Vector3,
    VertexColors,
} from "../three.js";
import { colourOf } from "./looks.js";
import { geometryThrough } from "./measures.js";

const RADIUS = 24;

/** The ends of each square's sides, since some renderers drop a long line that passes the eye. */
function gridPoints() {
    const points = [];
    for (let across = -RADIUS; across < RADIUS; across++) {
        for (let along = -RADIUS; along < RADIUS; along++) {
            if (Math.hypot(across, along) < RADIUS) {
                points.push(new Vector3(across, 0, along), new Vector3(across, 0, along + 1));
                points.push(new Vector3(along, 0, across), new Vector3(along + 1, 0, across));
            }
        }
    }
    return points;
}

export function makeGrid() {
    const [line, background] = [colourOf("grid"), colourOf("ground")];
    const points = gridPoints();
    const colours = points.flatMap((point) => {
        const faded = Math.min(1, point.length() / RADIUS) ** 0.6;
        return line.clone().lerp(background, faded).toArray();
    });
    const geometry = geometryThrough(points);
    geometry.setAttribute("color", new Float32BufferAttribute(colours, 3));
    // Drawn first and without depth, so that it never fights with a floor.
    const material = new LineBasicMaterial({ vertexColors: VertexColors, depthWrite: false });
    return Object.assign(new LineSegments(geometry, material), { renderOrder: -1 });
}
