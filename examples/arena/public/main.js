// The browser's side. It moves its own player at once and tells the server where it went, and it
// gives way whenever the server's epoch for that player is ahead of its own.
import { listen, pointer, readControls } from "./controls.js";
import {
    catchUp,
    createLocalWorld,
    muzzleOf,
    RELOAD_SECONDS,
    RUN_SPEED,
    runnerAt,
    step,
    STEP_SECONDS,
    THROW_SECONDS,
} from "./movement.js";
import { connect } from "./network.js";
import { linkToViewer, network, settings, showFrame, showStatus } from "./panel.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";
import { mix, subtract } from "./vector.js";

/** @import { LocalWorld } from "collided-client/local" */
/** @import { Frame, ServerMessage } from "./messages.js" */

const CHEAT_SPEED = 3 * RUN_SPEED;

const now = () => performance.now() / 1000;

class Session {
    #timeline = new Timeline();
    #nextShot = 0;
    #nextThrow = 0;
    /** The server's time in the picture on the screen. */
    #shownTime = 0;

    /**
     * @param {LocalWorld} world
     * @param {Stage} stage
     * @param {Frame} first
     */
    constructor(world, stage, first) {
        this.world = world;
        this.stage = stage;
        /** This player, as the server last told it. */
        this.you = first.you;
        this.runner = runnerAt(first.you.position, now());
        this.previous = first.you.position;
        this.receive(first);
        listen(stage.canvas);
        this.#draw();
        // A hidden tab is not drawn, but its player must go on falling.
        setInterval(() => this.#simulate(), 1000 * STEP_SECONDS);
    }

    /** @param {Frame} frame */
    receive(frame) {
        const { you } = frame;
        if (you.epoch > this.you.epoch) {
            if (you.spawnEpoch === this.you.spawnEpoch) {
                this.stage.showCorrection(this.runner.position, you.position);
            }
            this.runner = runnerAt(you.position, now());
            this.previous = you.position;
        }
        this.you = you;
        this.#timeline.add(frame, now());
        frame.news.forEach((news) => this.stage.showNews(news));
        showFrame(frame);
    }

    #simulate() {
        catchUp(this.runner, this.world, now(), () => this.#step());
    }

    #draw() {
        this.#simulate();
        const fraction = Math.min((now() - this.runner.time) / STEP_SECONDS, 1);
        const position = mix(this.previous, this.runner.position, fraction);
        const shown = this.#timeline.shown(now());
        this.#shownTime = shown.time;
        const { wallhack, wallCheat } = settings();
        this.stage.scenery.seeThrough(wallhack);
        // From inside a wall, all would be shade.
        this.stage.scenery.shadeFrom(muzzleOf(wallCheat ? this.you.position : position));
        this.stage.draw({ ...this.you, position }, this.you.position, shown);
        requestAnimationFrame(() => this.#draw());
    }

    #step() {
        const { run, jump, fire, lob } = readControls();
        const { speedCheat, wallCheat } = settings();
        const speed = speedCheat ? CHEAT_SPEED : RUN_SPEED;
        this.previous = this.runner.position;
        step(this.runner, this.world, { run, jump, speed, throughWalls: wallCheat });
        send({ type: "move", to: this.runner.position, epoch: this.you.epoch });
        if (fire && this.runner.time >= this.#nextShot) {
            this.#nextShot = this.runner.time + RELOAD_SECONDS;
            const origin = muzzleOf(this.runner.position);
            const direction = subtract(this.stage.aim(pointer, origin[1]), origin);
            send({ type: "shot", origin, direction, at: this.#shownTime });
        }
        if (lob && this.runner.time >= this.#nextThrow) {
            this.#nextThrow = this.runner.time + THROW_SECONDS;
            send({ type: "throw", target: this.stage.aim(pointer, 0) });
        }
    }
}

/** @type {{world: LocalWorld, stage: Stage}} */
let loaded;
/** @type {Session | undefined} */
let session;

/** @param {ServerMessage} message */
async function receive(message) {
    if (message.type === "welcome") {
        linkToViewer(message.viewer);
        const stage = new Stage(message.level, message.id);
        loaded = { stage, world: await createLocalWorld(message.level) };
    } else if (session) {
        session.receive(message);
    } else if (loaded) {
        session = new Session(loaded.world, loaded.stage, message);
        showStatus("");
    }
}

const send = connect(network, receive, () =>
    showStatus("The game server has gone. Start it again, then reload this page."),
);
