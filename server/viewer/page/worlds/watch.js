// Shows one instance of a world, from its snapshot on, at most once a frame however fast it ticks.
import { byId, inputById, say } from "../dom.js";
import { brief, counted } from "../format.js";
import { ShapeMaker } from "../scene/shapes.js";
import { Box3, Vector3 } from "../three.js";
import { BodyList } from "./body_list.js";
import { pollConduct } from "./conduct.js";
import { MeshUse } from "./mesh_use.js";
import { PlayerTable } from "./player_table.js";
import { Replica } from "./replica.js";
import { Scenery } from "./scenery.js";
import { Tools } from "./tools.js";
import { VerdictList } from "./verdict_list.js";
import { verdictOfRefusal, verdictsOf } from "./verdicts.js";

/** @import { MoverConduct, Tick, World } from "../wire.js" */
/** @import { Framing } from "./framing.js" */

/** How far an endless 2D shape is drawn at least, which suits a world in pixels. */
const LINE_REACH = 50_000;
const MOST_NOTES = 3;

/**
 * On a touch screen, an element is hovered for good once it has been tapped.
 * @param {string} id
 */
function isPointedAt(id) {
    return byId(id).matches(":hover") && !matchMedia("(pointer: coarse)").matches;
}

/**
 * Nothing is swollen, since a world may be in any unit.
 * @param {World} world
 * @param {() => void} onLoad
 */
function makerFor({ dimensions, units_per_metre = 1 }, onLoad) {
    const maker = new ShapeMaker(dimensions, onLoad);
    maker.pointRadius = 0;
    maker.planeWidth *= units_per_metre;
    maker.lineReach = Math.max(LINE_REACH, maker.lineReach * units_per_metre);
    return maker;
}

export class Watch {
    #ending = new AbortController();
    #meshUse = new MeshUse();
    #isDue = false;

    /** The world's time as it is shown, which lags while the view is paused. */
    #shownTime = 0;

    /** @type {import("./verdicts.js").Verdict[]} */
    #drawn = [];

    /** @type {MoverConduct[] | undefined} The latest conduct, until it is shown. */
    #conduct;

    /**
     * @param {Framing} framing
     * @param {string} name
     * @param {World} world
     */
    constructor(framing, name, world) {
        const { stage } = framing;
        const { signal } = this.#ending;
        this.framing = framing;
        this.stage = stage;
        this.replica = new Replica(world);
        this.changedIds = new Set(this.replica.bodies.keys());
        this.scenery = new Scenery(
            stage.content,
            makerFor(world, () => this.#meshCame()),
        );
        this.tools = new Tools(name, { stage, world: this.replica, scenery: this.scenery }, signal);
        this.bodies = new BodyList((id) => this.#chooseBody(id));
        this.verdicts = new VerdictList(() => {
            this.players.unpin();
            this.#showChoices();
        });
        this.players = new PlayerTable(
            (refusal) => verdictOfRefusal(refusal, this.replica),
            { pinned: () => this.#showRefusal(), chosen: (id) => this.tools.choose(id) },
            signal,
        );
        this.poll = pollConduct(name, (movers) => this.#count(movers), signal);
        this.#meshUse.replace([], world.bodies);
        this.#listen();
        stage.marks = () => this.#marks();
        this.#catchUp();
        this.#closeIn();
    }

    end() {
        this.#ending.abort();
        this.scenery.clear();
        this.stage.marks = () => [];
    }

    /** Fits the view to the chosen body, or to all. */
    frame() {
        this.framing.fit(this.scenery.bounds(), this.scenery.bounds(this.bodies.chosen));
    }

    /** @param {Tick} tick */
    apply(tick) {
        const before = this.replica.apply(tick);
        const after = [...before.keys()].map((id) => this.replica.bodies.get(id));
        for (const mesh of this.#meshUse.replace([...before.values()], after)) {
            this.scenery.maker.meshes.forget(mesh);
        }
        before.forEach((_, id) => this.changedIds.add(id));
        this.verdicts.add(verdictsOf(tick, this.replica), tick.moves);
        if (tick.moves.length + tick.shots.length > 0) {
            this.poll.refresh();
        }
        this.#schedule();
    }

    #listen() {
        const options = { signal: this.#ending.signal };
        byId("world-switches").onchange = ({ target }) => {
            if (target === byId("y-down")) {
                this.framing.orient();
                this.frame();
            }
            this.scenery.restyle();
            this.#showChoices();
        };
        byId("pause").addEventListener("change", () => this.#schedule(), options);
        for (const id of ["verdicts", "refusals", "player-table"]) {
            byId(id).addEventListener("pointerleave", () => this.#schedule(), options);
        }
    }

    /** A world may have been replaced by a much smaller one. */
    async #closeIn() {
        await this.scenery.maker.meshes.settled();
        const bounds = this.scenery.bounds();
        if (!this.#ending.signal.aborted && this.framing.isTooWideFor(bounds)) {
            this.framing.fit(bounds);
        }
    }

    #meshCame() {
        if (!this.#ending.signal.aborted) {
            this.#makeRoomFor(this.scenery.bounds());
            this.#showChoices();
        }
    }

    /** @param {Box3} added */
    #makeRoomFor(added) {
        if (this.framing.isOutgrownBy(added)) {
            this.framing.fit(this.scenery.bounds());
        }
    }

    /** @param {MoverConduct[]} movers */
    #count(movers) {
        this.#conduct = movers;
        this.#schedule();
    }

    /** @param {string | undefined} id */
    #chooseBody(id) {
        this.tools.choose(id);
        if (id !== undefined) {
            this.changedIds.add(id);
        }
        this.#schedule();
        this.stage.redraw();
    }

    /** It may have happened anywhere, so the view goes to it. */
    #showRefusal() {
        const marks = this.players.pinned?.marks?.filter(({ runsOff }) => !runsOff);
        this.verdicts.unpin();
        this.#showChoices();
        if (marks) {
            const points = marks.flatMap((each) => each.points);
            const bounds = new Box3().setFromPoints(points).union(this.scenery.ghostBounds());
            const margin = bounds.getSize(new Vector3()).length() / 4;
            this.stage.frame(bounds.expandByScalar(margin || this.stage.rig.reach / 2));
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
        this.#makeRoomFor(this.scenery.update(this.changedIds, bodies, this.bodies.chosen));
        this.tools.worldChanged();
        this.changedIds.clear();
        this.#shownTime = time;
        this.bodies.refresh(bodies);
        this.#refreshVerdicts();
        const { count } = this.scenery;
        const drawn = count < bodies.size ? `, ${counted(count, "is", "are")} drawn` : "";
        const size = counted(bodies.size, "body", "bodies") + drawn;
        say(byId("world-clock"), `tick ${tick} · ${brief(time)} s · ${size}`);
        this.#showChoices();
    }

    /** Rows hold still under the pointer. The players lie above the rest, so they would push it. */
    #refreshVerdicts() {
        const [overVerdicts, overRefusals, overPlayers] = [
            "verdicts",
            "refusals",
            "player-table",
        ].map(isPointedAt);
        this.verdicts.refresh(overVerdicts);
        if (this.#conduct && !overVerdicts && !overRefusals) {
            this.players.refresh(this.#conduct, overPlayers);
            this.#conduct = overPlayers ? this.#conduct : undefined;
        }
    }

    #showChoices() {
        const latest = this.verdicts.select(this.#shownTime);
        this.#drawn = this.players.pinned ? [this.players.pinned] : latest;
        this.scenery.showGhosts(this.#drawn.flatMap(({ ghosts }) => ghosts ?? []));
        this.scenery.applySwitches();
        say(byId("drawing-note"), this.scenery.maker.notes.slice(0, MOST_NOTES).join(" "));
        this.stage.redraw();
    }

    #marks() {
        return [
            ...this.#drawn.flatMap(({ marks }) => marks ?? []),
            ...this.tools.marks,
            ...this.scenery.names(this.bodies.chosen, this.framing.up),
        ];
    }
}
