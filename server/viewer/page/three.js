// The one place that knows where three.js is served. three.d.ts gives its types.
export * from "./three/build/three.module.js";
export { OrbitControls } from "./three/examples/jsm/controls/OrbitControls.js";
export { ConvexBufferGeometry } from "./three/examples/jsm/geometries/ConvexGeometry.js";
