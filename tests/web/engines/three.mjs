// three.js's Octree and Capsule: the capsule moves freely, and is then pushed out of what it entered.
// The viewer's release of three.js is older than these, so a later one is installed as three-octree.
// @ts-expect-error It has no types.
import * as THREE from "three-octree";
// @ts-expect-error It has no types.
import { Capsule } from "three-octree/addons/math/Capsule.js";
// @ts-expect-error It has no types.
import { Octree } from "three-octree/addons/math/Octree.js";
import { liftCentre, liftMesh, yard } from "./level.mjs";
import { STEP_SECONDS } from "./play.mjs";

const GRAVITY = 30;
const JUMP_SPEED = 15;
const RADIUS = 0.35;
const HEIGHT = 1.35;
const SUBSTEPS = 5;
const ON_GROUND = { acceleration: 25, drag: 4 };
const IN_AIR = { acceleration: 8, drag: 0.4 };

/** @param {import("./level.mjs").Mesh} mesh */
function octreeOf({ vertices, triangles }) {
    const octree = new Octree();
    for (const corners of triangles) {
        octree.addTriangle(
            new THREE.Triangle(...corners.map((corner) => new THREE.Vector3(...vertices[corner]))),
        );
    }
    // Rounding can lose a face that lies right on the bounds, and players would walk through it.
    octree.bounds.expandByScalar(0.1);
    return octree.build();
}

const YARD = octreeOf(yard());
const LIFT = octreeOf(liftMesh());

class Player {
    velocity = new THREE.Vector3();
    grounded = false;

    /** @param {number[]} centre */
    constructor([x, y, z]) {
        const reach = HEIGHT / 2 - RADIUS;
        const ends = [y - reach, y + reach].map((height) => new THREE.Vector3(x, height, z));
        this.capsule = new Capsule(...ends, RADIUS);
    }

    /**
     * @param {import("./play.mjs").Input} input
     * @param {number} seconds
     */
    fly({ heading, jump }, seconds) {
        const { acceleration, drag } = this.grounded ? ON_GROUND : IN_AIR;
        this.velocity.x += heading[0] * acceleration * seconds;
        this.velocity.z += heading[1] * acceleration * seconds;
        if (!this.grounded) {
            this.velocity.y -= GRAVITY * seconds;
        } else if (jump) {
            this.velocity.y = JUMP_SPEED;
        }
        this.velocity.multiplyScalar(Math.exp(-drag * seconds));
        this.capsule.translate(this.velocity.clone().multiplyScalar(seconds));
        this.grounded = false;
    }

    /**
     * @param {Octree} octree
     * @param {number[]} position the octree's
     */
    comeOutOf(octree, position) {
        const local = this.capsule.clone();
        local.translate(new THREE.Vector3(...position).negate());
        const contact = octree.capsuleIntersect(local);
        if (!contact) {
            return;
        }
        if (contact.normal.y > 0) {
            this.grounded = true;
        } else {
            this.velocity.projectOnPlane(contact.normal);
        }
        this.capsule.translate(contact.normal.multiplyScalar(contact.depth));
    }
}

/** @type {import("./play.mjs").Engine} */
export const three = {
    gravity: GRAVITY,
    shape: { type: "capsule", radius: RADIUS, height: HEIGHT },
    mover: {
        max_speed: 12,
        jump_height: 3.8,
        max_slope: 89,
        step_height: 0.35,
        wall_jumps: 4,
        wall_slide_speed: 0,
    },
    spawn(start) {
        const player = new Player(start);
        const seconds = STEP_SECONDS / SUBSTEPS;
        return (input, time) => {
            for (let left = SUBSTEPS - 1; left >= 0; left -= 1) {
                player.fly(input, seconds);
                player.comeOutOf(LIFT, liftCentre(time - left * seconds));
                player.comeOutOf(YARD, [0, 0, 0]);
            }
            const centre = player.capsule.getCenter(new THREE.Vector3()).toArray();
            return { centre, grounded: player.grounded };
        };
    },
};
