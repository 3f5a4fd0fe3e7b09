// Puts numbers and JSON into a form that people can read.
import { element } from "./dom.js";

/** @import { Piece } from "./wire.js" */

const JSON_TOKEN = /("(?:[^"\\]|\\.)*":?|-?\d[\d.e+-]*|true|false|null)/;

/** @param {number} value */
export function brief(value) {
    return String(Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(2)));
}

/**
 * A number for a sentence, which owns up to having been rounded by more than a double's own error.
 * @param {number} value
 */
export function stated(value) {
    const isShort = (/** @type {string} */ text) =>
        Math.abs(Number(text) - value) <= 1e-14 * Math.abs(value);
    const longer = String(Number(value.toPrecision(8)));
    return [brief(value), longer].find(isShort) ?? `about ${brief(value)}`;
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function counted(count, one, many = `${one}s`) {
    return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/**
 * Names the piece that an answer is about, ready to follow a body's name.
 * @param {Piece} piece
 */
export function pieceOf({ part, node, material, triangle, segment, cell, back }) {
    const labelled = { node, material, triangle, segment, cell: cell && `[${cell.join(", ")}]` };
    const names = Object.entries(labelled)
        .filter(([, value]) => value !== undefined)
        .map(([label, value]) => `${label} ${value}`);
    const known = [part, ...names, back && "from the back"].filter(Boolean);
    return known.length > 0 ? ` (${known.join(", ")})` : "";
}

/**
 * JSON on several lines, with whatever is short enough kept on one.
 * @param {unknown} value
 * @param {number} width In letters.
 * @param {string} label What stands before it on its line, after the indent.
 * @returns {string}
 */
function prettyJson(value, width, label = "", indent = "") {
    if (typeof value !== "object" || value === null) {
        return label + JSON.stringify(value);
    }
    const isList = Array.isArray(value);
    const inner = `${indent}  `;
    const items = Object.entries(value)
        .filter(([, item]) => item !== undefined)
        .map(([key, item]) =>
            prettyJson(item, width, isList ? "" : `${JSON.stringify(key)}: `, inner),
        );
    const [open, close] = isList ? "[]" : "{}";
    const line = label + open + items.join(", ") + close;
    if (indent.length + line.length < width && !line.includes("\n")) {
        return line;
    }
    return `${label}${open}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${close}`;
}

/** @param {string} token */
function kindOf(token) {
    if (token.startsWith('"')) {
        return token.endsWith(":") ? "json-key" : "json-text";
    }
    return /\d/.test(token) ? "json-number" : "json-word";
}

/**
 * A coloured listing of a value.
 * @param {unknown} value
 * @param {number} width In letters. The default fits a side panel.
 */
export function jsonBlock(value, width = 36) {
    const block = element("pre", { className: "json", tabIndex: 0 });
    for (const [index, piece] of prettyJson(value, width).split(JSON_TOKEN).entries()) {
        block.append(index % 2 ? element("span", { className: kindOf(piece) }, piece) : piece);
    }
    return block;
}
