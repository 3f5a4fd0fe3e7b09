// The materials that shapes are drawn in. Their colours are those of the style sheet's tones.
import {
    Color,
    DoubleSide,
    FrontSide,
    LineBasicMaterial,
    MeshBasicMaterial,
    MeshPhongMaterial,
    PointsMaterial,
} from "../three.js";

/**
 * @typedef {object} Look
 * @property {string} tone The name of a colour in style/base.css.
 * @property {number} opacity
 */

/** @type {Map<string, import("../three.js").Material>} */
const materials = new Map();

/** @param {string} tone */
export function colourOf(tone) {
    const style = getComputedStyle(document.documentElement);
    return new Color(style.getPropertyValue(`--${tone}`).trim());
}

/**
 * @param {unknown[]} traits
 * @param {() => import("../three.js").Material} make
 */
function shared(traits, make) {
    const key = JSON.stringify(traits);
    const material = materials.get(key) ?? make();
    materials.set(key, material);
    return material;
}

/**
 * @param {Look} look
 * @param {"plain" | "smooth" | "faceted" | "sheet"} shading A sheet has no inside.
 */
export function faceMaterial({ tone, opacity }, shading) {
    return shared([tone, opacity, shading], () => {
        // The far side of a solid would only muddle its near one, when both show.
        const isSolid = shading === "smooth" || shading === "faceted";
        const side = isSolid && opacity < 1 ? FrontSide : DoubleSide;
        const common = { color: colourOf(tone), side };
        if (shading === "plain") {
            const layered = { transparent: true, depthTest: false };
            return new MeshBasicMaterial({ ...common, ...layered, opacity: opacity * 0.55 });
        }
        return new MeshPhongMaterial({
            ...common,
            opacity,
            transparent: opacity < 1,
            depthWrite: opacity === 1,
            flatShading: shading !== "smooth",
            // Faces give way a little, so that their own edges show.
            polygonOffset: true,
            polygonOffsetFactor: 1,
            polygonOffsetUnits: opacity < 1 ? -1 : 1,
        });
    });
}

/** @param {Look} look */
export function edgeMaterial({ tone }) {
    return shared([tone], () => {
        const color = colourOf(tone).lerp(new Color("white"), 0.25);
        return new LineBasicMaterial({ color, transparent: true, opacity: 0.8 });
    });
}

/**
 * A dot keeps its size on the screen, however far away it is.
 * @param {Look} look
 */
export function dotMaterial({ tone }) {
    return shared([tone, "dot"], () => {
        return new PointsMaterial({
            color: colourOf(tone),
            size: 7 * devicePixelRatio,
            sizeAttenuation: false,
        });
    });
}
