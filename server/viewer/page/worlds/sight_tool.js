// Asks whom a chosen player sees, and draws a line to each of the other players.
import { inputById } from "../dom.js";
import { mark } from "../scene/marks.js";
import { along, rotationOf, toVector } from "../scene/space.js";
import { isPlayer } from "./roles.js";

/** @import { Body } from "../wire.js" */
/** @import { ToolContext } from "./tools.js" */

const MOST_LINES = 100;
const MOST_NAMED = 8;
const PICKING_PIXELS = 60;

/** @param {Body[]} bodies */
function namesOf(bodies) {
    const names = bodies.slice(0, MOST_NAMED).map(({ id }) => id);
    const more = bodies.length > MOST_NAMED ? ` and ${bodies.length - MOST_NAMED} more` : "";
    return (names.join(", ") || "nobody") + more;
}

/**
 * The server takes all that is in the players' layers for targets, and those hide nothing.
 * @param {Body[]} bodies
 * @param {string[]} among
 */
function caveatOn(bodies, among) {
    const shared = bodies.find(
        (body) => among.includes(body.layer) && !isPlayer(body) && !body.trigger,
    );
    return shared
        ? ` ${shared.id} hides nothing, as it shares the layer ${shared.layer} with players.`
        : "";
}

/**
 * @param {Body} viewer
 * @param {ToolContext} context
 */
async function look(viewer, { world, scenery, ask }) {
    const bodies = [...world.bodies.values()];
    const others = bodies.filter((body) => isPlayer(body) && body !== viewer);
    const among = [...new Set(others.map(({ layer }) => layer))];
    if (among.length === 0) {
        return { text: `There is no other player for ${viewer.id} to see.` };
    }
    const height = Number(inputById("sight-eye").value);
    const eyeOf = () => along(scenery.middleOf(viewer), world.up, height);
    const offset = eyeOf()
        .sub(toVector(viewer.position))
        .applyQuaternion(rotationOf(viewer).inverse());
    const eye = offset.toArray().slice(0, world.settings.dimensions);
    const { viewers } = await ask("visible", { among, viewers: [viewer.id], eye });
    const sees = new Set(viewers[0].sees);
    const [seen, hidden] = [true, false].map((isSeen) =>
        others.filter(({ id }) => sees.has(id) === isSeen),
    );
    const lines = () =>
        [...seen, ...hidden].slice(0, MOST_LINES).map((body) => {
            const ends = [eyeOf(), scenery.middleOf(body)];
            return sees.has(body.id) ? mark("line", "good", ends) : mark("dashes", "prop", ends);
        });
    return {
        text: `${viewer.id} sees ${namesOf(seen)}. Hidden: ${namesOf(hidden)}.${caveatOn(bodies, among)}`,
        marks: () => [...lines(), mark("dot", "good", [eyeOf()])],
    };
}

export class SightTool {
    /** @type {string | undefined} */
    viewer;

    begin() {
        const text = "Click a player, here or in a list, to show whom it sees.";
        return { text: this.viewer === undefined ? text : `Asking whom ${this.viewer} sees…` };
    }

    /**
     * @param {PointerEvent} event
     * @param {ToolContext} context
     */
    async click({ x, y }, context) {
        const { stage, world, scenery } = context;
        const candidates = [...world.bodies.values()].filter(isPlayer).map((body) => {
            const pixel = stage.pixelOf(scenery.middleOf(body));
            return { id: body.id, distance: Math.hypot(pixel.x - x, pixel.y - y) };
        });
        const [nearest] = candidates.sort((one, other) => one.distance - other.distance);
        this.viewer = nearest?.distance < PICKING_PIXELS ? nearest.id : undefined;
        return this.again(context);
    }

    /** @param {ToolContext} context */
    async again(context) {
        if (this.viewer === undefined) {
            return this.begin();
        }
        if (inputById("pause").checked) {
            return { text: "Sight is asked of the world as it now is, so end the pause." };
        }
        const viewer = context.world.bodies.get(this.viewer);
        return viewer ? look(viewer, context) : { text: `${this.viewer} is not in the world.` };
    }
}
