// Points the camera at a world: the right way up, and again when its level comes or changes.
import { inputById } from "../dom.js";
import { Y_AXIS } from "../scene/space.js";
import { Box3, Vector3 } from "../three.js";
import { upOf } from "./replica.js";

/** @import { World } from "../wire.js" */
/** @import { Stage } from "../scene/stage.js" */

/** The view is fitted again if what there is to see has grown by this factor. */
const GROWTH = 1.2;
const TILED_ID = /^(tiles|object)-\d+$/;

/** @param {Box3} box */
function sizeOf(box) {
    return box.getSize(new Vector3()).length();
}

/**
 * A top-down Tiled map has no gravity to tell by, but its bodies have telling ids.
 * @param {World} world
 */
function hasYDown({ gravity, bodies }) {
    return gravity[1] === 0 ? bodies.some(({ id }) => TILED_ID.test(id)) : gravity[1] > 0;
}

/** It outlasts a break in the stream, which leaves the camera alone. */
export class Framing {
    /** Which way is up on the screen. */
    up = Y_AXIS;

    #subject = "";
    #dimensions = 3;

    /** What there was to see when the view was last fitted. */
    #known = new Box3();

    /** @param {Stage} stage */
    constructor(stage) {
        this.stage = stage;
    }

    /**
     * @param {string} name
     * @param {World} world
     */
    begin(name, world) {
        const isDown = world.dimensions === 2 && hasYDown(world);
        const subject = JSON.stringify([name, world.dimensions, world.gravity, isDown]);
        if (subject !== this.#subject) {
            this.#subject = subject;
            this.#dimensions = world.dimensions;
            this.#known = new Box3();
            this.up = upOf(world);
            inputById("y-down").checked = isDown;
            this.orient();
        }
    }

    forget() {
        this.#subject = "";
    }

    /** Sets the camera up afresh, in 2D as the switch says. */
    orient() {
        if (this.#dimensions === 2) {
            this.up = new Vector3(0, inputById("y-down").checked ? -1 : 1, 0);
        }
        this.stage.setSpace(this.#dimensions, this.up);
    }

    /**
     * @param {Box3} all What there is to see.
     * @param {Box3} shown
     */
    fit(all, shown = all) {
        this.#known = all;
        this.stage.frame(shown);
    }

    /**
     * Whether something new lies well beyond what there was.
     * @param {Box3} added
     */
    isOutgrownBy(added) {
        const isFirst = this.#known.isEmpty() && !added.isEmpty();
        return isFirst || sizeOf(added.clone().union(this.#known)) > GROWTH * sizeOf(this.#known);
    }

    /**
     * Whether what there is to see has become much less.
     * @param {Box3} all
     */
    isTooWideFor(all) {
        return !all.isEmpty() && sizeOf(this.#known) > 2 * sizeOf(all);
    }
}
