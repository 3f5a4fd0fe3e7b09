// Shows one instance of a world, from its snapshot on, at most once a frame however fast it ticks.
import { byId, inputById, say } from "../dom.js";
import { brief, counted } from "../format.js";
import { ShapeMaker } from "../scene/shapes.js";
import { Y_AXIS, toVector } from "../scene/space.js";
import { Box3, Vector3 } from "../three.js";
import { BodyList } from "./body_list.js";
import { ConductPoll } from "./conduct.js";
import { PlayerTable } from "./player_table.js";
import { RayTool } from "./ray_tool.js";
import { offerRecording } from "./recording.js";
import { Replica } from "./replica.js";
import { MOST_BODIES, Scenery } from "./scenery.js";
import { VerdictList } from "./verdict_list.js";
import { verdictOfRefusal, verdictsOf } from "./verdicts.js";

/** @import { MoverConduct, Tick, World } from "../wire.js" */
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

    /** @type {MoverConduct[] | undefined} The latest conduct, until it is shown. */
    #conduct;

    /**
     * @param {Stage} stage
     * @param {string} name
     * @param {World} world
     */
    constructor(stage, name, world) {
        const maker = new ShapeMaker(world.dimensions, () => this.#showChoices());
        this.stage = stage;
        this.replica = new Replica(world);
        this.changedIds = new Set(this.replica.bodies.keys());
        this.scenery = new Scenery(stage.content, maker, upOf(world));
        this.bodies = new BodyList(() => stage.redraw());
        this.verdicts = new VerdictList(() => {
            this.players.unpin();
            this.#showChoices();
        });
        this.players = new PlayerTable(
            (refusal) => verdictOfRefusal(refusal, this.replica),
            () => this.#showRefusal(),
            this.#ending.signal,
        );
        this.poll = this.#pollConduct(name);
        this.ray = new RayTool(stage, name, world.dimensions, this.#ending.signal);
        byId("world-switches").onchange = () => {
            this.scenery.restyle();
            this.#showChoices();
        };
        byId("pause").onchange = () => this.#schedule();
        stage.marks = () => this.#marks();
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
        if (tick.moves.length + tick.shots.length > 0) {
            this.poll.refresh();
        }
        this.#schedule();
    }

    /** @param {string} name */
    #pollConduct(name) {
        /** @type {import("./conduct.js").Listener} */
        const listener = {
            summarized: (summary) => offerRecording(name, summary?.recording),
            counted: (movers) => {
                this.#conduct = movers;
                this.#schedule();
            },
            failed: (message) => say(byId("players-note"), message),
        };
        offerRecording(name, undefined);
        say(byId("recording-note"), "");
        const poll = new ConductPoll(name, listener, this.#ending.signal);
        poll.refresh();
        return poll;
    }

    /** It may have happened anywhere, so the view goes to it. */
    #showRefusal() {
        const points = this.players.pinned?.marks?.flatMap((each) => each.points);
        this.verdicts.unpin();
        this.#showChoices();
        if (points) {
            const bounds = new Box3().setFromPoints(points).union(this.scenery.ghostBounds());
            this.stage.frame(bounds.expandByScalar(bounds.getSize(new Vector3()).length() / 4));
        }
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
        if (this.#conduct) {
            this.players.refresh(this.#conduct);
            this.#conduct = undefined;
        }
        const drawn =
            bodies.size > MOST_BODIES ? `, ${counted(this.scenery.count, "is", "are")} drawn` : "";
        const size = counted(bodies.size, "body", "bodies") + drawn;
        say(byId("world-clock"), `tick ${tick} · ${brief(time)} s · ${size}`);
        this.#showChoices();
    }

    #showChoices() {
        const latest = this.verdicts.select(this.#shownTime);
        this.#drawn = this.players.pinned ? [this.players.pinned] : latest;
        this.scenery.showGhosts(this.#drawn.flatMap(({ ghosts }) => ghosts ?? []));
        this.scenery.applySwitches();
        say(byId("drawing-note"), this.scenery.maker.notes.join(" "));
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
