// Draws the level and the players.
import { HALF_HEIGHT, HALF_WIDTH } from "./physics.js";

/** @import { Block, Runner } from "./physics.js" */
/** @typedef {{position: number[]}} Player */

const RUNG_SPACING = 14;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Runner} runner
 * @param {Player[]} others
 */
export function draw(canvas, runner, others) {
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.clearRect(0, 0, canvas.width, canvas.height);
    for (const block of runner.level.bodies) {
        drawBlock(pen, block);
    }
    for (const { position } of others) {
        drawPlayer(pen, position, "#9aa5b8");
    }
    drawPlayer(pen, [runner.x, runner.y], "#5cc8ff");
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Block} block
 */
function drawBlock(pen, block) {
    const [left, top] = block.shape.min;
    const width = block.shape.max[0] - left;
    const height = block.shape.max[1] - top;
    pen.fillStyle = colourOf(block);
    if (block.climb) {
        pen.fillRect(left, top, 3, height);
        pen.fillRect(left + width - 3, top, 3, height);
        for (let down = 0; down < height - 3; down += RUNG_SPACING) {
            pen.fillRect(left, top + down, width, 3);
        }
    } else if (block.id === "flag") {
        pen.fillRect(left, top, 3, height);
        pen.fillRect(left, top, width, height / 3);
    } else {
        pen.fillRect(left, top, width, height);
    }
}

/** @param {Block} block */
function colourOf(block) {
    if (block.one_way || block.climb) {
        return "#d9a05b";
    }
    if (block.launch) {
        return "#6fe08a";
    }
    return block.trigger ? "#ff6b6b" : "#46516b";
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} position
 * @param {string} colour
 */
function drawPlayer(pen, [x, y], colour) {
    pen.fillStyle = colour;
    pen.fillRect(x - HALF_WIDTH, y - HALF_HEIGHT, 2 * HALF_WIDTH, 2 * HALF_HEIGHT);
}
