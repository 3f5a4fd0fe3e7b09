-- A wrk script that plays a recorded match in a loop, with time always going on. Ticks must come
-- in order, so give wrk as many threads as connections: thread N plays the world "match-N".
--
--     wrk --script ticks.lua URL -- FILE HERTZ REWIND_SECONDS CLAIMS SHOTS paced|flat-out
--
-- For each tick, FILE has a line with a length, and then so many bytes: an object of "moves" and
-- "shots", without its first byte. The text "@time seen@" stands for the time that the shooters saw.
-- The Content-Type header says whether that is JSON or MessagePack.

local ffi = require("ffi")
ffi.cdef([[
    struct timespec { long seconds, nanoseconds; };
    int clock_gettime(int clock, struct timespec *now);
]])

local CLOCK_MONOTONIC = 1
local CHECK_EVERY = 7
local threads, frames = {}, {}
local encoding, hertz, rewind, claims, shots
local tick, first_reply = 0, nil

-- Globals, so that `done` can read them from each thread.
replies, bad_replies, rate = 0, 0, 0

local function now()
    local time = ffi.new("struct timespec")
    ffi.C.clock_gettime(CLOCK_MONOTONIC, time)
    return tonumber(time.seconds) + tonumber(time.nanoseconds) / 1e9
end

local function packed_double(number)
    return "\xcb" .. ffi.string(ffi.new("double[1]", number), 8):reverse()
end

local ENCODINGS = {
    ["application/json"] = {
        opening = function(number, time)
            return string.format('{"tick":%d,"time":%.6f,', number, time)
        end,
        time = function(time) return string.format("%.6f", time) end,
        time_seen = '"@time seen@"',
        accepted = '"accepted":true',
    },
    ["application/msgpack"] = {
        opening = function(number, time)
            return "\x84\xa4tick" .. packed_double(number) .. "\xa4time" .. packed_double(time)
        end,
        time = packed_double,
        time_seen = "\xab@time seen@",
        accepted = "accepted\xc3",
    },
}

local function count(text, word)
    return select(2, text:gsub(word, ""))
end

-- Every claim is honest, and every shot is aimed well, though the level may be in its way.
local function is_fair_play(reply)
    local moves, rest = reply:match("moves(.*)shots(.*)")
    return moves and count(moves, encoding.accepted) == claims
        and count(rest, encoding.accepted) + count(rest, "occluded") == shots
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
    local file = assert(io.open(arguments[1], "rb"))
    for length in file:lines() do
        table.insert(frames, file:read(tonumber(length)))
    end
    file:close()
    encoding = ENCODINGS[wrk.headers["Content-Type"]]
    hertz, rewind = tonumber(arguments[2]), tonumber(arguments[3])
    claims, shots = tonumber(arguments[4]), tonumber(arguments[5])
    if arguments[6] == "paced" then
        delay = pace()
    end
end

function request()
    tick = tick + 1
    local time = tick / hertz
    local seen = encoding.time(time - rewind)
    local frame = frames[tick % #frames + 1]:gsub(encoding.time_seen, function() return seen end)
    local body = encoding.opening(tick, time) .. frame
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
