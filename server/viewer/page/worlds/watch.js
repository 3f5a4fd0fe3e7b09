// Shows one instance of a world, from its snapshot on, at most once a frame however fast it ticks.
import { byId, inputById, say } from "../dom.js";
import { brief, counted } from "../format.js";
import { ShapeMaker } from "../scene/shapes.js";
import { Y_AXIS, toVector } from "../scene/space.js";
import { BodyList } from "./body_list.js";
import { RayTool } from "./ray_tool.js";
import { Replica } from "./replica.js";
import { MOST_BODIES, Scenery } from "./scenery.js";
import { VerdictList } from "./verdict_list.js";
import { verdictsOf } from "./verdicts.js";

/** @import { Tick, World } from "../wire.js" */
/** @import { Stage } from "../scene/stage.js" */

/** @param {World} world */
export function upOf({ dimensions, gravity }) {
    const up = toVector(gravity).negate().normalize();
    return dimensions === 2 || up.length() === 0 ? Y_AXIS : up;
}

export class Watch {
    #ending = new AbortController();
    #isDue = false;

    /** The world's time as it is shown, which lags while the view is paused. */
    #shownTime = 0;

    /** @type {import("./verdicts.js").Verdict[]} */
    #drawn = [];

    /**
     * @param {Stage} stage
     * @param {string} name
     * @param {World} world
     */
    constructor(stage, name, world) {
        const complain = (/** @type {string} */ text) => say(byId("drawing-note"), text);
        const maker = new ShapeMaker(world.dimensions, () => stage.redraw(), complain);
        this.stage = stage;
        this.replica = new Replica(world);
        this.changedIds = new Set(this.replica.bodies.keys());
        this.scenery = new Scenery(stage.content, maker, upOf(world));
        this.bodies = new BodyList(() => stage.redraw());
        this.verdicts = new VerdictList(() => this.#showChoices());
        this.ray = new RayTool(stage, name, world.dimensions, this.#ending.signal);
        byId("world-switches").onchange = () => {
            this.scenery.restyle();
            this.#showChoices();
        };
        byId("pause").onchange = () => this.#schedule();
        stage.marks = () => this.#marks();
        complain("");
        this.#catchUp();
    }

    end() {
        this.#ending.abort();
        this.scenery.clear();
        this.stage.marks = () => [];
    }

    /** Fits the view to the chosen body or to all, and again once their meshes have come. */
    async frame() {
        this.stage.frame(this.scenery.bounds(this.bodies.chosen));
        await this.scenery.maker.settled();
        if (!this.#ending.signal.aborted) {
            this.stage.frame(this.scenery.bounds(this.bodies.chosen));
        }
    }

    /** @param {Tick} tick */
    apply(tick) {
        this.replica.apply(tick).forEach((id) => this.changedIds.add(id));
        this.verdicts.add(verdictsOf(tick, this.replica), tick.moves);
        this.#schedule();
    }

    #schedule() {
        if (this.#isDue) {
            return;
        }
        this.#isDue = true;
        requestAnimationFrame(() => {
            this.#isDue = false;
            if (!this.#ending.signal.aborted && !inputById("pause").checked) {
                this.#catchUp();
            }
        });
    }

    #catchUp() {
        const { bodies, tick, time } = this.replica;
        this.scenery.update(this.changedIds, bodies);
        this.changedIds.clear();
        this.#shownTime = time;
        this.bodies.refresh(bodies);
        this.verdicts.refresh();
        const drawn =
            bodies.size > MOST_BODIES ? `, ${counted(this.scenery.count, "is", "are")} drawn` : "";
        const size = counted(bodies.size, "body", "bodies") + drawn;
        say(byId("world-clock"), `tick ${tick} · ${brief(time)} s · ${size}`);
        this.#showChoices();
    }

    #showChoices() {
        this.#drawn = this.verdicts.select(this.#shownTime);
        this.scenery.showGhosts(this.#drawn.flatMap(({ ghosts }) => ghosts ?? []));
        this.scenery.applySwitches();
        this.stage.redraw();
    }

    #marks() {
        return [
            ...this.#drawn.flatMap(({ marks }) => marks ?? []),
            ...this.ray.marks,
            ...this.scenery.names(this.bodies.chosen),
        ];
    }
}
