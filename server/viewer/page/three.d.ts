// The types of three.js come from its npm package, at the version that the server embeds.
export * from "three";
export { OrbitControls } from "three/examples/jsm/controls/OrbitControls";
export { ConvexBufferGeometry } from "three/examples/jsm/geometries/ConvexGeometry";
