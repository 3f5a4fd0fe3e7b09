-- A wrk script that plays a recorded match in a loop, with time always going on. Ticks must come
-- in order, so give wrk as many threads as connections: thread N plays the world "match-N".
--
--     wrk --script ticks.lua URL -- FILE HERTZ REWIND_SECONDS CLAIMS SHOTS paced|flat-out
--
-- Each line of FILE is a tick's "moves" and "shots", with @ for the time that the shooters saw.

local ffi = require("ffi")
ffi.cdef([[
    struct timespec { long seconds, nanoseconds; };
    int clock_gettime(int clock, struct timespec *now);
]])

local CLOCK_MONOTONIC = 1
local CHECK_EVERY = 7
local threads, frames = {}, {}
local hertz, rewind, claims, shots
local tick, first_reply = 0, nil

-- Globals, so that `done` can read them from each thread.
replies, bad_replies, rate = 0, 0, 0

local function now()
    local time = ffi.new("struct timespec")
    ffi.C.clock_gettime(CLOCK_MONOTONIC, time)
    return tonumber(time.seconds) + tonumber(time.nanoseconds) / 1e9
end

local function count(text, word)
    return select(2, text:gsub(word, ""))
end

-- Every claim is honest, and every shot is aimed well, though the level may be in its way.
local function is_fair_play(reply)
    local moves, rest = reply:match('"moves":(.*)"shots":(.*)')
    return moves and count(moves, '"accepted":true') == claims
        and count(rest, '"accepted":true') + count(rest, '"occluded"') == shots
end

-- Matches keep time each from a start of its own, spread evenly over one tick.
local function pace()
    local start = now() + (match * 0.618 % 1) / hertz
    local sent = -1
    return function()
        sent = sent + 1
        return math.max(0, math.floor((start + sent / hertz - now()) * 1000))
    end
end

function setup(thread)
    thread:set("match", #threads)
    table.insert(threads, thread)
end

function init(arguments)
    for line in io.lines(arguments[1]) do
        table.insert(frames, line)
    end
    hertz, rewind = tonumber(arguments[2]), tonumber(arguments[3])
    claims, shots = tonumber(arguments[4]), tonumber(arguments[5])
    if arguments[6] == "paced" then
        delay = pace()
    end
end

function request()
    tick = tick + 1
    local time = tick / hertz
    local frame = frames[tick % #frames + 1]:gsub("@", string.format("%.6f", time - rewind))
    local body = string.format('{"tick":%d,"time":%.6f,', tick, time) .. frame .. "}"
    return wrk.format("POST", "/v1/worlds/match-" .. match .. "/tick", nil, body)
end

function response(_, _, body)
    if first_reply then
        rate = replies / (now() - first_reply)
    else
        first_reply = now()
    end
    replies = replies + 1
    if replies % CHECK_EVERY == 0 and not is_fair_play(body) then
        bad_replies = bad_replies + 1
        io.stderr:write(bad_replies == 1 and body .. "\n" or "")
    end
end

function done(summary, latency)
    local all_rates, all_bad_replies = 0, 0
    for _, thread in ipairs(threads) do
        all_rates = all_rates + thread:get("rate")
        all_bad_replies = all_bad_replies + thread:get("bad_replies")
    end
    require("summary").print(summary, latency, all_rates, all_bad_replies)
end
