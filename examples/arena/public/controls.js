// The keyboard and the mouse.

/** @type {Set<string>} */
const held = new Set();
/** Presses so short that they ended between two steps. */
const tapped = new Set();

/** Where the mouse is, from -1 to 1 across the window and upward. */
export const pointer = { x: 0, y: 0 };

/** @param {string} code */
function press(code) {
    held.add(code);
    tapped.add(code);
}

/** @param {PointerEvent} event */
function point({ clientX, clientY }) {
    pointer.x = (2 * clientX) / innerWidth - 1;
    pointer.y = 1 - (2 * clientY) / innerHeight;
}

/** @param {HTMLCanvasElement} canvas */
export function listen(canvas) {
    // A control that kept the focus after a click would take the space bar and the arrows.
    addEventListener("pointerup", () => setTimeout(() => Object(document.activeElement).blur()));
    addEventListener("keydown", ({ code, target }) => {
        if (target === document.body || code.startsWith("Key")) {
            press(code);
        }
    });
    addEventListener("keyup", ({ code }) => held.delete(code));
    addEventListener("blur", () => held.clear());
    addEventListener("pointermove", point);
    addEventListener("pointerup", () => held.delete("Mouse"));
    canvas.addEventListener("contextmenu", (event) => {
        event.preventDefault();
        tapped.add("KeyG");
    });
    canvas.addEventListener("pointerdown", (event) => {
        point(event);
        if (event.button === 0) {
            press("Mouse");
        }
    });
}

/** What the player wants of the next step. */
export function readControls() {
    /** @param {string[]} codes */
    const any = (...codes) => codes.some((code) => held.has(code) || tapped.has(code));
    const east = Number(any("KeyD", "ArrowRight")) - Number(any("KeyA", "ArrowLeft"));
    const south = Number(any("KeyS", "ArrowDown")) - Number(any("KeyW", "ArrowUp"));
    const controls = {
        run: [east, 0, south],
        jump: any("Space"),
        fire: any("Mouse"),
        lob: any("KeyG"),
    };
    tapped.clear();
    return controls;
}
